"""A worker's hold on a job. Once it is lost, nothing that the worker writes for the job counts."""

import math
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from reviewapp.runs.models import RunJob, RunJobs
from reviewapp.runs.outages import unless_database_away

# A thread cannot be stopped. One that shows no life for this long is left to lose its lease.
HUNG_AFTER = timedelta(hours=1)
POLL_SECONDS = 0.5

_held: set["Lease"] = set()


class Lease:
    def __init__(self, job_id: int) -> None:
        self.job_id = job_id
        self.token = uuid.uuid4()
        self._lost = False
        self._alive_at = time.monotonic()
        self._polled_at = self._reported_at = -math.inf

    def row(self) -> RunJobs:
        """The job, for as long as this lease holds it."""
        return RunJob.objects.filter(pk=self.job_id, lease=self.token)

    def is_lost(self) -> bool:
        """Cheap enough to ask at every token of a stream."""
        self._alive_at = now = time.monotonic()
        if not self._lost and now - self._polled_at >= POLL_SECONDS:
            self._polled_at = now
            with unless_database_away():
                self._lost = not self.row().exists()
        return self._lost

    def report_progress(self, done: int, total: int) -> None:
        self._alive_at = now = time.monotonic()
        if done == total or now - self._reported_at >= POLL_SECONDS:
            self._reported_at = now
            with unless_database_away():
                self.row().update(progress_done=done, progress_total=total)

    def renew(self) -> None:
        if time.monotonic() - self._alive_at < HUNG_AFTER.total_seconds():
            self.row().update(overdue_at=timezone.now() + settings.JOB_LEASE)


@contextmanager
def claim(job_id: int) -> Iterator[Lease | None]:
    """None where the job is not waiting: its message came twice, or its run is over."""
    lease, now = Lease(job_id), timezone.now()
    claimed = RunJob.objects.filter(pk=job_id, state=RunJob.State.QUEUED).update(
        state=RunJob.State.RUNNING,
        lease=lease.token,
        attempts=F("attempts") + 1,
        started_at=now,
        overdue_at=now + settings.JOB_LEASE,
    )
    if not claimed:
        yield None
        return
    _held.add(lease)
    try:
        yield lease
    finally:
        _held.remove(lease)


def renew_all() -> None:
    for lease in _held.copy():
        lease.renew()
