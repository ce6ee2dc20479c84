"""What a worker does with one job: claim it, perform it, store it, check it, and join."""

import logging
from functools import partial

import msgspec
from django.db import transaction

from reviewapp.jobs.execution import execute, verify
from reviewapp.jobs.model import JobFailed, Receipt, Tools
from reviewapp.runs import leases, signals
from reviewapp.runs.files import StorageFailed, file_read
from reviewapp.runs.memory import method_and_results
from reviewapp.runs.meter import DatabaseMeter
from reviewapp.runs.models import Artifact, Run, RunJob, RunJobs
from reviewapp.runs.outages import waits_for_database
from reviewapp.runs.planning import failing_on_fault, job_close, locked_run, run_advance
from reviewapp.runs.readings import TeamReadings

logger = logging.getLogger(__name__)


def job_run(job_id: int) -> None:
    with leases.claim(job_id) as lease:
        record = lease.row().select_related("run__team").first() if lease else None
        if lease is None or record is None:
            return
        with failing_on_fault(record.run_id):
            if receipt := _checked_receipt(record, lease):
                job_finish(record, receipt, provided=lease.row())


def _checked_receipt(record: RunJob, lease: leases.Lease) -> Receipt | None:
    # Only earlier stages, so that no job sees a sibling's work, however late it starts.
    method, results = method_and_results(record.run, before_step=record.step)
    artifact = Artifact.objects.filter(job=record)
    # An earlier attempt may have delivered, and died before the check.
    if record.attempts == 1 or not artifact.exists():
        claimed, content = execute(method, record.job, results, _tools(record, lease))
        _deliver(record, lease, claimed, content)
    stored = artifact.first()
    if stored is None:
        return None
    claimed = msgspec.json.decode(stored.claim_json, type=Receipt)
    return verify(method, claimed, bytes(stored.content), results)


@waits_for_database
@transaction.atomic
def _deliver(record: RunJob, lease: leases.Lease, claimed: Receipt, content: bytes) -> None:
    if locked_run(record.run_id) and lease.row().select_for_update().exists():
        delivered = {"claim_json": msgspec.json.encode(claimed).decode(), "content": content}
        Artifact.objects.get_or_create(job=record, defaults=delivered)


def job_finish(record: RunJob, receipt: Receipt, *, provided: RunJobs) -> None:
    """Records the receipt, provided that the job is still among those rows."""
    with transaction.atomic():
        run = locked_run(record.run_id)
        if run is None or not provided.select_for_update().exists():
            return
        job_close(record, RunJob.State.DONE, receipt)
        signals.job_finished.send(Run, run=run, receipt=receipt)
    # By its id, because a job's key and title may hold the name of a file.
    logger.info("Job %s (%s) ended %s", record.pk, receipt.job.stage, receipt.outcome)
    run_advance(run.pk)


def _tools(record: RunJob, lease: leases.Lease) -> Tools:
    run = record.run
    return Tools(
        open_file=partial(_open_file, run),
        readings=TeamReadings(run.team),
        meter=DatabaseMeter(run, record.key, lease),
        progress=lease.report_progress,
        cancelled=lease.is_lost,
    )


@waits_for_database
def _open_file(run: Run, sha256: str) -> bytes:
    stored = run.files.filter(sha256=sha256).first()
    if stored is None:
        raise JobFailed("The file is no longer stored. Upload it again.")
    try:
        return file_read(stored)
    except StorageFailed as failure:
        raise JobFailed(str(failure)) from None
