"""What the API answers with, besides the shapes that it shares with the review record."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Self
from uuid import UUID

from django.conf import settings

from reviewapp.facts.sources import Kind
from reviewapp.matters.models import Matter, MatterFile, Review
from reviewapp.review.report import Verdict
from reviewapp.signoff.conditions import Acknowledgement
from reviewapp.signoff.display import Standing
from reviewapp.signoff.shapes import Person
from reviewapp.teams.models import Membership, Role


@dataclass(frozen=True, slots=True, kw_only=True)
class MemberEntry:
    name: str
    email: str
    role: Role
    team: str

    @classmethod
    def of(cls, member: Membership) -> Self:
        user = member.user
        return cls(name=user.name, email=user.email, role=Role(member.role), team=member.team.name)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewEntry:
    id: UUID
    matter: UUID
    version: int
    state: str
    verdict: Verdict | None
    reason: str
    complete: bool
    outdated: bool
    engine: str
    report_sha256: str | None
    created_at: datetime
    url: str

    @classmethod
    def of(cls, review: Review) -> Self:
        return cls(
            id=review.pk,
            matter=review.version.matter_id,
            version=review.version.number,
            state=review.run.state,
            verdict=Verdict(review.verdict) if review.verdict else None,
            reason=review.reason or review.run.reason,
            complete=review.complete,
            outdated=review.outdated,
            engine=review.engine,
            report_sha256=review.report_sha256 or None,
            created_at=review.created_at,
            url=settings.BASE_URL + review.get_absolute_url(),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class MatterEntry:
    id: UUID
    title: str
    acting_for: str
    send_date: date | None
    panel: str
    level: int
    rules_only: bool
    restricted: bool
    legal_hold: bool
    latest_review: ReviewEntry | None
    created_at: datetime
    url: str

    @classmethod
    def of(cls, matter: Matter) -> Self:
        return cls(
            id=matter.pk,
            title=matter.title,
            acting_for=matter.acting_for,
            send_date=matter.send_date,
            panel=matter.panel,
            level=matter.level,
            rules_only=matter.rules_only,
            restricted=matter.restricted,
            legal_hold=matter.legal_hold,
            latest_review=ReviewEntry.of(matter.latest_review) if matter.latest_review else None,
            created_at=matter.created_at,
            url=settings.BASE_URL + matter.get_absolute_url(),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class FileEntry:
    id: UUID
    name: str
    part: MatterFile.Part
    sha256: str
    kind: Kind | None
    internal: bool
    problem: str | None  # Why it cannot be read, and the cure.

    @classmethod
    def of(cls, file: MatterFile) -> Self:
        return cls(
            id=file.pk,
            name=file.name,
            part=MatterFile.Part(file.part),
            sha256=file.sha256,
            kind=file.kind,
            internal=file.internal,
            problem=file.problem or None,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    unusable_because: str | None
    blocked_by: list[str]
    approvals_needed: int
    eligible_approvers: list[Person]
    acknowledgements: list[Acknowledgement]

    @classmethod
    def of(cls, standing: Standing) -> Self:
        return cls(
            unusable_because=standing.unusable or None,
            blocked_by=standing.obstacles,
            approvals_needed=standing.quorum.count,
            eligible_approvers=[Person.of(user) for user in standing.eligible],
            acknowledgements=standing.points,
        )
