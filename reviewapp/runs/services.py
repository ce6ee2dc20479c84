from collections.abc import Iterator
from decimal import Decimal

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from reviewapp.jobs.model import Cancelled
from reviewapp.llm.meter import DEFAULT_CAP
from reviewapp.runs import broker, signals
from reviewapp.runs.files import files_release
from reviewapp.runs.methods import method_of
from reviewapp.runs.models import Artifact, Run, RunJob, StoredFile
from reviewapp.runs.planning import locked_run, run_end, stage_queue
from reviewapp.runs.selectors import results_of
from reviewapp.teams.models import Team, User


@transaction.atomic
def run_start(
    *, team: Team, method: str, request: object, actor: User | None, cap: Decimal = DEFAULT_CAP
) -> Run:
    """The files that the request names must be in the team's store. The run can open no others."""
    run = Run.objects.create(
        team=team,
        method=method,
        request_json=msgspec.json.encode(request).decode(),
        requested_by=actor,
        cap=cap,
    )
    hashes = set(_hashes_in(msgspec.json.decode(run.request_json)))
    run.files.add(*StoredFile.objects.filter(team=team, sha256__in=hashes))
    stage_queue(run, method_of(run).next_jobs(results_of(run)))
    return run


def _hashes_in(value: object) -> Iterator[str]:
    """The hash of every `FileRef` in a request, whatever the request's shape."""
    if isinstance(value, dict):
        if isinstance(sha256 := value.get("sha256"), str):
            yield sha256
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _hashes_in(part)


@transaction.atomic
def run_cancel(*, run: Run) -> None:
    """Does nothing to a run that has ended. Jobs under way stop at their next look at the lease."""
    current = locked_run(run.pk)
    if current and current.is_running:
        run_end(current, Run.State.CANCELLED, str(Cancelled()))
        signals.run_finished.send(Run, run=current)
        run.refresh_from_db()


@transaction.atomic
def job_retry(*, run: Run, key: str, cap: Decimal | None = None) -> None:
    """Runs a finished job again, and every later stage, reusing the other jobs' paid replies.

    Does nothing where the job is waiting or running, so a second click is harmless.
    """
    current = locked_run(run.pk)
    record = run.jobs.filter(key=key).exclude(receipt_json="").first()
    if current is None or record is None:
        return
    if record.state == RunJob.State.DONE:
        # Replayed, its own replies would only lead to the same end.
        run.calls.filter(job_key=key).update(reply=None)
    run.jobs.filter(step__gt=record.step).delete()
    _queue_afresh(list(run.jobs.filter(Q(pk=record.pk) | Q(state=RunJob.State.STOPPED))))
    current.state, current.reason, current.finished_at = Run.State.RUNNING, "", None
    current.cap = max(current.cap, cap or current.cap)
    current.step += 1
    current.retries += 1
    current.save()
    signals.run_reopened.send(Run, run=current)
    run.refresh_from_db()


def _queue_afresh(records: list[RunJob]) -> None:
    Artifact.objects.filter(job__in=records).delete()
    for old in records:
        RunJob(
            pk=old.pk,
            run_id=old.run_id,
            key=old.key,
            step=old.step,
            job_json=old.job_json,
            overdue_at=timezone.now() + settings.JOB_LEASE,
        ).save(force_update=True)
    broker.publish_on_commit(records)


@transaction.atomic
def run_delete(*, run: Run) -> None:
    """With its artifacts and replies, and those of its files that nothing else uses."""
    if current := locked_run(run.pk):
        hashes = list(current.files.values_list("sha256", flat=True))
        current.delete()
        files_release(team=run.team, sha256s=hashes)
