"""Two readings of one statement: where they differ, and what the rulings make of them."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

from reviewapp.ledger.matching import pair_up
from reviewapp.ledger.model import Difference, Entry, Extract, Place, Settlement, Subject

NOT_FOUND = "not found"


class Side(IntEnum):
    FIRST = 0
    SECOND = 1


@dataclass(frozen=True, slots=True)
class Dispute:
    subject: Subject
    row: int | None = None  # An index into `Twins.pairs`.


@dataclass(frozen=True, slots=True)
class Ruling:
    side: Side | None  # None leaves it open.
    why: str


def wording(entry: Entry) -> str:
    """A description without the spaces and marks that two readings need not share."""
    return re.sub(r"[\W_]+", "", entry.description).casefold()


_KEYS: tuple[Callable[[Entry], Hashable], ...] = (
    lambda entry: (entry.date, entry.amount, wording(entry)),
    lambda entry: (entry.date, abs(entry.amount)),
    lambda entry: (abs(entry.amount), wording(entry)),
    lambda entry: (entry.date, wording(entry)),
    lambda entry: entry.balance,
    lambda entry: abs(entry.amount),
)


@dataclass(frozen=True)
class Twins:
    first: Extract
    second: Extract

    @cached_property
    def pairs(self) -> list[tuple[Entry | None, Entry | None]]:
        return pair_up(self.first.entries, self.second.entries, _KEYS)

    @cached_property
    def disputes(self) -> list[Dispute]:
        whole = (Subject.OPENING, Subject.CLOSING, Subject.MONTH)
        return [
            *(Dispute(each) for each in whole if len(set(self.versions(Dispute(each)))) > 1),
            *(
                Dispute(subject, row)
                for row, pair in enumerate(self.pairs)
                for subject in _subjects(*pair)
            ),
        ]

    def versions(self, dispute: Dispute) -> tuple[str, str]:
        """What each reading has, in words."""
        first, second = (self._version(dispute, side) or NOT_FOUND for side in Side)
        return first, second

    def merged(self, sides: Mapping[Dispute, Side | None]) -> Extract:
        """The first reading, but for what is ruled the second's way."""

        def reading(subject: Subject) -> Extract:
            return self.reading(sides.get(Dispute(subject)) or Side.FIRST)

        rows = (_merged(pair, row, sides) for row, pair in enumerate(self.pairs))
        return Extract(
            opening=reading(Subject.OPENING).opening,
            closing=reading(Subject.CLOSING).closing,
            entries=tuple(filter(None, rows)),
            start=reading(Subject.MONTH).start,
            end=reading(Subject.MONTH).end,
            currency=self.first.currency or self.second.currency,
            account=self.first.account or self.second.account,
            newest_first=(self.first if self.first.entries else self.second).newest_first,
        )

    def settlement(self, rulings: Mapping[Dispute, Ruling]) -> Settlement:
        extract = self.merged({dispute: ruling.side for dispute, ruling in rulings.items()})
        differences = (self._difference(each, rulings[each]) for each in self.disputes)
        return Settlement(extract, tuple(differences))

    def reading(self, side: Side) -> Extract:
        return (self.first, self.second)[side]

    def place(self, dispute: Dispute) -> Place | None:
        if dispute.row is not None:
            found = [entry.place for entry in self.pairs[dispute.row] if entry]
        elif dispute.subject is Subject.MONTH:
            found = []
        else:
            balances = (getattr(self.reading(side), dispute.subject) for side in Side)
            found = [balance.place for balance in balances if balance]
        return found[0] if found else None

    def _version(self, dispute: Dispute, side: Side) -> str:
        extract = self.reading(side)
        if dispute.row is not None:
            return str(self.pairs[dispute.row][side] or "")
        if dispute.subject is Subject.MONTH:
            return f"{extract.start} to {extract.end}" if extract.start else ""
        balance = getattr(extract, dispute.subject)
        return f"{dispute.subject} balance {balance.amount:.2f}" if balance else ""

    def _difference(self, dispute: Dispute, ruling: Ruling) -> Difference:
        versions = self.versions(dispute)
        return Difference(
            subject=dispute.subject,
            first=versions[Side.FIRST],
            second=versions[Side.SECOND],
            settled=None if ruling.side is None else versions[ruling.side],
            why=ruling.why,
            place=self.place(dispute),
        )


def _subjects(first: Entry | None, second: Entry | None) -> Iterator[Subject]:
    if not first or not second:
        yield Subject.ROW
        return
    if first.amount != second.amount:
        yield Subject.AMOUNT
    if first.date != second.date:
        yield Subject.DATE
    if wording(first) != wording(second):
        yield Subject.DESCRIPTION


def _merged(
    pair: tuple[Entry | None, Entry | None], row: int, sides: Mapping[Dispute, Side | None]
) -> Entry | None:
    def side(subject: Subject) -> Side:
        return sides.get(Dispute(subject, row)) or Side.FIRST

    first, second = pair
    if not first or not second:
        return pair[side(Subject.ROW)]
    both = first, second
    entry = both[side(Subject.AMOUNT)]
    return replace(
        entry,
        date=both[side(Subject.DATE)].date,
        description=both[side(Subject.DESCRIPTION)].description,
        # A running balance that the two read differently proves nothing.
        balance=entry.balance if first.balance == second.balance else None,
    )
