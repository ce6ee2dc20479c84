"""How sign-off follows reviews and matters, inside the transactions that change them."""

from collections.abc import Iterable

from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from reviewapp.checks.model import Severity
from reviewapp.jobs.model import Receipt
from reviewapp.mail.services import mail_erase
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.selectors import matters_visible_to
from reviewapp.matters.signals import matter_changed, matter_deleting, review_finished
from reviewapp.review.method import findings_so_far
from reviewapp.review.report import ReportFinding
from reviewapp.review.stages import Stage
from reviewapp.runs.models import Run
from reviewapp.runs.signals import job_finished, run_reopened
from reviewapp.signoff import notices
from reviewapp.signoff.models import Signoff, State, Stop
from reviewapp.signoff.policy import has_role
from reviewapp.signoff.services.steps import signoff_void
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role, Team, User
from reviewapp.teams.signals import member_changed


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


@receiver(run_reopened)
def keep_what_was_sent(*, run: Run, **signal: object) -> None:
    if Signoff.objects.filter(review__run=run, recorded_state=State.SENT).exists():
        raise Refused("This letter has been sent, so its review is kept as it is. Start a new one.")


@receiver(m2m_changed, sender=Matter.members.through)
def follow_restriction(*, instance: Matter, action: str, **signal: object) -> None:
    if action.startswith("post_"):
        for member in instance.team.memberships.select_related("user"):
            if not has_role(member.user, instance, Role.VIEWER):
                mail_erase(about=instance, address=member.user.email)


@receiver(member_changed)
def follow_membership(*, team: Team, user: User, **signal: object) -> None:
    if not team.memberships.filter(user=user).exists():
        # Or a later invitation would bring back the restricted matters.
        Matter.members.through.objects.filter(matter__team=team, user=user).delete()
    for matter in team.matters.exclude(pk__in=matters_visible_to(user)):
        mail_erase(about=matter, address=user.email)


def _warn_of_blockers(review: Review, findings: Iterable[ReportFinding]) -> None:
    if blockers := [f for f in findings if f.stops_letter and f.severity is Severity.BLOCKER]:
        Stop.objects.get_or_create(review=review, defaults={"summary": blockers[0].summary})
        notices.tell_do_not_send(review, blockers)
