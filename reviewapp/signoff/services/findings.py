"""Discussing findings, dismissing them, and overriding a verdict. The report is never changed."""

from django.db import transaction
from django.utils import timezone

from reviewapp.checks.model import Severity
from reviewapp.matters.models import Review
from reviewapp.review.report import Report, ReportFinding
from reviewapp.signoff.conditions import obstacles, open_findings
from reviewapp.signoff.models import Comment, State, Waiver
from reviewapp.signoff.policy import has_role, writers_of
from reviewapp.signoff.selectors import signoff_on, waivers_on
from reviewapp.signoff.services import steps
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role, User


@transaction.atomic
def finding_comment(
    *, review: Review, actor: User, report_sha256: str, finding_id: str, text: str
) -> Comment:
    review = steps.review_hold(review, actor, Role.AUTHOR)
    finding = _finding(review, report_sha256, finding_id)
    if not text.strip():
        raise Refused("The comment is empty. Write something first.")
    comment = review.comments.create(
        report_sha256=review.report_sha256, finding_id=finding.id, author=actor, text=text
    )
    steps.trail(review.matter, actor, "finding_discussed", finding=finding.summary, comment=text)
    return comment


@transaction.atomic
def finding_dismiss(
    *, review: Review, actor: User, report_sha256: str, finding_id: str, text: str
) -> Waiver:
    """`text` is the reason."""
    review = steps.review_hold(review, actor, Role.APPROVER)
    finding = _finding(review, report_sha256, finding_id)
    if finding not in open_findings(steps.usable_report(review), waivers_on(review)):
        raise Refused("This finding is not open, so there is nothing to dismiss.")
    is_blocker = finding.severity is Severity.BLOCKER
    if not has_role(actor, review.matter, Role.OWNER):
        if is_blocker:
            raise Refused("Dismissing a blocker is an override, which only an owner can make.")
        if actor in writers_of(review.version):
            raise Refused("You wrote this letter, so another approver must dismiss its findings.")
    return _waive(review, actor, finding.id, finding.summary, text, is_override=is_blocker)


@transaction.atomic
def verdict_override(*, review: Review, actor: User, report_sha256: str, reason: str) -> Waiver:
    """Lets approvers approve in spite of the review. It is no approval itself."""
    review = steps.review_hold(review, actor, Role.OWNER)
    _same_report(review, report_sha256)
    blocking = obstacles(review, steps.usable_report(review), waivers_on(review))
    if not blocking:
        raise Refused("Nothing blocks approval, so there is nothing to override.")
    return _waive(review, actor, "", " ".join(blocking), reason, is_override=True)


@transaction.atomic
def waiver_withdraw(*, waiver: Waiver, actor: User) -> None:
    role = Role.OWNER if waiver.is_override else Role.APPROVER
    review = steps.review_hold(waiver.review, actor, role)
    signoff = signoff_on(review)
    if signoff and signoff.state is State.SENT:
        raise Refused("This letter has been sent, so its record is closed.")
    in_force = review.waivers.filter(pk=waiver.pk, withdrawn_at=None)
    if not in_force.update(withdrawn_at=timezone.now()):
        return
    action = "override_withdrawn" if waiver.is_override else "finding_reopened"
    steps.trail(review.matter, actor, action, subject=waiver.subject)
    if signoff and signoff.is_live and signoff.approvals:
        steps.signoff_void(review.matter, f"{actor} withdrew a dismissal or override.")


def _same_report(review: Review, report_sha256: str) -> Report:
    """A job that is run again makes a new report, in which a finding's id may mean another."""
    if review.report is None or review.report_sha256 != report_sha256:
        raise Refused("That is not this review’s present report. Read it again first.")
    return review.report


def _finding(review: Review, report_sha256: str, finding_id: str) -> ReportFinding:
    for finding in _same_report(review, report_sha256).findings:
        if finding.id == finding_id:
            return finding
    raise Refused("The report has no such finding.")


def _waive(
    review: Review, actor: User, finding_id: str, subject: str, reason: str, *, is_override: bool
) -> Waiver:
    if not reason.strip():
        raise Refused("Give a reason. It is kept in the record.")
    waiver = review.waivers.create(
        report_sha256=review.report_sha256,
        finding_id=finding_id,
        subject=subject,
        is_override=is_override,
        author=actor,
        text=reason,
    )
    action = "review_overridden" if is_override else "finding_dismissed"
    details = {"subject": subject, "reason": reason, "report_sha256": review.report_sha256}
    steps.trail(review.matter, actor, action, **details)
    return waiver
