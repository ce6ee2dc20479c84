"""The jobs of any run, stage by stage."""

from reviewapp.jobs.model import Outcome
from reviewapp.matters.display import labels
from reviewapp.matters.display.labels import Badge
from reviewapp.matters.display.stages import JobProgress, StageProgress, progress_of_jobs
from reviewapp.runs.models import Run


class StageJobs(StageProgress):
    @property
    def badge(self) -> Badge:
        if self.under_way:
            return labels.WORKING
        outcomes = (each.receipt.outcome for each in self.jobs if each.receipt)
        return labels.OUTCOMES[max(outcomes, key=list(Outcome).index)]


def stages_of(run: Run) -> list[StageJobs]:
    stages: dict[str, list[JobProgress]] = {}
    for each in progress_of_jobs(run):
        stages.setdefault(each.job.stage, []).append(each)
    return [StageJobs(_title(stage), jobs) for stage, jobs in stages.items()]


def _title(stage: str) -> str:
    return stage.replace("-", " ").replace("ocr", "reading of scans").capitalize()
