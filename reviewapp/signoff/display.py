"""Where a review's sign-off stands, as one member of the team sees it."""

from dataclasses import dataclass
from functools import cached_property

from reviewapp.matters.display.labels import Badge
from reviewapp.matters.models import Review
from reviewapp.signoff import conditions, policy, selectors
from reviewapp.signoff.conditions import Acknowledgement
from reviewapp.signoff.models import Decision, Seat, Signoff, State, Waiver
from reviewapp.teams.models import User

LOOKS = {
    State.WAITING: ("info", "clock"),
    State.APPROVED: ("good", "pass"),
    State.SENT: ("good", "pass"),
    State.CHANGES_ASKED: ("warn", "warn"),
    State.REJECTED: ("bad", "stop"),
    State.WITHDRAWN: ("neutral", "note"),
    State.VOID: ("neutral", "unknown"),
    State.LAPSED: ("neutral", "clock"),
}
DECIDED = {
    Decision.APPROVE: State.APPROVED,
    Decision.ASK_FOR_CHANGES: State.CHANGES_ASKED,
    Decision.REJECT: State.REJECTED,
}


def signoff_badge(signoff: Signoff) -> Badge:
    """An approval that rests on an override never looks like a clean one."""
    in_force = [each for each in selectors.overrides_behind(signoff) if not each.withdrawn_at]
    if signoff.state in (State.APPROVED, State.SENT) and in_force:
        return Badge(f"{signoff}, with an override", "warn", "warn")
    return Badge(str(signoff), *LOOKS[signoff.state])


def seat_badge(seat: Seat) -> Badge:
    """A decision keeps its colour only for as long as it counts."""
    if seat.decision:
        state = DECIDED[Decision(seat.decision)]
        counts = seat.signoff.is_live or seat.signoff.state in (state, State.SENT)
        tone, icon = LOOKS[state]
        return Badge(seat.get_decision_display(), tone if counts else "neutral", icon)
    if seat.signoff.state is not State.WAITING:
        return Badge("Did not decide", "neutral", "note")
    return Badge("Waiting", "info", "clock") if seat.asked_at else Badge("Next", "neutral", "clock")


@dataclass(frozen=True)
class Standing:
    review: Review
    user: User

    @cached_property
    def signoff(self) -> Signoff | None:
        return selectors.signoff_on(self.review)

    @cached_property
    def waivers(self) -> list[Waiver]:
        return selectors.waivers_on(self.review)

    @property
    def overrides(self) -> list[Waiver]:
        return [each for each in self.waivers if each.is_override]

    @property
    def set_aside(self) -> list[Waiver]:
        """The waivers that are not already shown with the sign-off."""
        shown = selectors.overrides_behind(self.signoff) if self.signoff else []
        return [each for each in self.waivers if each not in shown]

    @property
    def is_sent(self) -> bool:
        return self.signoff is not None and self.signoff.state is State.SENT

    @cached_property
    def unusable(self) -> str:
        return "" if self.is_sent else conditions.why_unusable(self.review)

    @cached_property
    def obstacles(self) -> list[str]:
        if self.unusable or self.is_sent or self.review.report is None:
            return []
        return conditions.obstacles(self.review, self.review.report, self.waivers)

    @cached_property
    def points(self) -> list[Acknowledgement]:
        report = self.review.report
        if report is None:
            return []
        return list(conditions.acknowledgements(self.review, report, self.waivers))

    @cached_property
    def quorum(self) -> policy.Quorum:
        letter = self.review.report.letter.text if self.review.report else ""
        return policy.quorum_for(self.review.matter.team, letter)

    @cached_property
    def eligible(self) -> list[User]:
        return policy.eligible_approvers(self.review.version)

    @cached_property
    def was_rejected(self) -> bool:
        return selectors.was_rejected(self.review)

    @property
    def can_be_asked(self) -> bool:
        under_way = self.signoff is not None and self.signoff.is_live
        return not (under_way or self.is_sent or self.unusable or self.was_rejected)

    @property
    def may_decide(self) -> bool:
        seat = selectors.seat_of(self.user, self.signoff) if self.signoff else None
        return seat is not None and seat.may_decide

    @property
    def may_withdraw(self) -> bool:
        signoff = self.signoff
        return bool(signoff and signoff.is_live and selectors.may_withdraw(self.user, signoff))

    @property
    def absent(self) -> list[Seat]:
        """Those who were asked, and have since lost the role or the matter."""
        if self.signoff is None or self.signoff.state is not State.WAITING:
            return []
        seats = self.signoff.seats.all()
        return [seat for seat in seats if not seat.decision and seat.approver not in self.eligible]
