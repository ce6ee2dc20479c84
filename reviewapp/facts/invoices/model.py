"""An invoice or credit note as it was read. What was not found is None, and never guessed."""

import datetime
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Generic, TypeVar

from reviewapp.documents.model import Span

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True, slots=True)
class Stated(Generic[Value]):
    """A value and where its source states it: cite it with `source.cite(stated.span)`."""

    value: Value
    span: Span  # Empty where a person supplied a value that was never read.
    corrected_by: str = ""
    alternative: Value | None = None  # The other reading of a date such as 03/04/2026.


@dataclass(frozen=True, slots=True)
class Line:
    span: Span  # The whole row.
    description: str
    amount: Stated[Decimal]  # Negative for a discount.
    quantity: Decimal | None = None
    unit_price: Decimal | None = None

    def negated(self) -> "Line":
        return replace(
            self,
            amount=_negated(self.amount),
            quantity=self.quantity and abs(self.quantity),
            unit_price=self.unit_price and abs(self.unit_price),
        )


@dataclass(frozen=True, slots=True)
class Invoice:
    """A credit note's sums are positive, however it prints them; so is `paid`."""

    span: Span  # Its part of the source's text, since a file may hold several.
    is_credit_note: bool = False
    number: Stated[str] | None = None
    date: Stated[datetime.date] | None = None
    due_date: Stated[datetime.date] | None = None
    seller: Stated[str] | None = None
    buyer: Stated[str] | None = None
    currency: str | None = None
    lines: tuple[Line, ...] = ()
    subtotal: Stated[Decimal] | None = None  # Before tax.
    adjustments: tuple[Line, ...] = ()  # Shipping, discounts and the like, after the subtotal.
    tax: Stated[Decimal] | None = None  # All taxes together.
    tax_percent: Decimal | None = None  # Where there is one rate.
    total: Stated[Decimal] | None = None  # Gross, before payments.
    paid: Stated[Decimal] | None = None
    due: Stated[Decimal] | None = None  # What it says is left to pay.
    credits: Stated[str] | None = None  # The number of the invoice that a credit note reduces.
    replaces: Stated[str] | None = None  # The number of the invoice that this one reissues.

    @property
    def balances(self) -> bool:
        """Whether its lines, adjustments and tax meet the printed total, or do with tax in them."""
        if not self.lines or not self.total:
            return False
        charges = sum(line.amount.value for line in (*self.lines, *self.adjustments))
        return self.total.value - charges in (self.tax.value if self.tax else 0, 0)

    def negated(self) -> "Invoice":
        return replace(
            self,
            lines=tuple(line.negated() for line in self.lines),
            adjustments=tuple(line.negated() for line in self.adjustments),
            subtotal=self.subtotal and _negated(self.subtotal),
            tax=self.tax and _negated(self.tax),
            total=self.total and _negated(self.total),
            due=self.due and _negated(self.due),
        )


def _negated(amount: Stated[Decimal]) -> Stated[Decimal]:
    return replace(amount, value=-amount.value)
