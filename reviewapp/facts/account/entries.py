"""What an account is made of: charges, and the payments and credits that reduce them."""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from reviewapp.facts.account.figures import Figure
from reviewapp.facts.mentions import reference_key
from reviewapp.facts.sources import Evidence


class EntryKind(StrEnum):
    CHARGE = "charge"
    PAYMENT = "payment"
    CREDIT = "credit"
    REVERSAL = "reversal"  # Of a payment, as when a check is returned.


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    kind: EntryKind
    figure: Figure
    number: str = ""  # An invoice's or a credit note's own.
    against: tuple[str, ...] = ()  # The keys of the invoices that a payment or credit names.
    date: datetime.date | None = None
    is_dated_loosely: bool = False  # The date is of something else, such as the report of it.
    party: str = ""  # Who was billed or who paid, where the source says.
    also_in: tuple[Figure, ...] = ()  # Other sources' records of the same thing.

    @property
    def amount(self) -> Decimal:
        return self.figure.value

    @property
    def key(self) -> str:
        return reference_key(self.number)

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        return tuple(figure.evidence for figure in (self.figure, *self.also_in))

    @property
    def reduces(self) -> bool:
        return self.kind in (EntryKind.PAYMENT, EntryKind.CREDIT)
