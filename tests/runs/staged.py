"""A method whose stages are whatever the test lists, and whose jobs do what the test says."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Barrier
from unittest.mock import patch

import msgspec
from django.db import connection
from django.utils import timezone

from reviewapp.jobs.model import Delivery, FileRef, Job
from reviewapp.runs import leases
from reviewapp.runs.models import RunJob
from reviewapp.runs.sweeper import sweep

BEHAVIOUR = {}  # By job key: a function of its tools.
PERFORMED = []


@dataclass(frozen=True)
class Stages:
    stages: list[list[str]]
    files: tuple[FileRef, ...] = ()


class Staged:
    """Each job delivers the keys of the jobs whose artifacts it could read."""

    def __init__(self, request):
        self.request = request

    def next_jobs(self, results):
        for stage in self.request.stages:
            if keys := [key for key in stage if key not in results]:
                return [_job(key) for key in keys]
        return []

    def perform(self, job, results, tools):
        PERFORMED.append(job.key)
        if job.key in BEHAVIOUR:
            BEHAVIOUR[job.key](tools)
        return Delivery(
            [key for key in results.receipts if results.artifact(key, list) is not None]
        )

    def check(self, job, artifact, results):
        msgspec.json.decode(artifact, type=list[str])
        return "It fails its check." if job.key == "unsound" else None


def _job(key):
    return Job(
        key=key, stage="s", reviewer="r", title=key, artifact="", check="", slow=key == "scan"
    )


class Killed(BaseException):
    """Leaves a job as a killed worker would: nothing catches it, and nothing is written."""


def die(*arguments):
    raise Killed


def sweep_after_the_lease():
    """As another process would, which renews none of this one's leases."""
    RunJob.objects.unfinished().update(overdue_at=timezone.now())
    with patch.object(leases, "renew_all"):
        sweep()


def at_once(work, items):
    """Each on a thread and a database connection of its own."""
    start = Barrier(len(items))

    def one(item):
        start.wait()
        try:
            return work(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(one, items))
