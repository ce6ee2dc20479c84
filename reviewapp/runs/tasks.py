from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import close_old_connections

from reviewapp.celery import app
from reviewapp.periodic import every
from reviewapp.runs import broker, files, sweeper, working


@app.task(name=broker.JOB_TASK)
def job_task(job_id: int) -> None:
    close_old_connections()
    working.job_run(job_id)


every(settings.JOB_LEASE / 4)(sweeper.sweep_or_wait)
every(timedelta(minutes=1))(broker.prune)
every(files.GRACE)(files.collect_garbage)
every(timedelta(days=1))(SessionStore.clear_expired)
