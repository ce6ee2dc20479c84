"""A Celery worker for one queue, with the threads that keep its leases and do periodic work."""

import os
import socket

from django.conf import settings
from django.utils import timezone

from reviewapp.celery import app
from reviewapp.periodic import CHORES, Chore
from reviewapp.runs import leases, methods
from reviewapp.runs.broker import Queue
from reviewapp.runs.models import Heartbeat


def work(queue: Queue) -> None:
    """Returns once it has been told to stop and its running jobs have ended."""
    name = f"{queue}-{os.getpid()}@{socket.gethostname()}"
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
    try:
        worker.start()
    finally:
        Heartbeat.objects.filter(worker=name).delete()


def _show_life(name: str, queue: Queue) -> None:
    leases.renew_all()
    now = timezone.now()
    Heartbeat(worker=name, queue=queue, expires_at=now + settings.JOB_LEASE).save()
    Heartbeat.objects.filter(expires_at__lt=now).delete()
