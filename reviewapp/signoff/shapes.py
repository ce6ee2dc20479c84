"""Sign-off as plain values, the same in the review record and the API. Only add to them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self
from uuid import UUID

from reviewapp.signoff.display import signoff_badge
from reviewapp.signoff.models import Comment, Seat, Signoff, State, Waiver
from reviewapp.signoff.selectors import overrides_behind
from reviewapp.teams.models import User


@dataclass(frozen=True, slots=True, kw_only=True)
class Person:
    name: str
    email: str

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(name=user.name, email=user.email)

    def __str__(self) -> str:
        return f"{self.name} ({self.email})"


@dataclass(frozen=True, slots=True, kw_only=True)
class CommentEntry:
    finding: str
    by: Person
    at: datetime
    text: str

    @classmethod
    def of(cls, comment: Comment) -> Self:
        by = Person.of(comment.author)
        return cls(finding=comment.finding_id, by=by, at=comment.created_at, text=comment.text)


@dataclass(frozen=True, slots=True, kw_only=True)
class WaiverEntry:
    finding: str | None  # None where the verdict as a whole was overridden.
    subject: str
    is_override: bool
    reason: str
    by: Person
    at: datetime
    withdrawn_at: datetime | None

    @classmethod
    def of(cls, waiver: Waiver) -> Self:
        return cls(
            finding=waiver.finding_id or None,
            subject=waiver.subject,
            is_override=waiver.is_override,
            reason=waiver.text,
            by=Person.of(waiver.author),
            at=waiver.created_at,
            withdrawn_at=waiver.withdrawn_at,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class ApproverEntry:
    approver: Person
    own_letter: bool
    asked_at: datetime | None
    decision: str | None
    decided_at: datetime | None
    comment: str
    acknowledged: list[str]

    @classmethod
    def of(cls, seat: Seat) -> Self:
        return cls(
            approver=Person.of(seat.approver),
            own_letter=seat.own_letter,
            asked_at=seat.asked_at,
            decision=seat.decision or None,
            decided_at=seat.event.at if seat.event else None,
            comment=seat.comment,
            acknowledged=seat.acknowledged,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Sending:
    on: date
    how: str
    marked_by: Person


@dataclass(frozen=True, slots=True, kw_only=True)
class SignoffEntry:
    id: UUID
    matter: UUID
    review: UUID
    state: State
    standing: str
    ended_because: str
    letter_sha256: str
    sources_sha256: str
    report_sha256: str
    asked_by: Person
    asked_at: datetime
    note: str
    in_order: bool
    needed: int
    lapses_at: datetime | None
    approvers: list[ApproverEntry]
    overrides: list[WaiverEntry]
    sent: Sending | None

    @classmethod
    def of(cls, signoff: Signoff) -> Self:
        return cls(
            id=signoff.pk,
            matter=signoff.matter_id,
            review=signoff.review_id,
            state=signoff.state,
            standing=signoff_badge(signoff).label,
            ended_because=signoff.ended_because,
            **signoff.hashes,
            asked_by=Person.of(signoff.asked_by),
            asked_at=signoff.asked_at,
            note=signoff.note,
            in_order=signoff.in_order,
            needed=signoff.needed,
            lapses_at=signoff.lapses_at,
            approvers=[ApproverEntry.of(seat) for seat in signoff.seats.all()],
            overrides=[WaiverEntry.of(waiver) for waiver in overrides_behind(signoff)],
            sent=_sending(signoff),
        )


def _sending(signoff: Signoff) -> Sending | None:
    if signoff.sent_on is None or signoff.marked_sent_by is None:
        return None
    marked_by = Person.of(signoff.marked_sent_by)
    return Sending(on=signoff.sent_on, how=signoff.sent_how, marked_by=marked_by)
