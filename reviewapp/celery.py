"""The Celery app. The database holds all state, so a message is only a prompt to look there."""

import os
import sqlite3
from contextlib import suppress
from typing import Any

from celery import Celery, signals
from django.conf import settings
from kombu.transport import TRANSPORT_ALIASES

SQLITE_BROKER = "sqla+sqlite:///"

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reviewapp.settings")
TRANSPORT_ALIASES["sqla"] = "reviewapp.runs.sqlite_queue:Transport"


def _write_ahead(queue: sqlite3.Connection, pool_record: object) -> None:
    """Or each message waits for the disk twice. One lost to a power cut is sent again."""
    with suppress(sqlite3.OperationalError):  # Another process is making the same change.
        queue.executescript("PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL")


def _transport_options() -> dict[str, Any]:
    if not settings.CELERY_BROKER_URL.startswith(SQLITE_BROKER):
        # A page that queues a job must not hang on a broker that is away.
        return {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 5}
    return {"connect_args": {"timeout": 30}, "pool_events": [(_write_ahead, "connect")]}


app = Celery("coldread")
app.conf.update(
    broker_url=settings.CELERY_BROKER_URL,
    broker_transport_options=_transport_options(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue="jobs",
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_prefetch_multiplier=1,
)
# Or Celery connects to the database anew for every task.
app.conf.update(CELERY_DB_REUSE_MAX=1000)
app.autodiscover_tasks()


@signals.setup_logging.connect
def _keep_django_logging(**details: Any) -> None:
    """Celery leaves logging alone where this signal has a receiver."""
