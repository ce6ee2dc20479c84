from reviewapp.runs.models import RunJob
from reviewapp.runs.working import job_run


def finish_queued_jobs():
    """Does here what a worker would: runs every queued job, stage after stage."""
    while record := RunJob.objects.filter(state=RunJob.State.QUEUED).first():
        job_run(record.pk)
