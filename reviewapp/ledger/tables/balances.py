"""The opening and closing balances that a statement prints: its control totals."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import pairwise
from operator import itemgetter

from reviewapp.facts.layout import Cell, Row
from reviewapp.facts.sheet import Labelled, Sheet
from reviewapp.ledger.tables import vocabulary
from reviewapp.ledger.tables.dating import Calendar, leading_date
from reviewapp.ledger.tables.figures import Figure, figure_in, figures_split_off, with_marks_joined
from reviewapp.ledger.tables.lines import Line
from reviewapp.ledger.tables.sections import ends_rows, starts_rows

_SUM_IN_WORDS = re.compile(
    r"[-(]?[$£€]?(?:(?<![\d./])\d{1,3}(?: \d{3})+,|\d[\d,.']*[.,])\d\d(?![./]?\d)"
    r"[-)]?(?: ?(?:CR|DR|OD|[DS])\b)?"
)


def openings(sheet: Sheet, lines: Sequence[Line], calendar: Calendar) -> list[Figure]:
    """Each printed opening balance, the surest first."""
    printed = partial(_figures, sheet, lines=lines)
    return (
        printed(vocabulary.OPENING)
        or _dated_balances(sheet, lines, calendar)[:-1][:1]
        or printed(vocabulary.BROUGHT_FORWARD)[:1]
    )


def closings(
    sheet: Sheet, lines: Sequence[Line], calendar: Calendar, *, card: bool
) -> list[Figure]:
    """A "current balance" may be today's, so a running balance is trusted before it."""
    printed = partial(_figures, sheet, lines=lines)
    is_running = any(line.balance for line in lines)
    return (
        printed(vocabulary.CLOSING)
        or _dated_balances(sheet, lines, calendar)[1:][-1:]
        or (printed(vocabulary.AMOUNT_OWED)[:1] if card else [])
        or _carried_to_next_statement(sheet, lines)
        or ([] if is_running else printed(vocabulary.AMOUNT_OWED)[:1])
    )


def _dated_balances(sheet: Sheet, lines: Sequence[Line], calendar: Calendar) -> list[Figure]:
    """Each "balance on" some day, oldest first; in printed order if a day cannot be read."""
    dated = [
        (calendar.date_of(leading_date(found.rest) if found.rest else None), figure)
        for found, figure in _labelled(sheet, vocabulary.BALANCE_ON, lines)
    ]
    if all(day for day, _ in dated):
        dated.sort(key=itemgetter(0))
    return [figure for _, figure in dated]


def _carried_to_next_statement(sheet: Sheet, lines: Sequence[Line]) -> list[Figure]:
    """The one in the summary above the rows, or the last if no later page brings it forward."""
    carried = _figures(sheet, vocabulary.CARRIED_FORWARD, lines)
    brought = [figure.cell.span for figure in _figures(sheet, vocabulary.BROUGHT_FORWARD, lines)]
    last = [each for each in carried[-1:] if all(span < each.cell.span for span in brought)]
    summary = [each for each in carried[:1] if lines and each.cell.span < lines[0].cells[0].span]
    return last or summary


def named_balances(sheet: Sheet) -> tuple[Decimal | None, Decimal | None]:
    """The sizes of the first balances that are called opening and closing."""
    opening, closing = _figures(sheet, vocabulary.OPENING), _figures(sheet, vocabulary.CLOSING)
    return opening[0].size if opening else None, closing[0].size if closing else None


def _figures(sheet: Sheet, kind: re.Pattern[str], lines: Sequence[Line] = ()) -> list[Figure]:
    return [figure for _, figure in _labelled(sheet, kind, lines)]


def _labelled(
    sheet: Sheet, kind: re.Pattern[str], lines: Sequence[Line]
) -> Iterator[tuple[Labelled, Figure]]:
    """The words and figures of a transaction are no control total, whatever its payee is called."""
    taken = {cell.span for line in lines for cell in line.cells}
    taken |= {each.cell.span for line in lines for each in (line.amount, line.balance) if each}
    for found in _with_stacked_labels_joined(sheet).labelled(kind):
        if found.cell.span in taken or _is_supposed(found) or _is_in_transaction(sheet, found):
            continue
        if (figure := _value(sheet, found)) and figure.cell.span not in taken:
            yield found, figure


def _is_supposed(found: Labelled) -> bool:
    is_threshold = found.rest and vocabulary.SUPPOSED_AFTER.match(found.rest.text)
    is_own = vocabulary.OWN_BEFORE.search(found.before)
    return bool(vocabulary.SUPPOSED_BEFORE.search(found.before) or (is_threshold and not is_own))


def _is_in_transaction(sheet: Sheet, found: Labelled) -> bool:
    words = next(figures_split_off(found.cell)).text
    dated = leading_date(found.cell)
    words = words[len(dated.cell.text) :] if dated else words
    is_dated = leading_date(sheet.rows[found.row].cells[0])
    return bool(is_dated) and not (starts_rows(words) or ends_rows(words))


def _with_stacked_labels_joined(sheet: Sheet) -> Sheet:
    """A summary that runs across the page sets "Opening" on one line and "balance" under it."""
    rows = list(sheet.rows)
    for at, (upper, lower) in enumerate(pairwise(sheet.rows), 1):
        names_balance = "balance" in f"{upper.text} {lower.text}".lower()
        if names_balance and upper.page == lower.page and not any(map(sheet.money, lower.cells)):
            cells = tuple(_with_words_above(cell, upper) for cell in lower.cells)
            rows[at] = replace(lower, cells=cells)
    return Sheet(rows)


def _with_words_above(cell: Cell, upper: Row) -> Cell:
    above = max(upper.cells, key=cell.overlap)
    is_stacked = cell.overlap(above) > 0 and cell.top - above.bottom < cell.height
    words = f"{above.text} {cell.text}"
    is_half = "balance" in (above.text.lower(), cell.text.lower())
    if is_stacked and is_half and not re.search(r"\d", words):
        return replace(cell, text=words)
    return cell


def _value(sheet: Sheet, found: Labelled) -> Figure | None:
    def read(cell: Cell | None) -> Figure | None:
        return figure_in(cell, decimal_comma=sheet.decimal_comma) if cell else None

    if found.rest and (inside := _SUM_IN_WORDS.search(found.rest.text)):
        is_near = inside.start() < 40
        return read(found.rest.part(*inside.span())) if is_near else None
    row = sheet.rows[found.row].cells
    beside = None
    # In a table the balance is the last of the sums on its row.
    for cell in with_marks_joined([cell for cell in row if cell.left > found.cell.left]):
        if figure := read(cell):
            beside = figure
        elif beside or not (leading_date(cell) or len(cell.text) < 4):
            break
    below = read(found.below)
    return beside or (below if below and below.has_cents else None)
