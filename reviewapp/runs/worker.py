"""A Celery worker for one queue, with the threads that keep its leases and do periodic work."""

import gc
import os
import socket

from django.conf import settings
from django.utils import timezone

from reviewapp.celery import app
from reviewapp.jobs.interpreter import tune_for_jobs
from reviewapp.periodic import CHORES, Chore
from reviewapp.runs import leases, memory, methods, sqlite_queue
from reviewapp.runs.broker import Queue
from reviewapp.runs.models import Heartbeat

# A run waits for a poll at its start and after its scans, which take seconds anyway.
SQLITE_POLL_SECONDS = {Queue.JOBS: 0.04, Queue.OCR: 0.5}
# Where cores are short, pages come first, then reviews, then scans.
NICENESS = {Queue.JOBS: 5, Queue.OCR: 10}


def work(queue: Queue) -> None:
    """Returns once it has been told to stop and its running jobs have ended."""
    if hasattr(os, "nice"):
        os.nice(NICENESS[queue])  # First, so that its threads and its parsers inherit it.
    name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
    # As a transport option it would be handed on to SQLAlchemy, which refuses it.
    sqlite_queue.Transport.polling_interval = SQLITE_POLL_SECONDS[queue]
    worker = app.Worker(
        hostname=name,
        queues=[queue.value],
        pool="threads",
        # One OCR engine already uses every core.
        concurrency=1 if queue is Queue.OCR else settings.WORKER_THREADS,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    if queue is Queue.JOBS:
        methods.load_all()
        for chore in CHORES:
            chore.start()
    Chore(lambda: _show_life(name, queue), settings.JOB_LEASE / 4).start()
    Chore(memory.forget_ended_runs, settings.JOB_LEASE / 4).start()
    tune_for_jobs()
    gc.freeze()
    try:
        worker.start()
    finally:
        Heartbeat.objects.filter(worker=name).delete()


def _show_life(name: str, queue: Queue) -> None:
    leases.renew_all()
    now = timezone.now()
    Heartbeat(worker=name, queue=queue, expires_at=now + settings.JOB_LEASE).save()
    Heartbeat.objects.filter(expires_at__lt=now).delete()
