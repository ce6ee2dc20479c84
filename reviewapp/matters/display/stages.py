"""A review's jobs, stage by stage: their receipts once it is over, their progress until then."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewapp.jobs.model import Job, Outcome, Receipt
from reviewapp.matters.display import labels
from reviewapp.matters.display.labels import Badge
from reviewapp.review.report import NotRun, Report, ReportJob
from reviewapp.review.stages import Stage
from reviewapp.review.wording import counted
from reviewapp.runs.models import Run, RunJob

MOST_JOBS_LISTED = 6
PURPOSES = {
    Stage.READ: "Each file becomes text, with the place of every word.",
    Stage.OCR: "Scanned pages are read one at a time.",
    Stage.FETCH: "Each page that the draft cites is opened, and a copy is kept.",
    Stage.EXTRACT: "Invoices and ledgers are checked against their own totals.",
    Stage.SELF_AUDIT: "Each claim in the letter is listed, with its basis.",
    Stage.COLD_PANEL: "Reviewers who did not write it try to break it.",
    Stage.SOURCE_CHECK: "Each finding is tested against its source.",
    Stage.REVISE: "Confirmed faults are corrected, for you to accept.",
    Stage.FINAL_REVIEW: "New reviewers read the text that would go out.",
    Stage.VERDICT: "It follows from the confirmed findings and the receipts.",
}


@dataclass(frozen=True, slots=True)
class StageReceipts:
    stage: Stage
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
        absent = f", {len(self.not_run)} not run" if self.not_run else ""
        return f"{PURPOSES[self.stage]} {counted(len(self.jobs), 'job')}{absent}."


def receipts_by_stage(report: Report) -> list[StageReceipts]:
    stages = (
        StageReceipts(
            stage,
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
    def fell_short(self) -> bool:
        return self.receipt is not None and self.receipt.outcome is not Outcome.VERIFIED


@dataclass(frozen=True, slots=True)
class StageProgress:
    title: str
    jobs: list[JobProgress]
    purpose: str = ""

    @property
    def under_way(self) -> bool:
        return self.finished < len(self.jobs)

    @property
    def finished(self) -> int:
        return sum(job.receipt is not None for job in self.jobs)

    @property
    def crowded(self) -> bool:
        return len(self.jobs) > MOST_JOBS_LISTED

    @property
    def listed(self) -> list[JobProgress]:
        """Of a long list, only those that count their pages or went wrong."""
        if not self.crowded:
            return self.jobs
        return [job for job in self.jobs if (job.running and job.total) or job.fell_short]


def progress_of_jobs(run: Run) -> list[JobProgress]:
    return [
        JobProgress(
            record.job,
            record.receipt,
            record.state == RunJob.State.RUNNING,
            record.progress_done,
            record.progress_total,
        )
        for record in run.jobs.all()
    ]


def progress_by_stage(jobs: Sequence[JobProgress], *, running: bool) -> list[StageProgress]:
    """The stages that have begun and, while the review runs, those still ahead."""
    begun = {Stage(each.job.stage) for each in jobs}
    shown = begun | set(_ahead_of(begun) if running else ())
    return [
        StageProgress(stage.title, [j for j in jobs if j.job.stage == stage], PURPOSES[stage])
        for stage in Stage
        if stage in shown
    ]


def _ahead_of(begun: set[Stage]) -> Iterable[Stage]:
    order = list(Stage)
    furthest = max(map(order.index, begun), default=-1)
    return (stage for stage in order[furthest + 1 :] if stage not in (Stage.OCR, Stage.FETCH))
