"""What a model must send back about a statement."""

from typing import Annotated, Literal

from reviewapp.llm.replies import AnyCase, Reply


class PrintedBalance(Reply):
    quote: str
    """Its label and figure, copied exactly from the text."""
    amount: str
    """A plain decimal, such as 1250.00. Negative if overdrawn, or owed on a card."""


class PrintedRow(Reply):
    quote: str
    """The row, copied exactly from the text, up to and including its amount."""
    date: str
    """YYYY-MM-DD, with the year that the statement's period gives it."""
    description: str
    """In full, with wrapped lines joined by a space."""
    amount: str
    """A plain decimal. Money in is positive, and money out negative."""
    balance: str
    """The running balance printed on this row as a plain decimal, or empty."""


class StatementReading(Reply):
    period_start: str
    """YYYY-MM-DD, or empty if it is not printed."""
    period_end: str
    opening: list[PrintedBalance]
    """One, or none if it is not printed."""
    closing: list[PrintedBalance]
    rows: list[PrintedRow]
    could_not_check: list[str]
    """Anything illegible, a sentence each."""


class Decision(Reply):
    number: int
    right: Annotated[Literal["first", "second", "neither", "could not check"], AnyCase]
    quote: str
    """The words on the statement that settle it, copied exactly from the text."""
    why: str


class Decisions(Reply):
    decisions: list[Decision]


class Objection(Reply):
    quote: str
    """The words on the statement that show the fault, copied exactly from the text."""
    fault: str


class RecordCheck(Reply):
    rows_on_statement: int
    """How many transactions you counted on the statement itself."""
    objections: list[Objection]
