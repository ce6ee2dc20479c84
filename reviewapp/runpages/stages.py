"""The jobs of any run, stage by stage."""

from dataclasses import dataclass

from reviewapp.jobs.model import Outcome
from reviewapp.matters.display import labels
from reviewapp.matters.display.labels import Badge
from reviewapp.runs.models import Run, RunJob


@dataclass(frozen=True, slots=True)
class StageJobs:
    title: str
    jobs: list[RunJob]

    @property
    def outcomes(self) -> list[Outcome]:
        return [receipt.outcome for job in self.jobs if (receipt := job.receipt)]

    @property
    def badge(self) -> Badge:
        if len(self.outcomes) < len(self.jobs):
            return labels.WORKING
        return labels.OUTCOMES[max(self.outcomes, key=list(Outcome).index)]


def stages_of(run: Run) -> list[StageJobs]:
    stages: dict[str, list[RunJob]] = {}
    for record in run.jobs.all():
        stages.setdefault(record.job.stage, []).append(record)
    return [StageJobs(_title(stage), jobs) for stage, jobs in stages.items()]


def _title(stage: str) -> str:
    return stage.replace("-", " ").replace("ocr", "reading of scans").capitalize()
