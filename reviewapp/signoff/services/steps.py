"""The steps that the services share. Each runs inside its caller's transaction."""

from datetime import timedelta

from django.utils import timezone

from reviewapp.audit.models import Event
from reviewapp.audit.services import record
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.services.changing import matter_lock
from reviewapp.review.report import Report
from reviewapp.signoff import notices
from reviewapp.signoff.conditions import present_hashes, why_unusable
from reviewapp.signoff.models import LIVE, Seat, Signoff, State
from reviewapp.signoff.policy import has_role
from reviewapp.teams.errors import Refused, RoleNeeded
from reviewapp.teams.models import Role, User


def review_hold(review: Review, actor: User, role: Role) -> Review:
    """Locks the matter, and returns the review as it then stands, to someone who has this role."""
    matter = review.matter
    matter_lock(matter)
    if not has_role(actor, matter, role):
        raise RoleNeeded(role)
    return Review.objects.select_related("run", "version__matter__team").get(pk=review.pk)


def signoff_hold(signoff: Signoff, actor: User, role: Role) -> Signoff:
    """The same for a sign-off, which must still be live."""
    review = review_hold(signoff.review, actor, role)
    current = review.signoffs.get(pk=signoff.pk)
    if not current.is_live:
        cause = current.ended_because or "It can no longer be changed."
        raise Refused(f"This sign-off is closed ({str(current).lower()}). {cause}")
    return current


def require_unchanged(signoff: Signoff) -> None:
    if signoff.review.outdated or signoff.hashes != present_hashes(signoff.review):
        raise Refused("The letter, its sources or its review have changed. Review it again.")


def usable_report(review: Review) -> Report:
    if reason := why_unusable(review):
        raise Refused(reason)
    if review.signoffs.filter(recorded_state=State.SENT).exists():
        raise Refused("This letter has been sent, so its record is closed.")
    assert review.report is not None
    return review.report


def seat_call(seat: Seat) -> None:
    """It is this approver's turn."""
    seat.asked_at = timezone.now()
    seat.remind_at = seat.asked_at + timedelta(hours=seat.signoff.matter.team.remind_after_hours)
    seat.save()
    notices.tell_asked(seat)


def signoff_move(signoff: Signoff, state: State, actor: User | None, because: str = "") -> None:
    signoff.recorded_state, signoff.ended_because = state, because
    signoff.save()
    signoff.seats.update(remind_at=None)
    trail(signoff.matter, actor, f"sign-off_{state}", signoff=signoff.pk, because=because)
    # An author who replaces a letter before anyone has approved it has nothing to announce.
    if state is not State.VOID or signoff.approvals:
        notices.tell_outcome(signoff, actor)


def signoff_void(matter: Matter, because: str) -> None:
    live = matter.signoffs.filter(recorded_state__in=LIVE)
    if not live.exists():  # As for nearly every file of every upload.
        return
    lapse_record(matter)
    for signoff in live:
        signoff_move(signoff, State.VOID, None, because)


def lapse_record(matter: Matter) -> None:
    for signoff in matter.signoffs.filter(recorded_state__in=LIVE, lapses_at__lte=timezone.now()):
        signoff_move(signoff, State.LAPSED, None)


def trail(matter: Matter, actor: User | None, action: str, **details: object) -> Event:
    return record(team=matter.team, actor=actor, action=action, subject=matter, details=details)
