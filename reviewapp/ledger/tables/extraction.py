"""One reading of a statement by rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from reviewapp.documents.model import Span
from reviewapp.facts.layout import span_of
from reviewapp.facts.mentions import main_currency
from reviewapp.facts.sheet import Sheet
from reviewapp.ledger.model import Balance, Entry, Extract, Place
from reviewapp.ledger.tables import signs, vocabulary
from reviewapp.ledger.tables.balances import closings, openings
from reviewapp.ledger.tables.dating import calendar_of
from reviewapp.ledger.tables.figures import Figure
from reviewapp.ledger.tables.lines import Line
from reviewapp.ledger.tables.subtotals import without_subtotals
from reviewapp.ledger.tables.vocabulary import Role, Section
from reviewapp.ledger.tables.walk import lines_in


@dataclass(frozen=True, slots=True)
class Approach:
    """How to take what a statement leaves open. None changes a figure or adds a row."""

    signs_from_balances: bool
    # Keep lists that stand beside a table with running balances, and let the printed balances say
    # which way a table went if nothing else does.
    is_last_resort: bool = False


def readings(
    sheet: Sheet, place: Callable[[Span], Place], *, signs_from_balances: bool
) -> Iterator[Extract]:
    """The likeliest reading, and then the others that are worth trying if it does not balance."""
    card = is_card(sheet.text)
    lines = _without_recaps(lines_in(sheet, card=card))
    approaches = (
        Approach(signs_from_balances),
        Approach(not signs_from_balances),
        Approach(signs_from_balances, is_last_resort=True),
    )
    return (_extract(sheet, lines, place, approach, card) for approach in approaches)


def is_card(text: str) -> bool:
    """One such phrase could be an advertisement."""
    phrases = {phrase.lower() for phrase in vocabulary.CARD.findall(text)}
    return len(phrases) > 1


def account_of(text: str) -> str:
    number = vocabulary.ACCOUNT_NUMBER.search(text)
    return "".join(filter(str.isdecimal, number[1]))[-4:] if number else ""


def _extract(
    sheet: Sheet,
    found: Sequence[Line],
    place: Callable[[Span], Place],
    approach: Approach,
    card: bool,
) -> Extract:
    def balance(figures: Sequence[Figure]) -> Balance | None:
        if not figures:
            return None
        return Balance(figures[0].as_balance(debt=card), place(figures[0].cell.span))

    running = [line for line in found if line.panel and line.panel.has(Role.BALANCE)]
    lines = running if running and not approach.is_last_resort else found
    calendar = calendar_of(sheet, [line.date for line in lines if line.date])
    opening = balance(openings(sheet, found, calendar))
    closing = balance(closings(sheet, found, calendar, card=card))
    change = closing.amount - opening.amount if opening and closing else None
    plain = -1 if card else 1
    lines = without_subtotals(lines, change, plain=plain)
    amounts = signs.by_layout(lines, plain=plain)
    if approach.is_last_resort and change is not None:
        amounts = signs.by_whole_tables(lines, amounts, change)
    entries = tuple(
        Entry(
            calendar.date_of(line.date),
            line.description,
            amount,
            place(span_of(line.cells)),
            line.balance.as_balance(debt=card) if line.balance else None,
        )
        for line, amount in zip(lines, amounts, strict=True)
    )
    extract = Extract(
        opening=opening,
        closing=closing,
        entries=entries,
        start=calendar.start,
        end=calendar.end,
        currency=_currency(sheet, lines),
        account=account_of(sheet.text),
        newest_first=is_newest_first(entries),
    )
    return with_inferred_balances(_resigned(extract) if approach.signs_from_balances else extract)


def _currency(sheet: Sheet, lines: Sequence[Line]) -> str | None:
    """A currency in a description is that of some purchase abroad."""
    described = {cell.span.end for line in lines for cell in line.words}
    cells = (cell for row in sheet.rows for cell in row.cells if cell.span.end not in described)
    return main_currency("\n".join(cell.text for cell in cells))


def _without_recaps(lines: list[Line]) -> list[Line]:
    """A list of checks may only repeat those that the withdrawals have already shown."""
    shown = {
        (word.lstrip("#"), line.amount.size)
        for line in lines
        if line.section is not Section.CHECKS and line.amount
        for word in line.description.split()
    }
    return [
        line
        for line in lines
        if line.section is not Section.CHECKS
        or not line.amount
        or not any(
            word.isdecimal() and (word, line.amount.size) in shown
            for word in line.description.split()
        )
    ]


def is_newest_first(entries: Sequence[Entry]) -> bool:
    """By the running balances, or else by the dates."""
    forward = backward = 0
    for upper, lower in pairwise(entries):
        if upper.balance is not None and lower.balance is not None:
            forward += abs(lower.balance - upper.balance) == abs(lower.amount)
            backward += abs(lower.balance - upper.balance) == abs(upper.amount)
    if forward == backward:
        days = [entry.date for entry in entries if entry.date]
        forward = sum(upper < lower for upper, lower in pairwise(days))
        backward = sum(upper > lower for upper, lower in pairwise(days))
    return backward > forward


def _resigned(extract: Extract) -> Extract:
    entries = extract.oldest_first
    amounts = signs.by_running_balance(
        [entry.amount for entry in entries],
        [entry.balance for entry in entries],
        extract.opening.amount if extract.opening else None,
    )
    signed = [replace(entry, amount=amount) for entry, amount in zip(entries, amounts, strict=True)]
    return replace(extract, entries=tuple(signed[::-1] if extract.newest_first else signed))


def with_inferred_balances(extract: Extract) -> Extract:
    """An export has no summary, but its first and last running balances say the same."""
    entries = extract.oldest_first
    opening, closing, moved = extract.opening, extract.closing, Decimal(0)
    for entry in entries:
        moved += entry.amount
        if not opening and entry.balance is not None:
            opening = Balance(entry.balance - moved, entry.place, inferred=True)
    if not closing and entries and entries[-1].balance is not None:
        closing = Balance(entries[-1].balance, entries[-1].place, inferred=True)
    return replace(extract, opening=opening, closing=closing)
