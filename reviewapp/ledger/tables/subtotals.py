"""Rows that only add up those above them, told by their arithmetic whatever they are called."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from reviewapp.ledger.tables import signs
from reviewapp.ledger.tables.lines import Line


def without_subtotals(lines: Sequence[Line], change: Decimal | None, *, plain: int) -> list[Line]:
    """Leave out the undated rows if every one is a subtotal.

    They stay if one is not, as the bank then dates only a day's first row, or if the rows come to
    the `change` in the balance with them.
    """
    amounts = signs.by_layout(lines, plain=plain)
    dated: list[Line] = []
    moved: list[Decimal] = []
    for line, amount in zip(lines, amounts, strict=True):
        if not line.shares_date:
            dated.append(line)
            moved.append(amount)
        elif not _sums_up(amount, moved) or line.description == dated[-1].description:
            return list(lines)
    return list(lines) if sum(amounts) == change else dated


def _sums_up(amount: Decimal, above: Sequence[Decimal]) -> bool:
    return any(abs(total) == abs(amount) for total in accumulate(reversed(above)))
