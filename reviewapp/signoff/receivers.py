"""How sign-off follows reviews and matters, inside the transactions that change them."""

from collections.abc import Iterable

from django.dispatch import receiver

from reviewapp.checks.model import Severity
from reviewapp.jobs.model import Receipt
from reviewapp.mail.services import mail_erase
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.signals import matter_changed, matter_deleting, review_finished
from reviewapp.review.method import findings_so_far
from reviewapp.review.report import ReportFinding
from reviewapp.review.stages import Stage
from reviewapp.runs.models import Run
from reviewapp.runs.signals import job_finished
from reviewapp.signoff import notices
from reviewapp.signoff.services.steps import signoff_void


@receiver(job_finished)
def warn_without_waiting(*, run: Run, receipt: Receipt, **signal: object) -> None:
    """Only a source check confirms a finding."""
    if receipt.job.stage == Stage.SOURCE_CHECK and (
        review := Review.objects.filter(run=run).first()
    ):
        _warn_of_blockers(review, findings_so_far(review.results))


@receiver(review_finished)
def announce_ending(*, review: Review, **signal: object) -> None:
    if review.run.state == Run.State.FAILED:
        notices.tell_review_failed(review)
    elif review.verdict and review.report:
        _warn_of_blockers(review, review.report.findings)


@receiver(matter_changed)
def void_approvals(*, matter: Matter, **signal: object) -> None:
    signoff_void(matter, "The letter, its sources or its review changed afterwards.")


@receiver(matter_deleting)
def erase_mail(*, matter: Matter, **signal: object) -> None:
    mail_erase(about=matter)


def _warn_of_blockers(review: Review, findings: Iterable[ReportFinding]) -> None:
    if blockers := [f for f in findings if f.stops_letter and f.severity is Severity.BLOCKER]:
        notices.tell_do_not_send(review, blockers)
