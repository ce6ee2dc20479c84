"""A batch's request and result. The result's JSON is a public format."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum

from reviewapp.facts.sources import Evidence
from reviewapp.jobs.model import FileRef
from reviewapp.llm.config import Engine


@dataclass(frozen=True, slots=True, kw_only=True)
class BatchRequest:
    sheet: FileRef
    as_of: date
    drafts: tuple[FileRef, ...] = ()
    template: FileRef | None = None
    sender: str = ""
    notes: str = ""
    engine: Engine = Engine.RULES
    approved: bool = False  # Until then the run ends with its plan.


class Standing(StrEnum):
    OVERDUE = "overdue"
    NOT_YET_DUE = "not_yet_due"
    PAID = "paid"
    HELD = "held"


@dataclass(frozen=True, slots=True, kw_only=True)
class Receivable:
    number: int  # Its place among the sheet's rows, from 1.
    evidence: Evidence
    customer: str
    contact: str = ""
    email: str = ""
    invoice: str = ""
    invoice_date: date | None = None
    due_date: date | None = None
    paid_date: date | None = None
    billed: Decimal | None = None
    charges: Decimal | None = None
    paid: Decimal | None = None
    credited: Decimal | None = None
    balance: Decimal | None = None
    currency: str | None = None
    cells: dict[str, str] = field(default_factory=dict)  # By heading, as the sheet has them.
    standing: Standing = Standing.HELD
    reason: str = ""  # Why it is held.
    remarks: tuple[str, ...] = ()  # From the notes: corrections, and whether it was held before.

    @property
    def name(self) -> str:
        return self.invoice or self.customer or f"row {self.number}"

    @property
    def gap(self) -> Decimal:
        """How far the balance is above what the row's other figures give."""
        if self.billed is None or self.balance is None:
            return Decimal(0)
        taken_off = sum(abs(each) for each in (self.paid, self.credited) if each)
        return self.balance - (self.billed + (self.charges or Decimal(0)) - taken_off)


@dataclass(frozen=True, slots=True)
class Match:
    draft: str
    rows: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    as_of: date
    rows: tuple[Receivable, ...]
    totals: tuple[str, ...]  # What the sheet's total row shows.
    to_draft: tuple[int, ...]
    to_check: tuple[Match, ...]
    rows_without_draft: tuple[int, ...]
    drafts_without_row: tuple[str, ...]
    estimate: Decimal | None
    notes: str  # For the next run.

    def row(self, number: int) -> Receivable:
        return self.rows[number - 1]

    @property
    def held(self) -> list[Receivable]:
        return [row for row in self.rows if row.standing is Standing.HELD]


@dataclass(frozen=True, slots=True)
class Fault:
    reason: str
    quote: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reminder:
    file: str
    rows: tuple[int, ...]
    text: str
    drafted: bool  # Made from the template, and not supplied.
    faults: tuple[Fault, ...] = ()  # Any holds it.
    not_traced: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class BatchResult:
    schema: int = 1
    engine: Engine
    approved: bool
    plan: Plan
    reminders: tuple[Reminder, ...] = ()
    incomplete_because: tuple[str, ...] = ()

    @property
    def good(self) -> list[Reminder]:
        return [reminder for reminder in self.reminders if not reminder.faults]

    @property
    def held(self) -> list[Reminder]:
        return [reminder for reminder in self.reminders if reminder.faults]


class BadBatch(ValueError):
    """Its message names the cause and the cure."""
