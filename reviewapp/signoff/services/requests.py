"""The author's side: asking, withdrawing, and saying that the letter went."""

from collections.abc import Sequence
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from reviewapp.matters.models import Review
from reviewapp.review.wording import counted
from reviewapp.signoff.conditions import present_hashes
from reviewapp.signoff.models import LIVE, Signoff, State
from reviewapp.signoff.policy import eligible_approvers, quorum_for, writers_of
from reviewapp.signoff.selectors import may_withdraw, was_rejected
from reviewapp.signoff.services import steps
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role, User


@transaction.atomic
def signoff_request(
    *,
    review: Review,
    actor: User,
    approvers: Sequence[User],
    in_order: bool = False,
    note: str = "",
) -> Signoff:
    """Together, as many must approve as the policy says. In order, all of them must."""
    review = steps.review_hold(review, actor, Role.AUTHOR)
    matter, report = review.matter, steps.usable_report(review)
    steps.lapse_record(matter)
    if matter.signoffs.filter(recorded_state__in=LIVE).exists():
        raise Refused("Sign-off has already been asked for. Withdraw that request first.")
    if was_rejected(review):
        raise Refused("This letter was rejected. Upload a new version before you ask again.")
    quorum = quorum_for(matter.team, report.letter.text)
    _require_eligible(review, approvers)
    if len(approvers) < quorum.count:
        needs = f"This letter needs {counted(quorum.count, 'approval')}, so ask at least that many."
        raise Refused(f"{needs} {quorum.why}".strip())

    signoff = Signoff.objects.create(
        matter=matter,
        review=review,
        asked_by=actor,
        note=note,
        in_order=in_order,
        needed=len(approvers) if in_order else quorum.count,
        **present_hashes(review),
    )
    _seat(signoff, approvers)
    steps.trail(
        matter,
        actor,
        "sign-off_requested",
        signoff=signoff.pk,
        approvers=[each.email for each in approvers],
        in_order=in_order,
        needed=signoff.needed,
        note=note,
        **signoff.hashes,
    )
    return signoff


def _require_eligible(review: Review, approvers: Sequence[User]) -> None:
    if len(set(approvers)) < len(approvers):
        raise Refused("Name each approver once.")
    for approver in set(approvers) - set(eligible_approvers(review.version)):
        if approver in writers_of(review.version):
            raise Refused(f"{approver} wrote this letter, and nobody approves their own.")
        raise Refused(f"{approver} is not an approver who can see this matter.")


def _seat(signoff: Signoff, approvers: Sequence[User]) -> None:
    writers = writers_of(signoff.review.version)
    for position, approver in enumerate(approvers):
        seat = signoff.seats.create(
            approver=approver, position=position, own_letter=approver in writers
        )
        if position == 0 or not signoff.in_order:
            steps.seat_call(seat)


@transaction.atomic
def signoff_withdraw(*, signoff: Signoff, actor: User) -> None:
    """An approver may too, which is how an approval is taken back."""
    signoff = steps.signoff_hold(signoff, actor, Role.AUTHOR)
    if not may_withdraw(actor, signoff):
        raise PermissionDenied("Only an owner, or someone who takes part in it, can withdraw this.")
    steps.signoff_move(signoff, State.WITHDRAWN, actor, f"{actor} withdrew it.")


@transaction.atomic
def signoff_mark_sent(*, signoff: Signoff, actor: User, on: date, how: str) -> None:
    signoff = steps.signoff_hold(signoff, actor, Role.AUTHOR)
    steps.require_unchanged(signoff)
    if signoff.state is not State.APPROVED:
        raise Refused("This letter is not approved yet, so it cannot be marked as sent.")
    if not how.strip():
        raise Refused("Say how the letter was sent.")
    given = sorted(seat.event.at for seat in signoff.approvals if seat.event)
    approved_on = timezone.localdate(given[signoff.needed - 1])
    if not approved_on <= on <= timezone.localdate():
        raise Refused(f"Give a date from {approved_on}, when the letter was approved, to today.")
    signoff.recorded_state = State.SENT
    signoff.sent_on, signoff.sent_how, signoff.marked_sent_by = on, how, actor
    signoff.save()
    steps.trail(
        signoff.matter,
        actor,
        "marked_as_sent",
        signoff=signoff.pk,
        on=on,
        how=how,
        **signoff.hashes,
    )
