"""Which way each amount went. A sign may be inferred; a size is only ever what was printed."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import product

from reviewapp.ledger.tables.lines import Line
from reviewapp.ledger.tables.vocabulary import Role, Section

MOST_SIGNS_TO_CHOOSE = 8

_COLUMNS = {Role.IN: 1, Role.OUT: -1}
_SECTIONS = {Section.IN: 1, Section.OUT: -1, Section.CHECKS: -1}


def by_layout(lines: Sequence[Line], *, plain: int) -> list[Decimal]:
    """By each figure's mark, column or section. `plain` is the sign of one that has none."""
    if _marks_only_credits(lines):
        plain = -1
    minuses: defaultdict[object, list[bool]] = defaultdict(list)
    for line in lines:
        minuses[line.column, line.section].append(bool(line.amount and line.amount.minus))
    amounts = []
    for line in lines:
        assert line.amount
        direction = _COLUMNS.get(line.column) or _SECTIONS.get(line.section)
        peers = minuses[line.column, line.section]
        # Among withdrawals a minus is either the house style or, if it is rare, a reversal.
        usual_minus = bool(direction) and sum(peers) * 2 > len(peers)
        is_contrary = line.amount.minus != usual_minus
        sign = line.amount.side or line.side or (direction or plain) * (-1 if is_contrary else 1)
        amounts.append(line.amount.size * sign)
    return amounts


def _marks_only_credits(lines: Sequence[Line]) -> bool:
    """If so, it is the debits that go unmarked."""
    figures = [line.amount for line in lines if line.amount and line.column is Role.AMOUNT]
    return {-1 if figure.minus else figure.side for figure in figures} == {0, 1}


def by_whole_tables(
    lines: Sequence[Line], amounts: Sequence[Decimal], change: Decimal
) -> list[Decimal]:
    """Turn round whole tables that name no direction, if just one such choice gives `change`."""
    open_to = [None if _has_direction(line) else line.table for line in lines]
    totals: defaultdict[int | None, Decimal] = defaultdict(Decimal)
    for table, amount in zip(open_to, amounts, strict=True):
        totals[table] += amount
    settled = totals.pop(None, 0)
    chosen = _only_signs(list(totals.values()), change - settled)
    turned = {table for table, total in zip(totals, chosen, strict=True) if total != totals[table]}
    return [
        -amount if table in turned else amount
        for table, amount in zip(open_to, amounts, strict=True)
    ]


def _has_direction(line: Line) -> bool:
    is_marked = line.side or (line.amount and line.amount.side)
    return bool(is_marked) or line.column in _COLUMNS or line.section in _SECTIONS


def by_running_balance(
    amounts: Sequence[Decimal], balances: Sequence[Decimal | None], opening: Decimal | None
) -> list[Decimal]:
    """Oldest first. Where just one choice of signs leads from a balance to the next, take it."""
    signed, start, before = list(amounts), 0, opening
    for end, balance in enumerate(balances, 1):
        if balance is None:
            continue
        if before is not None and sum(signed[start:end]) != balance - before:
            signed[start:end] = _only_signs(signed[start:end], balance - before)
        start, before = end, balance
    return signed


def _only_signs(amounts: list[Decimal], change: Decimal) -> Sequence[Decimal]:
    if len(amounts) > MOST_SIGNS_TO_CHOOSE:
        return amounts
    choices = product(*((amount, -amount) for amount in amounts))
    fitting = [choice for choice in choices if sum(choice) == change]
    return fitting[0] if len(fitting) == 1 else amounts
