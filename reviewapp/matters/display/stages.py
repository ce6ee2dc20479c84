"""A review's jobs, stage by stage: their receipts once it is over, their progress until then."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewapp.jobs.model import Job, Outcome, Receipt
from reviewapp.matters.display import labels
from reviewapp.matters.display.labels import Badge
from reviewapp.review.report import NotRun, Report, ReportJob
from reviewapp.review.stages import Stage
from reviewapp.review.wording import counted

MOST_JOBS_LISTED = 6


@dataclass(frozen=True, slots=True)
class StageReceipts:
    title: str
    jobs: list[ReportJob]
    not_run: list[NotRun]

    @property
    def badge(self) -> Badge:
        """That of the job that fared worst."""
        outcomes = [job.outcome for job in self.jobs]
        worst = max(outcomes, key=list(Outcome).index, default=None)
        return labels.OUTCOMES[worst] if worst else labels.NOT_RUN

    @property
    def summary(self) -> str:
        if not self.jobs:
            return self.not_run[0].reason
        if len(self.jobs) + len(self.not_run) > MOST_JOBS_LISTED or self.not_run:
            absent = f", {len(self.not_run)} not run" if self.not_run else ""
            return counted(len(self.jobs), "job") + absent
        return " · ".join(job.title for job in self.jobs)


def receipts_by_stage(report: Report) -> list[StageReceipts]:
    stages = (
        StageReceipts(
            stage.title,
            [job for job in report.jobs if job.stage == stage],
            [absent for absent in report.not_run if absent.stage == stage],
        )
        for stage in Stage
    )
    return [stage for stage in stages if stage.jobs or stage.not_run]


@dataclass(frozen=True, slots=True)
class JobProgress:
    job: Job
    receipt: Receipt | None = None
    running: bool = False
    done: int = 0
    total: int = 0

    @property
    def verified(self) -> bool:
        return self.receipt is not None and self.receipt.outcome is Outcome.VERIFIED


@dataclass(frozen=True, slots=True)
class StageProgress:
    title: str
    jobs: list[JobProgress]

    @property
    def finished(self) -> int:
        return sum(job.receipt is not None for job in self.jobs)

    @property
    def crowded(self) -> bool:
        return len(self.jobs) > MOST_JOBS_LISTED

    @property
    def listed(self) -> list[JobProgress]:
        """Of a long list, only those that are under way or went wrong."""
        if not self.crowded:
            return self.jobs
        return [job for job in self.jobs if job.running or (job.receipt and not job.verified)]


def progress_by_stage(jobs: Sequence[JobProgress], *, running: bool) -> list[StageProgress]:
    """The stages that have begun and, while the review runs, those still ahead."""
    begun = {Stage(each.job.stage) for each in jobs}
    shown = begun | set(_ahead_of(begun) if running else ())
    return [
        StageProgress(stage.title, [each for each in jobs if each.job.stage == stage])
        for stage in Stage
        if stage in shown
    ]


def _ahead_of(begun: set[Stage]) -> Iterable[Stage]:
    order = list(Stage)
    furthest = max(map(order.index, begun), default=-1)
    return (stage for stage in order[furthest + 1 :] if stage is not Stage.OCR)
