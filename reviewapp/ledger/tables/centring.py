"""Tables whose dates and amounts are set level with the middle of a wrapped description."""

from collections.abc import Sequence
from itertools import pairwise

from reviewapp.facts.layout import Cell, Row
from reviewapp.ledger.tables.dating import leading_date

MOST_LINES_ABOVE = 3
LEAST_PADDING = 0.3  # What parts two rows more than two lines, in heights of the type.


def with_centred_rows_joined(rows: Sequence[Row]) -> list[Row]:
    """Give a dated row the lines above it that start its description."""
    joined: list[Row] = []
    for index, row in enumerate(rows):
        counts = range(1, MOST_LINES_ABOVE + 1)
        count = next((count for count in counts if _is_centred(rows, index, count)), 0)
        above = [each.cells[0] for each in rows[index - count : index]]
        del joined[len(joined) - count :]
        joined.append(_with_words(row, above) if above else row)
    return joined


def _is_centred(rows: Sequence[Row], index: int, count: int) -> bool:
    """Whether a dated row has so many lines close above it, and as many below."""
    if not count < index < len(rows) - count or len(rows[index].cells) < 2:
        return False
    before, *block = rows[index - count - 1 : index + count + 1]
    first = block[0].cells[0]
    if not all(_is_line_under(first, row) for row in block if row is not rows[index]):
        return False
    widest = max(_pitch(upper, lower) for upper, lower in pairwise(block))
    is_apart = _pitch(before, block[0]) - widest > LEAST_PADDING * first.height
    is_dated = any(map(leading_date, rows[index].cells))
    return is_apart and is_dated and block[0].page == block[-1].page


def _is_line_under(first: Cell, row: Row) -> bool:
    [cell, *others] = row.cells
    return not others and abs(cell.left - first.left) < first.height


def _pitch(upper: Row, lower: Row) -> float:
    return abs(lower.cells[0].top - upper.cells[0].top)


def _with_words(row: Row, words: Sequence[Cell]) -> Row:
    at = sum(cell.right < words[0].left for cell in row.cells)
    return Row((*row.cells[:at], *words, *row.cells[at:]), row.page)
