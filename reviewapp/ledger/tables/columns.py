"""The columns of a table of transactions, from its headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from reviewapp.facts.layout import Cell, Row
from reviewapp.ledger.tables.unnamed import roles_by_content
from reviewapp.ledger.tables.vocabulary import (
    HEADINGS,
    SIDE_FIGURE,
    VALUE_DATE,
    WORDS_HEADING,
    Role,
)

MOVEMENTS = (Role.OUT, Role.IN, Role.AMOUNT)
MONEY = (*MOVEMENTS, Role.BALANCE)
LONGEST_HEADING = 45
FEWEST_UNDATED_HEADINGS = 3
ROWS_SAMPLED = 40

_FIGURE_OR_DATE = re.compile(r"\d[.,/-]?\d")
_STANDS_ALONE = re.compile(
    r"(?<=[a-z)#.] )(?<!and )(?<!other )(?<!or )"
    r"(?:description|details|debits|credits|deposits|withdrawals|(?:paid|money) (?:in|out))\b"
    r"|(?<=[)s] )(?:balance|amount)\b|(?<=amount )(?:date|balance|check|number)\b"
    r"|(?<=date )(?:amount|balance|check|number)\b|(?<=^balance )date\b|(?<=[$£€]\) )\w",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Column:
    role: Role
    heading: Cell


@dataclass(frozen=True, slots=True)
class Panel:
    """A run of columns. A list of checks often prints several side by side."""

    columns: tuple[Column, ...]

    def has(self, *roles: Role) -> bool:
        return any(column.role in roles for column in self.columns)

    def role_of(self, cell: Cell) -> Role:
        return self._column_of(cell).role

    def is_value_date(self, cell: Cell) -> bool:
        return bool(VALUE_DATE.search(self._column_of(cell).heading.text))

    def _column_of(self, cell: Cell) -> Column:
        """The column that a cell is under.

        One that is under none is in the column to its left, as where a heading is set left and
        its figures right.
        """
        column = max(self.columns, key=lambda column: column.heading.overlap(cell))
        if column.heading.overlap(cell) <= 0:
            to_left = [each for each in self.columns if each.heading.left <= cell.left]
            column = to_left[-1] if to_left else self.columns[0]
        return column


def panels_headed_at(rows: Sequence[Row], index: int) -> tuple[Panel, ...]:
    """The panels that a row heads. Empty if it is no heading."""
    if not _could_head(rows[index]):
        return ()
    cells = [part for cell in rows[index].cells for part in _headings_in(cell)]
    if len(cells) == 1 and len(cells[0].text.split()) > 2:
        return ()  # A title, such as "Checks by date".
    is_dated = Role.DATE in map(_role, cells)
    if not is_dated and (len(cells) < FEWEST_UNDATED_HEADINGS or _role(cells[-1]) not in MONEY):
        return ()
    cells = _with_wrapped_words(cells, rows, index)
    named = [_role(cell) for cell in cells]
    below = [row for row in rows[index + 1 : index + ROWS_SAMPLED] if row.page == rows[index].page]
    roles = roles_by_content(cells, named, below)
    if not set(roles) & set(MONEY) or not (is_dated or Role.DATE in set(roles) - set(named)):
        return ()
    columns = list(map(Column, roles, cells))
    return tuple(Panel(_disambiguated(group)) for group in _repeats(columns))


def cells_by_panel(panels: Sequence[Panel], cells: Sequence[Cell]) -> list[list[Cell]]:
    edges = [
        (left.columns[-1].heading.right + 3 * right.columns[0].heading.left) / 4
        for left, right in pairwise(panels)
    ]
    groups: list[list[Cell]] = [[] for _ in panels]
    for cell in cells:
        groups[sum(edge < (cell.left + cell.right) / 2 for edge in edges)].append(cell)
    return groups


def _could_head(row: Row) -> bool:
    return all(
        len(cell.text) <= LONGEST_HEADING and not _FIGURE_OR_DATE.search(cell.text)
        for cell in row.cells
    )


def _headings_in(cell: Cell) -> Iterator[Cell]:
    """Headings that are set close together come as one cell."""
    starts = [0, *(match.start() for match in _STANDS_ALONE.finditer(cell.text))]
    return (cell.part(start, end) for start, end in pairwise([*starts, len(cell.text)]))


def _with_wrapped_words(cells: list[Cell], rows: Sequence[Row], index: int) -> list[Cell]:
    """Add the words of headings that run over two lines."""
    cells = list(cells)
    for step in (-1, 1):
        row = rows[index + step] if 0 <= index + step < len(rows) else None
        if not row or row.page != rows[index].page or not _could_head(row):
            continue
        is_close = abs(row.cells[0].top - cells[0].top) < 1.6 * cells[0].height
        is_title = len(row.cells) == 1 and row.cells[0].left < cells[0].right
        for extra in row.cells if is_close and not is_title else ():
            _add_words(cells, extra, above=step < 0)
    return sorted(cells, key=lambda cell: cell.left)


def _add_words(cells: list[Cell], extra: Cell, *, above: bool) -> None:
    over = [position for position, cell in enumerate(cells) if cell.overlap(extra) > 0]
    if not over:
        cells.append(extra)
    elif len(over) == 1:
        cell = cells[over[0]]
        words = (extra.text, cell.text) if above else (cell.text, extra.text)
        cells[over[0]] = replace(cell, text=" ".join(words))


def _role(heading: Cell) -> Role:
    words = heading.text.replace("_", " ")
    roles = [role for role, pattern in HEADINGS if pattern.search(words)]
    if Role.CHECK in roles and set(roles) & set(MOVEMENTS):
        roles.remove(Role.CHECK)  # As in "Check amount".
    if not roles or (
        roles[0] in MONEY and (WORDS_HEADING.search(words) or SIDE_FIGURE.search(words))
    ):
        return Role.WORDS
    return Role.AMOUNT if roles[:2] == [Role.OUT, Role.IN] else roles[0]


def _repeats(columns: list[Column]) -> list[list[Column]]:
    roles = [column.role for column in columns]
    for width in range(2, len(roles) // 2 + 1):
        if roles == roles[:width] * (len(roles) // width):
            return [columns[start : start + width] for start in range(0, len(roles), width)]
    return [columns]


def _disambiguated(columns: list[Column]) -> tuple[Column, ...]:
    roles = [column.role for column in columns]
    changes: dict[int, Role] = {}
    if Role.OUT in roles and Role.IN in roles and roles[-1] is Role.AMOUNT:
        changes[len(roles) - 1] = Role.BALANCE  # After both directions, what else could it be?
    if roles.count(Role.AMOUNT) > 1:
        # "Debit/Credit" beside "Amount" holds words, not sums.
        for position, column in enumerate(columns):
            if column.role is Role.AMOUNT and "/" in column.heading.text:
                changes[position] = Role.SIDE
    return tuple(
        replace(column, role=changes.get(at, column.role)) for at, column in enumerate(columns)
    )
