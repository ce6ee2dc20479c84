"""Moves a run from one stage to the next, and ends it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from reviewapp.jobs.execution import missing
from reviewapp.jobs.model import FINAL, Job, Outcome, Receipt, Results
from reviewapp.logs import about_run
from reviewapp.runs import broker, signals
from reviewapp.runs.memory import method_and_results
from reviewapp.runs.models import Run, RunJob
from reviewapp.runs.outages import DATABASE_AWAY
from reviewapp.runs.selectors import runs_between_stages

logger = logging.getLogger(__name__)


def locked_run(run_id: UUID) -> Run | None:
    """Whatever changes a run's plan or its spending takes this lock first."""
    return Run.objects.select_for_update(no_key=True).filter(pk=run_id).first()


def run_advance(run_id: UUID) -> None:
    """The join. Every job calls it as it ends, and at most one call plans the next stage."""
    seen = runs_between_stages().filter(pk=run_id).first()
    if seen is None:
        return
    # Planning reads artifacts, which is too slow to do under the lock.
    method, results = method_and_results(seen, before_step=seen.step + 1)
    jobs = method.next_jobs(results)
    with transaction.atomic():
        run = locked_run(run_id)
        if run is None or not run.is_running or run.step != seen.step:
            return
        if jobs:
            stage_queue(run, jobs)
            return
        reason = _why_no_result(results)
        run_end(run, Run.State.FAILED if reason else Run.State.DONE, reason)
        signals.run_finished.send(Run, run=run)


def _why_no_result(results: Results) -> str:
    final = results.receipts.get(FINAL)
    if final and final.outcome is not Outcome.MISSING:
        return ""
    return (final and final.reason) or "The run ended without a result."


def stage_queue(run: Run, jobs: Sequence[Job]) -> None:
    run.step += 1
    run.save(update_fields=["step"])
    records = RunJob.objects.bulk_create(
        RunJob(
            run=run,
            key=job.key,
            step=run.step,
            job_json=msgspec.json.encode(job).decode(),
            overdue_at=timezone.now() + settings.JOB_LEASE,
        )
        for job in jobs
    )
    broker.publish_on_commit(records)


def job_close(record: RunJob, state: RunJob.State, receipt: Receipt) -> None:
    RunJob.objects.filter(pk=record.pk).update(
        state=state,
        lease=None,
        receipt_json=msgspec.json.encode(receipt).decode(),
        finished_at=timezone.now(),
    )


def run_end(run: Run, state: Run.State, reason: str) -> None:
    for record in run.jobs.unfinished():
        job_close(record, RunJob.State.STOPPED, missing(record.job, reason))
    run.state, run.reason, run.finished_at = state, reason, timezone.now()
    run.save(update_fields=["state", "reason", "finished_at"])
    with about_run(run.pk):
        logger.info("Run ended: %s", state)


@contextmanager
def failing_on_fault(run_id: UUID) -> Iterator[None]:
    """A fault that would recur ends the run with a reason, so that nobody waits on it for ever."""
    with about_run(run_id):
        step = Run.objects.filter(pk=run_id).values_list("step", flat=True).first()
        try:
            yield
        except DATABASE_AWAY:
            logger.exception("The database is away; the sweeper will take this up again")
        except Exception as error:
            logger.exception("The run cannot go on")
            _run_fail(run_id, step, f"It stopped on a fault in Coldread ({type(error).__name__}).")


@transaction.atomic
def _run_fail(run_id: UUID, step: int | None, reason: str) -> None:
    run = locked_run(run_id)
    # Where the plan has moved on, the fault came of working from results that were dropped.
    if run is None or not run.is_running or run.step != step:
        return
    run_end(run, Run.State.FAILED, reason)
    try:
        with transaction.atomic():
            signals.run_finished.send(Run, run=run)
    except Exception:  # The fault may lie in a receiver, and the run must end all the same.
        logger.exception("The failure could not be announced")
