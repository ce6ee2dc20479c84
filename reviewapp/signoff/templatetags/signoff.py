from django import template

from reviewapp.checks.model import Severity
from reviewapp.matters.models import Review
from reviewapp.review.report import ReportFinding, Status
from reviewapp.signoff import display, selectors
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Membership, User

register = template.Library()
register.filter(display.signoff_badge)
register.filter(display.seat_badge)
register.filter(selectors.overrides_behind)
register.filter(selectors.listed_signoff)


@register.simple_tag
def standing_of(review: Review, user: User) -> display.Standing:
    return display.Standing(review, user)


@register.simple_tag
def waiting_count(request: TeamRequest) -> int:
    if not hasattr(request, "team"):
        return 0
    return selectors.waiting_for(request.user, request.team).count()


@register.simple_tag
def remarks_on(review: Review, finding_id: str) -> dict[str, object]:
    comments, waiver = selectors.remarks_on(review, finding_id)
    return {"comments": comments, "waiver": waiver}


@register.simple_tag
def may_dismiss(membership: Membership, finding: ReportFinding) -> bool:
    if finding.status is Status.REJECTED:
        return False
    return membership.is_owner if finding.severity is Severity.BLOCKER else membership.can_approve
