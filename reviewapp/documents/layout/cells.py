"""Sorts a table's phrases into columns, and its lines into rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from reviewapp.documents import prose
from reviewapp.documents.layout.lines import Line, Phrase
from reviewapp.documents.layout.sheet import Rule
from reviewapp.documents.layout.tables import gap_between, is_ruled_off

_BROKEN_DATE = re.compile(r"(?:\d+-){1,2}")

Cell = list[Phrase]  # One phrase for each line that the cell wraps over.


@dataclass(slots=True)
class Column:
    left: float
    right: float
    lines: set[int] = field(default_factory=set)

    def overlap(self, phrase: Phrase) -> float:
        return min(self.right, phrase.right) - max(self.left, phrase.left)


@dataclass(frozen=True, slots=True)
class Grid:
    columns: list[Column]
    rows: list[list[Cell]]

    def carries_on(self, earlier: "Grid") -> bool:
        """Whether this is the rest of a table from the page before, without its headings."""
        if len(self.columns) != len(earlier.columns) or not any(map(_has_value, self.rows[0])):
            return False
        pairs = zip(self.columns, earlier.columns, strict=True)
        return all(new.left < old.right and old.left < new.right for new, old in pairs)


def grid_of(lines: list[Line], across: Sequence[Rule]) -> Grid:
    columns = _columns(lines)
    placed = [_placed(line, columns) for line in lines]
    ruled = [is_ruled_off(above, below, across) for above, below in pairwise(lines)]
    gaps = [gap_between(above, below) for above, below in pairwise(lines)]
    rows = [placed[0]]
    for cells, gap, parted in zip(placed[1:], gaps, ruled, strict=True):
        # Where rows are ruled or spaced, a line that is neither is a wrapped one.
        set_close = sum(ruled) > 1 or gap < max(gaps) - 0.25
        if not parted and gap < 0.55 and _wraps(rows[-1], cells, gap, set_close):
            rows[-1] = [above + below for above, below in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
    return Grid(columns, rows)


def _columns(lines: list[Line]) -> list[Column]:
    """The fullest lines lay the columns down; the rest widen them or add to them."""
    columns: list[Column] = []
    for index, line in sorted(enumerate(lines), key=lambda pair: -len(pair[1].phrases)):
        for phrase in line.phrases:
            touched = [column for column in columns if column.overlap(phrase) > 0]
            if not touched:
                columns.append(Column(phrase.left, phrase.right, {index}))
            elif len(touched) == 1 and index not in touched[0].lines:
                (column,) = touched
                column.left = min(column.left, phrase.left)
                column.right = max(column.right, phrase.right)
                column.lines.add(index)
    return _with_headings_joined(sorted(columns, key=lambda column: column.left))


def _with_headings_joined(columns: list[Column]) -> list[Column]:
    """A heading set to the left of figures set to the right is in their column."""
    index = 0
    while index + 1 < len(columns):
        first, second = columns[index : index + 2]
        if not first.lines & second.lines and {0} in (first.lines, second.lines):
            columns[index : index + 2] = [
                Column(first.left, second.right, first.lines | second.lines)
            ]
        index += 1
    return columns


def _placed(line: Line, columns: list[Column]) -> list[Cell]:
    cells: list[Cell] = [[] for _ in columns]
    earliest = 0
    for phrase in (part for whole in line.phrases for part in _parts(whole, columns, line.size)):
        touched = [
            i for i, column in enumerate(columns) if column.overlap(phrase) > 0 and i >= earliest
        ]
        free = [i for i in touched if not cells[i]] or touched or [earliest]
        earliest = free[-1] if prose.is_figure(phrase.text) else free[0]
        cells[earliest].append(phrase)
    return cells


def _parts(phrase: Phrase, columns: list[Column], size: float) -> list[Phrase]:
    """A phrase, cut where a gap wider than a space falls between two columns."""
    if sum(column.overlap(phrase) > 0 for column in columns) < 2 or phrase.tokens[0].monospaced:
        return [phrase]
    parts = [[phrase.tokens[0]]]
    for before, after in pairwise(phrase.tokens):
        between = not any(c.left < before.right and after.left < c.right for c in columns)
        if between and after.left - before.right > 0.38 * size:
            parts.append([])
        parts[-1].append(after)
    return [Phrase(part) for part in parts]


def _wraps(row: list[Cell], cells: list[Cell], gap: float, set_close: bool) -> bool:
    """Whether a line holds only the rest of the cells in the row above it."""
    filled = [index for index, cell in enumerate(cells) if cell]
    shared = [index for index in filled if row[index]]
    if set_close and any(_BROKEN_DATE.fullmatch(row[index][-1].text) for index in shared):
        return True
    if any(
        _has_value(cells[index]) and (_has_value(row[index]) or len(shared) > 1) for index in shared
    ):
        return False
    if gap < -0.2:
        return True  # Cells centred on one row straddle each other's lines.
    if shared != filled or any(row[index][-1].text.endswith(":") for index in filled):
        return False
    fewer = len(filled) < sum(map(bool, row))
    if any(_runs_on(row[index][-1], cells[index][0]) for index in filled):
        return set_close or fewer
    if any(map(_has_value, row)):
        return fewer and (set_close or 0 not in filled)
    # With no figure in the row, these are either wrapped headings or addresses side by side.
    headings = not any(map(str.isdigit, "".join(p.text for cell in row + cells for p in cell)))
    return set_close and headings and sum(map(bool, row)) > 2


def _runs_on(above: Phrase, below: Phrase) -> bool:
    return prose.breaks_off(above.text) or (
        len(above.tokens) > 1 and prose.starts_mid_sentence(below.text)
    )


def _has_value(cell: Cell) -> bool:
    return any(prose.is_value(phrase.text) for phrase in cell)
