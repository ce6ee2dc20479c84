"""The opening and closing balances that a statement prints: its control totals."""

import re
from collections.abc import Iterator
from decimal import Decimal

from reviewapp.facts.layout import Cell
from reviewapp.facts.sheet import Labelled, Sheet
from reviewapp.ledger.tables import vocabulary
from reviewapp.ledger.tables.dating import leading_date
from reviewapp.ledger.tables.figures import Figure, figure_in, figures_split_off, with_marks_joined
from reviewapp.ledger.tables.sections import ends_rows, starts_rows

_SUM_IN_WORDS = re.compile(r"[-(]?[$£€]?\d[\d,.']*[.,]\d\d(?![./]?\d)[-)]?(?: ?(?:CR|DR|OD)\b)?")


def openings(sheet: Sheet) -> list[Figure]:
    """Each printed opening balance, the surest first."""
    named = list(_figures(sheet, vocabulary.OPENING))
    dated = list(_figures(sheet, vocabulary.BALANCE_ON))
    return (
        named
        or (dated[:1] if len(dated) > 1 else [])
        or [*_figures(sheet, vocabulary.BROUGHT_FORWARD)][:1]
    )


def closings(sheet: Sheet, *, card: bool) -> list[Figure]:
    """A balance carried forward is the closing one only if no later page brings it forward."""
    if named := list(_figures(sheet, vocabulary.CLOSING)):
        return named
    dated = list(_figures(sheet, vocabulary.BALANCE_ON))
    owed = list(_figures(sheet, vocabulary.AMOUNT_OWED)) if card else []
    carried = list(_figures(sheet, vocabulary.CARRIED_FORWARD))[-1:]
    brought = [figure.cell.span for figure in _figures(sheet, vocabulary.BROUGHT_FORWARD)]
    last = [figure for figure in carried if all(span < figure.cell.span for span in brought)]
    return dated[1:][-1:] or owed[:1] or last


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
