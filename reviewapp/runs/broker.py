"""Messages to workers. One that is lost costs a delay, since the sweeper sends it again."""

import logging
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from enum import StrEnum

from django.conf import settings
from django.db import transaction

from reviewapp.celery import SQLITE_BROKER, app
from reviewapp.runs.models import RunJob

logger = logging.getLogger(__name__)

JOB_TASK = "runs.job"


class Queue(StrEnum):
    JOBS = "jobs"
    OCR = "ocr"


def publish_on_commit(records: Iterable[RunJob]) -> None:
    messages = [(each.pk, Queue.OCR if each.job.slow else Queue.JOBS) for each in records]
    transaction.on_commit(lambda: _publish(messages))


def _publish(messages: list[tuple[int, Queue]]) -> None:
    try:
        for job_id, queue in messages:
            app.send_task(JOB_TASK, [job_id], queue=queue.value, retry=False, ignore_result=True)
    except Exception as error:  # Each transport raises errors of its own.
        logger.warning("The broker is away (%s); jobs will wait for it", type(error).__name__)


def is_reachable() -> bool:
    try:
        with app.connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
            app.amqp.queues[Queue.JOBS.value].declare(channel=connection.default_channel)
    except Exception:
        return False
    return True


def prune() -> None:
    """The SQLite transport only hides a message that it has delivered."""
    if settings.CELERY_BROKER_URL.startswith(SQLITE_BROKER) and is_reachable():
        file = settings.CELERY_BROKER_URL.removeprefix(SQLITE_BROKER)
        with closing(sqlite3.connect(file, timeout=30)) as database, database:
            database.execute("DELETE FROM kombu_message WHERE NOT visible")
