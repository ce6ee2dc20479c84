"""Finds whatever a crash or a lost message left waiting, and moves it on."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from reviewapp.jobs.execution import missing
from reviewapp.runs import broker, leases
from reviewapp.runs.models import RunJob, RunJobs
from reviewapp.runs.outages import DATABASE_AWAY, waits_for_database
from reviewapp.runs.planning import failing_on_fault, run_advance
from reviewapp.runs.selectors import runs_between_stages
from reviewapp.runs.working import job_finish

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
LONGEST_WAIT = timedelta(minutes=5)
GAVE_UP = (
    f"The worker stopped during this step {MAX_ATTEMPTS} times. "
    "Ask whoever runs Coldread to check its memory and its logs, then run the step again."
)


def sweep_or_wait() -> None:
    try:
        sweep()
    except DATABASE_AWAY:
        logger.warning("The database is away; sweeping waits for it")
        connection.close()
        waits_for_database(connection.ensure_connection)()
        # No worker could renew a lease meanwhile, and the live ones need time to do so.
        time.sleep(settings.JOB_LEASE.total_seconds() / 2)


def sweep() -> None:
    # After a stall of the whole machine or its database, this process's own jobs look lost too.
    leases.renew_all()
    for record in RunJob.objects.unfinished().filter(overdue_at__lte=timezone.now()):
        with failing_on_fault(record.run_id):
            _take_up(record)
    for run_id in runs_between_stages().values_list("pk", flat=True):
        with failing_on_fault(run_id):
            run_advance(run_id)


def _take_up(record: RunJob) -> None:
    # Its worker may have woken, or another sweeper been quicker, since the row was read.
    unchanged = RunJob.objects.filter(
        pk=record.pk, state=record.state, overdue_at=record.overdue_at
    )
    if record.state == RunJob.State.QUEUED or record.attempts < MAX_ATTEMPTS:
        _publish_again(record, unchanged)
    else:
        job_finish(record, missing(record.job, GAVE_UP), provided=unchanged)


def _publish_again(record: RunJob, unchanged: RunJobs) -> None:
    # It may only be in a long queue, so the wait doubles and copies do not pile up behind it.
    now = timezone.now()
    wait = max(settings.JOB_LEASE, min(now - record.queued_at, LONGEST_WAIT))
    if unchanged.update(state=RunJob.State.QUEUED, lease=None, overdue_at=now + wait):
        broker.publish_on_commit([record])
        if record.state == RunJob.State.RUNNING:
            logger.warning("Job %s lost its worker, and is queued again", record.pk)
