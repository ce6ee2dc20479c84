"""What a check can say about a letter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from enum import StrEnum

from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.sources import CaseFile, Evidence


class Family(StrEnum):
    AMOUNT = "amount"
    ARITHMETIC = "arithmetic"
    SOURCE_ARITHMETIC = "source_arithmetic"
    PAYMENT = "payment"
    DATE = "date"
    REFERENCE = "reference"
    QUOTATION = "quotation"
    PARTY = "party"
    TERM = "term"
    RENEWAL = "renewal"
    NOTICE = "notice"
    AMENDMENT = "amendment"
    EXPOSURE = "exposure"
    MISATTRIBUTION = "misattribution"
    OVERSTATEMENT = "overstatement"
    HYGIENE = "hygiene"


class Severity(StrEnum):
    BLOCKER = "blocker"  # A wrong demand, premise or deadline.
    MAJOR = "major"  # Wrong, but the position stands.
    MINOR = "minor"  # A note; it leaves the verdict alone.


class Basis(StrEnum):
    MEASURED = "measured"  # Recomputed.
    CHECKED = "checked"  # Found in a source, said of the same thing.
    INFERRED = "inferred"
    ASSUMED = "assumed"


class ClaimStatus(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    NOT_CHECKABLE = "not_checkable"


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    kind: Family
    severity: Severity
    span: Span | None  # In the letter; None for an omission or a fault in a source alone.
    summary: str
    working: str = ""
    fix: str = ""
    assumes: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    arithmetic: bool = False  # It rests on no reading of a clause, so no model may reject it.
    edit: Edit | None = None  # Only where the fix is mechanical: a figure, date or reference.


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    span: Span
    basis: Basis
    status: ClaimStatus
    note: str = ""  # The working, or why it could not be checked.
    evidence: tuple[Evidence, ...] = ()

    @property
    def is_decided(self) -> bool:
        return self.status is not ClaimStatus.NOT_CHECKABLE


@dataclass(frozen=True, slots=True)
class Check:
    """One item of a reviewer's checklist, as far as rules can answer it."""

    item: str
    reviewer: str  # The persona that it is dealt to.
    run: Callable[[CaseFile], Iterable[Finding | Claim]]


@dataclass(frozen=True, slots=True, kw_only=True)
class MoneyRow:
    """A sum in the letter beside what the sources give."""

    label: str
    span: Span
    currency: str
    claimed: Decimal
    recomputed: Decimal | None  # None where it could not be traced.
    working: str = ""
    demanded: bool = False
    evidence: tuple[Evidence, ...] = ()


class Milestone(StrEnum):
    START = "start"
    NOTICE_DEADLINE = "notice_deadline"
    NOTICE_SENT = "notice_sent"
    RENEWAL = "renewal"
    END = "end"
    LETTER = "letter"


@dataclass(frozen=True, slots=True, kw_only=True)
class TimelineEvent:
    kind: Milestone
    on: date
    label: str
    evidence: tuple[Evidence, ...] = ()
