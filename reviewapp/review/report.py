"""The result of a review. Its JSON is a public format: add fields, and rename or remove none."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum

from reviewapp.checks.model import Basis, ClaimStatus, Family, MoneyRow, Severity, TimelineEvent
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.sources import Evidence, Kind
from reviewapp.jobs.model import Outcome
from reviewapp.llm.config import Engine

SCHEMA = 1


class Verdict(StrEnum):
    DO_NOT_SEND = "do_not_send"
    REVISE = "revise"
    INCOMPLETE = "incomplete"
    READY = "ready"


class Status(StrEnum):
    CONFIRMED = "confirmed"
    REJECTED = "rejected"
    UNVERIFIED = "unverified"


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportLetter:
    file: str
    sha256: str
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportSource:
    file: str
    sha256: str
    kind: Kind
    pages: int | None
    internal: bool = False
    unread: tuple[str, ...] = ()
    # For a page that the review opened, whose `file` is its URL: the number of the copy kept.
    snapshot: int | None = None
    fetched_at: datetime | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportClaim:
    quote: str
    start: int
    end: int
    basis: Basis
    status: ClaimStatus
    note: str = ""
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportFinding:
    id: str
    kind: Family
    quote: str | None
    start: int | None
    end: int | None
    severity: Severity
    status: Status
    reviewers: tuple[str, ...]
    summary: str
    working: str = ""
    fix: str = ""
    assumes: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    engine: Engine = Engine.RULES  # `rules` where a built-in check found it.
    ruling: str = ""  # Why the source check gave it this status.
    edit: Edit | None = None  # The fix, where it is mechanical.

    @property
    def span(self) -> Span | None:
        return None if self.start is None or self.end is None else Span(self.start, self.end)

    @property
    def is_serious(self) -> bool:
        return self.status is not Status.REJECTED and self.severity is not Severity.MINOR

    @property
    def stops_letter(self) -> bool:
        return self.is_serious and self.status is Status.CONFIRMED


class Answer(StrEnum):
    CHECKED = "checked"
    DOES_NOT_APPLY = "does_not_apply"
    COULD_NOT_CHECK = "could_not_check"


@dataclass(frozen=True, slots=True, kw_only=True)
class ChecklistEntry:
    item: str
    answer: Answer
    note: str = ""
    evidence: Evidence | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportJob:
    key: str
    stage: str
    reviewer: str
    title: str
    artifact: str
    check: str
    outcome: Outcome
    sha256: str | None
    reason: str | None
    seconds: float
    tokens: int
    cost: Decimal | None
    notes: tuple[str, ...] = ()
    checklist: tuple[ChecklistEntry, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class NotRun:
    """A reviewer with nothing to do on this engine or at this level. It is no failed job."""

    stage: str
    reviewer: str
    title: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ReportEdit:
    """One change to the letter as it was given. No two overlap."""

    id: str
    start: int
    end: int
    old: str
    new: str
    findings: tuple[str, ...] = ()

    @property
    def edit(self) -> Edit:
        return Edit(Span(self.start, self.end), self.new)


@dataclass(frozen=True, slots=True, kw_only=True)
class Revision:
    text: str
    verdict: Verdict
    rounds: int
    findings: tuple[ReportFinding, ...]  # What remains, placed in the revised text.
    edits: tuple[ReportEdit, ...] = ()
    note: str = ""  # Why the loop stopped short of `ready`.


@dataclass(frozen=True, slots=True, kw_only=True)
class CutLine:
    """Words of an earlier draft that the letter has lost, although a source supports them."""

    draft: str
    quote: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    schema: int = SCHEMA
    verdict: Verdict
    reason: str  # The verdict's reason, in one sentence.
    complete: bool
    engine: Engine
    level: int = 3
    send_date: date | None = None
    letter: ReportLetter
    sources: tuple[ReportSource, ...]
    claims: tuple[ReportClaim, ...]
    findings: tuple[ReportFinding, ...]
    not_checked: tuple[str, ...]
    incomplete_because: tuple[str, ...] = ()  # These stand in `not_checked` too.
    warnings: tuple[str, ...] = ()
    cut_lines: tuple[CutLine, ...] = ()
    money: tuple[MoneyRow, ...] = ()
    timeline: tuple[TimelineEvent, ...] = ()
    jobs: tuple[ReportJob, ...]
    not_run: tuple[NotRun, ...] = ()
    tokens: int = 0
    cost: Decimal | None = Decimal(0)
    revision: Revision | None = None

    @property
    def assumed_premises(self) -> list[ReportClaim]:
        return [
            claim
            for claim in self.claims
            if claim.basis is Basis.ASSUMED and claim.status is ClaimStatus.NOT_CHECKABLE
        ]

    @property
    def untraced_demands(self) -> list[MoneyRow]:
        return [row for row in self.money if row.demanded and row.recomputed is None]
