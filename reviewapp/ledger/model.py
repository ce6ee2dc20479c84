"""What is read from a statement, and the ledger that is made of it. Money in is positive."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from reviewapp.documents.upload import Preparation
from reviewapp.facts.sources import Evidence
from reviewapp.jobs.model import FileRef, Receipt
from reviewapp.llm.config import Engine

TRIES = 3  # For an extractor to make a statement balance.


@dataclass(frozen=True, slots=True)
class LedgerRequest:
    files: tuple[FileRef, ...]
    engine: Engine = Engine.RULES


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is printed. A scan has a text for each preparation, and so its own spans."""

    evidence: Evidence
    preparation: Preparation = Preparation.FIRST


@dataclass(frozen=True, slots=True)
class Entry:
    date: datetime.date | None  # None where the statement gives no year, or it is illegible.
    description: str
    amount: Decimal
    place: Place
    balance: Decimal | None = None  # The running balance printed beside it.

    def __str__(self) -> str:
        return f"{self.date or 'undated'} {self.description} {self.amount}"


@dataclass(frozen=True, slots=True)
class Balance:
    """A debt, such as a card's balance, is negative."""

    amount: Decimal
    place: Place
    inferred: bool = False  # From a running balance, where the statement prints none of its own.

    def __str__(self) -> str:
        return str(self.amount)


@dataclass(frozen=True, slots=True, kw_only=True)
class Extract:
    """One reading of one statement."""

    opening: Balance | None = None
    closing: Balance | None = None
    entries: tuple[Entry, ...] = ()  # In printed order.
    start: datetime.date | None = None
    end: datetime.date | None = None
    currency: str | None = None
    account: str = ""  # The last digits of its number.
    newest_first: bool = False

    @property
    def computed_closing(self) -> Decimal | None:
        moved = sum(entry.amount for entry in self.entries)
        return self.opening.amount + moved if self.opening else None

    @property
    def gap(self) -> Decimal | None:
        """The printed closing balance less the computed one; None without both balances."""
        computed = self.computed_closing
        return self.closing.amount - computed if self.closing and computed is not None else None

    @property
    def oldest_first(self) -> tuple[Entry, ...]:
        return self.entries[::-1] if self.newest_first else self.entries


class Subject(StrEnum):
    """What two readings differ about."""

    AMOUNT = "amount"
    DATE = "date"
    DESCRIPTION = "description"
    ROW = "row"  # Only one of them has it.
    OPENING = "opening"
    CLOSING = "closing"
    MONTH = "month"


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    subject: Subject
    first: str
    second: str
    settled: str | None  # None where the source does not settle it.
    why: str
    place: Place | None

    @property
    def blocks(self) -> bool:
        """A doubt about wording is shown, but moves no money and so holds nothing."""
        return self.settled is None and self.subject is not Subject.DESCRIPTION


@dataclass(frozen=True, slots=True)
class Settlement:
    extract: Extract
    differences: tuple[Difference, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Statement:
    file: str  # The uploaded file. One file may hold several statements.
    pages: tuple[int, ...]
    extract: Extract
    differences: tuple[Difference, ...] = ()
    causes: tuple[str, ...] = ()  # Why it is held, a sentence each.
    notes: tuple[str, ...] = ()

    @property
    def balanced(self) -> bool:
        return self.extract.gap == 0

    @property
    def held(self) -> bool:
        return bool(self.causes)

    @property
    def dates(self) -> tuple[datetime.date, datetime.date] | None:
        """Its printed period or, failing that, its first and last transactions."""
        days = sorted(entry.date for entry in self.extract.entries if entry.date)
        start = self.extract.start or (days[0] if days else None)
        end = self.extract.end or (days[-1] if days else None)
        return (start, end) if start and end else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Break:
    """Where one statement does not lead on to the next."""

    earlier: str
    later: str
    gap: Decimal | None  # The later opening balance less the earlier closing balance.
    missing_months: tuple[datetime.date, ...]  # The first day of each.
    summary: str


class Standing(StrEnum):
    BALANCED = "balanced"
    DOES_NOT_BALANCE = "does_not_balance"
    INCOMPLETE = "incomplete"


@dataclass(frozen=True, slots=True, kw_only=True)
class Ledger:
    engine: Engine
    statements: tuple[Statement, ...]  # By account, and then oldest first.
    breaks: tuple[Break, ...] = ()
    unread: tuple[str, ...] = ()  # A sentence for each file that gave no statement.
    repeats: tuple[str, ...] = ()  # A sentence for each second copy, which is left out.
    receipts: tuple[Receipt, ...] = ()

    @property
    def standing(self) -> Standing:
        gaps = [statement.extract.gap for statement in self.statements]
        if any(gaps) or any(each.gap and not each.missing_months for each in self.breaks):
            return Standing.DOES_NOT_BALANCE
        held = any(statement.held for statement in self.statements)
        if held or self.breaks or self.unread or not self.statements:
            return Standing.INCOMPLETE
        return Standing.BALANCED
