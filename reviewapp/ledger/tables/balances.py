"""The opening and closing balances that a statement prints: its control totals."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from reviewapp.facts.layout import Cell
from reviewapp.facts.sheet import Labelled, Sheet
from reviewapp.ledger.tables import vocabulary
from reviewapp.ledger.tables.dating import leading_date
from reviewapp.ledger.tables.figures import Figure, figure_in, figures_split_off, with_marks_joined
from reviewapp.ledger.tables.lines import Line
from reviewapp.ledger.tables.sections import ends_rows, starts_rows

_SUM_IN_WORDS = re.compile(
    r"[-(]?[$£€]?(?:(?<![\d./])\d{1,3}(?: \d{3})+,|\d[\d,.']*[.,])\d\d(?![./]?\d)"
    r"[-)]?(?: ?(?:CR|DR|OD|[DS])\b)?"
)


def openings(sheet: Sheet, lines: Sequence[Line]) -> list[Figure]:
    """Each printed opening balance, the surest first."""
    printed = partial(_outside, lines, sheet)
    dated = printed(vocabulary.BALANCE_ON)
    return (
        printed(vocabulary.OPENING)
        or (dated[:1] if len(dated) > 1 else [])
        or printed(vocabulary.BROUGHT_FORWARD)[:1]
    )


def closings(sheet: Sheet, lines: Sequence[Line], *, card: bool) -> list[Figure]:
    """A "current balance" may be today's, so a running balance is trusted before it."""
    printed = partial(_outside, lines, sheet)
    is_running = any(line.balance for line in lines)
    return (
        printed(vocabulary.CLOSING)
        or printed(vocabulary.BALANCE_ON)[1:][-1:]
        or (printed(vocabulary.AMOUNT_OWED)[:1] if card else [])
        or _carried_to_next_statement(sheet, lines)
        or ([] if is_running else printed(vocabulary.AMOUNT_OWED)[:1])
    )


def _carried_to_next_statement(sheet: Sheet, lines: Sequence[Line]) -> list[Figure]:
    """The one in the summary above the rows, or the last if no later page brings it forward."""
    carried = list(_figures(sheet, vocabulary.CARRIED_FORWARD))
    brought = [figure.cell.span for figure in _figures(sheet, vocabulary.BROUGHT_FORWARD)]
    last = [each for each in carried[-1:] if all(span < each.cell.span for span in brought)]
    summary = [each for each in carried[:1] if lines and each.cell.span < lines[0].cells[0].span]
    return last or summary


def _outside(lines: Sequence[Line], sheet: Sheet, kind: re.Pattern[str]) -> list[Figure]:
    """The figures of a transaction are no control total, whatever its payee is called."""
    taken = {figure.cell.span for line in lines for figure in (line.amount, line.balance) if figure}
    return [figure for figure in _figures(sheet, kind) if figure.cell.span not in taken]


def named_balances(sheet: Sheet) -> tuple[Decimal | None, Decimal | None]:
    """The sizes of the first balances that are called opening and closing."""
    opening = next(_figures(sheet, vocabulary.OPENING), None)
    closing = next(_figures(sheet, vocabulary.CLOSING), None)
    return opening.size if opening else None, closing.size if closing else None


def _figures(sheet: Sheet, kind: re.Pattern[str]) -> Iterator[Figure]:
    for found in sheet.labelled(kind):
        words = next(figures_split_off(found.cell)).text
        dated = leading_date(found.cell)
        words = words[len(dated.cell.text) :] if dated else words
        in_transaction = any(map(leading_date, sheet.rows[found.row].cells[:1]))
        if in_transaction and not (starts_rows(words) or ends_rows(words)):
            continue
        if figure := _value(sheet, found):
            yield figure


def _value(sheet: Sheet, found: Labelled) -> Figure | None:
    def read(cell: Cell | None) -> Figure | None:
        return figure_in(cell, decimal_comma=sheet.decimal_comma) if cell else None

    if found.rest and (inside := _SUM_IN_WORDS.search(found.rest.text)):
        is_near = inside.start() < 40
        return read(found.rest.part(*inside.span())) if is_near else None
    row = sheet.rows[found.row].cells
    beside = None
    # In a table the balance is the last of the sums on its row.
    for cell in with_marks_joined(row[row.index(found.cell) + 1 :]):
        if figure := read(cell):
            beside = figure
        elif beside or not (leading_date(cell) or len(cell.text) < 4):
            break
    below = read(found.below)
    return beside or (below if below and below.has_cents else None)
