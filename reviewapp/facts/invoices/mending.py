"""Brings together labels and sums that the page sets on different lines."""

from dataclasses import replace

from reviewapp.facts.invoices.sum_labels import meaning_of
from reviewapp.facts.layout import Cell, Row
from reviewapp.facts.mentions.currencies import currency_named
from reviewapp.facts.sheet import Sheet

FURTHEST_ADRIFT = 0.8  # From the middle of a sum to the edge of its row, in heights of its type.


def mended(sheet: Sheet) -> Sheet:
    return _with_wrapped_labels(_with_stray_sums_in_rows(sheet))


def _with_stray_sums_in_rows(sheet: Sheet) -> Sheet:
    """A sum alone on its line belongs to the nearest row that stops short of it."""
    rows: list[Row | None] = list(sheet.rows)
    for index, row in enumerate(sheet.rows):
        if len(row.cells) != 1 or not sheet.money(stray := row.cells[0]):
            continue
        homes = [
            (_distance(stray, other.cells[-1]), at, other)
            for at in (index - 1, index + 1)
            if 0 <= at < len(rows) and (other := rows[at]) and other.page == row.page
            if other.cells[-1].right < stray.left and not _ends_in_sum(sheet, other, stray)
        ]
        if homes and min(homes)[0] < FURTHEST_ADRIFT * stray.height:
            _, at, home = min(homes)
            rows[index], rows[at] = None, replace(home, cells=(*home.cells, stray))
    return Sheet(list(filter(None, rows)))


def _ends_in_sum(sheet: Sheet, row: Row, stray: Cell) -> bool:
    money = sheet.money(row.cells[-1])
    return bool(money and money.precision < 1 and row.cells[-1].right > stray.left - stray.height)


def _distance(cell: Cell, other: Cell) -> float:
    middle = (cell.top + cell.bottom) / 2
    return max(other.top - middle, middle - other.bottom, 0)


def _with_wrapped_labels(sheet: Sheet) -> Sheet:
    """As where "Sub" stands over "Total", or "Total" over "GBP"."""
    rows = list(sheet.rows)
    for index in range(1, len(rows)):
        upper, (*rest, last) = rows[index - 1].cells[-1], rows[index].cells
        if not rest or not sheet.money(last) or not (meaning := meaning_of(upper.text)):
            continue
        lower = rest[-1]
        is_wrapped = upper.overlap(lower) > 0 and lower.top - upper.bottom < lower.height / 2
        words = f"{upper.text} {lower.text}"
        completes = currency_named(lower.text) or (upper.text.isalpha() and len(upper.text) < 6)
        if is_wrapped and completes and meaning_of(words) is meaning:
            rows[index] = replace(rows[index], cells=(*rest[:-1], replace(lower, text=words), last))
    return Sheet(rows)
