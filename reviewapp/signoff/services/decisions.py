from collections.abc import Collection
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from reviewapp.review.wording import counted
from reviewapp.signoff.conditions import acknowledgements, obstacles
from reviewapp.signoff.models import Decision, Seat, Signoff, State
from reviewapp.signoff.policy import eligible_approvers
from reviewapp.signoff.selectors import seat_of, waivers_on
from reviewapp.signoff.services import steps
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role, User

ACTIONS = {
    Decision.APPROVE: "approval_given",
    Decision.ASK_FOR_CHANGES: "changes_asked_for",
    Decision.REJECT: "rejection_given",
}
ENDINGS = {Decision.ASK_FOR_CHANGES: State.CHANGES_ASKED, Decision.REJECT: State.REJECTED}


@transaction.atomic
def signoff_decide(
    *,
    signoff: Signoff,
    actor: User,
    decision: Decision,
    comment: str = "",
    acknowledged: Collection[str] = (),
) -> None:
    """`acknowledged` holds the keys of `conditions.acknowledgements`."""
    signoff = steps.signoff_hold(signoff, actor, Role.APPROVER)
    seat = _seat_in_turn(signoff, actor)
    if decision is Decision.APPROVE:
        seat.acknowledged = _conditions_met(signoff, actor, acknowledged)
    elif not comment.strip():
        raise Refused("Add a comment that tells the author why.")
    seat.decision, seat.comment, seat.remind_at = decision, comment, None
    seat.event = steps.trail(signoff.matter, actor, ACTIONS[decision], **seat.attestation)
    seat.save()
    if decision is Decision.APPROVE:
        _count_approval(signoff, actor)
    else:
        steps.signoff_move(signoff, ENDINGS[decision], actor)


def _seat_in_turn(signoff: Signoff, actor: User) -> Seat:
    """Until the letter is sent, even where others have approved: a late objection still counts."""
    seat = seat_of(actor, signoff)
    if seat is None:
        raise PermissionDenied("You were not asked to sign off this letter.")
    if seat.decision:
        raise Refused("You have already decided.")
    if seat.asked_at is None:
        raise Refused("It is not your turn yet. You will be told when it is.")
    return seat


def _conditions_met(signoff: Signoff, actor: User, acknowledged: Collection[str]) -> list[str]:
    """The words of all that the approver had to acknowledge."""
    review = signoff.review
    steps.require_unchanged(signoff)
    report, waivers = steps.usable_report(review), waivers_on(review)
    if actor not in eligible_approvers(review.version):
        raise Refused("Nobody approves their own letter, except in a team of one that allows it.")
    if blocking := obstacles(review, report, waivers):
        raise Refused(f"{' '.join(blocking)} Only an owner’s override lets it be approved.")
    required = list(acknowledgements(review, report, waivers))
    if missed := sum(each.key not in acknowledged for each in required):
        raise Refused(f"To approve, acknowledge every point. You left {counted(missed, 'point')}.")
    return [each.text for each in required]


def _count_approval(signoff: Signoff, actor: User) -> None:
    if signoff.lapses_at is None:
        lasts = timedelta(days=signoff.matter.team.approval_lasts_days)
        signoff.lapses_at = timezone.now() + lasts
        signoff.save()
    if signoff.state is State.WAITING and len(signoff.approvals) >= signoff.needed:
        steps.signoff_move(signoff, State.APPROVED, actor)
    elif following := signoff.seats.filter(asked_at=None).first():
        steps.seat_call(following)
