"""Settles by rule what two readings differ about, from what else the statement prints.

A ruling only ever chooses between two things that were read from the page.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from decimal import Decimal
from itertools import product

from reviewapp.ledger.model import Entry, Extract, Settlement, Subject
from reviewapp.ledger.twins import Dispute, Ruling, Side, Twins

# With more open questions than this, some mixture of the two readings could balance by chance.
MOST_TO_COMBINE = 6

OPEN = Ruling(None, "Nothing else on the statement shows which is right.")
_ABOUT_MONEY = (Subject.AMOUNT, Subject.ROW, Subject.OPENING, Subject.CLOSING)


def settle_by_rules(twins: Twins, *, scanned: bool) -> Settlement:
    rulings = {dispute: _ruling(twins, dispute, scanned) for dispute in twins.disputes}
    return twins.settlement(rulings | _by_control_total(twins, rulings))


def _ruling(twins: Twins, dispute: Dispute, scanned: bool) -> Ruling:
    if dispute.row is None:
        return _about_statement(twins, dispute.subject)
    if dispute.subject is Subject.DATE:
        whole = None if scanned else _by_whole_row(twins.pairs[dispute.row])
        return whole or _about_date(twins, dispute.row)
    if dispute.subject is not Subject.DESCRIPTION:
        return _by_running_balance(twins, dispute.row)
    if scanned:
        return _by_familiar_words(twins, dispute.row)
    return Ruling(
        Side.FIRST, "These are the words that stand beside and under the row on the page."
    )


def _only(passes: Callable[[Side], object], why: str) -> Ruling | None:
    passing = [side for side in Side if passes(side)]
    return Ruling(passing[0], why) if len(passing) == 1 else None


def _about_statement(twins: Twins, subject: Subject) -> Ruling:
    if subject is Subject.MONTH:
        held = [_rows_in_period(twins.reading(side)) for side in Side]
        return _only(lambda side: held[side] == max(held), "The rows fall in this period.") or OPEN
    balances = [getattr(twins.reading(side), subject) for side in Side]
    return (
        _only(lambda side: balances[side] and not balances[side].inferred, "It is printed there.")
        or _only(lambda side: balances[side], "It follows from the running balance.")
        or OPEN
    )


def _rows_in_period(extract: Extract) -> int:
    return sum(_is_between(entry.date, extract.start, extract.end) for entry in extract.entries)


def _is_between(day: date | None, start: date | None, end: date | None) -> bool:
    return bool(day and start and end and min(start, end) <= day <= max(start, end))


def _about_date(twins: Twins, row: int) -> Ruling:
    days = [entry.date if entry else None for entry in twins.pairs[row]]
    above, below = _agreed_date(twins.pairs[:row][::-1]), _agreed_date(twins.pairs[row + 1 :])
    start, end = twins.first.start, twins.first.end
    return (
        _only(lambda side: days[side], "Only one reading could make out the date.")
        or _only(lambda side: _is_between(days[side], start, end), "Only this is in the period.")
        or _only(
            lambda side: _is_between(days[side], above, below),
            "Only this date falls between those of the rows above and below.",
        )
        or OPEN
    )


def _by_whole_row(pair: tuple[Entry | None, Entry | None]) -> Ruling | None:
    """A reading that starts inside a description may take a date there for the row's."""
    first, second = pair
    if not first or not second:
        return None
    whole, part = first.description, second.description
    if part and whole != part and whole.endswith(part):
        return Ruling(Side.FIRST, "This date heads the row; the other reading starts inside it.")
    return None


def _agreed_date(pairs: Iterable[tuple[Entry | None, Entry | None]]) -> date | None:
    return next(
        (one.date for one, other in pairs if one and other and one.date == other.date), None
    )


def _by_running_balance(twins: Twins, row: int) -> Ruling:
    pair = twins.pairs[row]
    if pair[0] and pair[1] and pair[0].amount == -pair[1].amount:
        return OPEN  # The column says one thing and the running balance another.
    earlier = row + (1 if twins.first.newest_first else -1)
    if 0 <= earlier < len(twins.pairs):
        before = _balances(twins.pairs[earlier])
    else:
        before = {each.opening.amount for each in (twins.first, twins.second) if each.opening}
    changes = {after - start for after in _balances(pair) for start in before}
    why = "The running balance moves by this amount."
    return _only(lambda side: (entry := pair[side]) and entry.amount in changes, why) or OPEN


def _balances(pair: Iterable[Entry | None]) -> set[Decimal]:
    return {entry.balance for entry in pair if entry and entry.balance is not None}


def _by_familiar_words(twins: Twins, row: int) -> Ruling:
    """Payees recur, and a slip of OCR seldom does."""
    others = (entry for pair in twins.pairs if pair is not twins.pairs[row] for entry in pair)
    seen = Counter(word for entry in others if entry for word in entry.description.split())
    first, second = (set(entry.description.split() if entry else ()) for entry in twins.pairs[row])
    own_words = (first - second, second - first)
    return (
        _only(
            lambda side: own_words[side] and all(seen[word] for word in own_words[side]),
            "The statement spells it this way elsewhere.",
        )
        or OPEN
    )


def _by_control_total(twins: Twins, rulings: dict[Dispute, Ruling]) -> dict[Dispute, Ruling]:
    """Rule on what is still open, if exactly one way of doing so meets the printed balances."""
    sides = {dispute: ruling.side for dispute, ruling in rulings.items()}
    still_open = [
        each for each, side in sides.items() if side is None and each.subject in _ABOUT_MONEY
    ]
    choices: Iterable[Sequence[Side]] = (
        product(Side, repeat=len(still_open))
        if len(still_open) <= MOST_TO_COMBINE
        else ([side] * len(still_open) for side in Side)
    )
    ways = (dict(zip(still_open, choice, strict=True)) for choice in choices)
    balancing = [way for way in ways if twins.merged(sides | way).gap == 0]
    if len(balancing) != 1:
        return {}
    why = "Of the two readings, only this leads from the printed opening to the printed closing."
    return {dispute: Ruling(side, why) for dispute, side in balancing[0].items()}
