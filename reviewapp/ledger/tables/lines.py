"""Sorts the cells of one row into a date, words, an amount and a balance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reviewapp.facts.layout import Cell
from reviewapp.ledger.tables.columns import (
    MONEY,
    MOVEMENTS,
    Panel,
)
from reviewapp.ledger.tables.dating import RowDate, leading_date
from reviewapp.ledger.tables.figures import Figure, figure_in, figures_split_off
from reviewapp.ledger.tables.vocabulary import SIDES, Role, Section

Figures = list[tuple[Role | None, Figure]]  # Each with its column, if it is under one.

_YEAR = re.compile(r"20\d\d")


@dataclass(slots=True)
class Line:
    """The cells of one transaction, which may run over several rows."""

    panel: Panel | None
    section: Section
    cells: list[Cell]
    date: RowDate | None = None
    shares_date: bool = False  # It prints none, and takes that of the row above.
    words: list[Cell] = field(default_factory=list)
    amount: Figure | None = None
    column: Role = Role.AMOUNT
    balance: Figure | None = None
    side: int = 0
    goes_both_ways: bool = False  # It has sums in and out, as only a row of totals does.
    table: int = 0  # Which of the statement's tables it is in.
    page: int | None = None

    @property
    def description(self) -> str:
        words = " ".join(cell.text for cell in self.words)
        is_check = self.section is Section.CHECKS and words.lstrip("*^ ")[:1].isdecimal()
        return f"Check {words.strip('*^ ')}" if is_check else words

    def take(self, later: "Line") -> None:
        self.cells += later.cells
        self.words += later.words
        self.balance = later.balance or self.balance
        if later.amount:
            self.amount, self.column, self.side = (
                later.amount,
                later.column,
                later.side or self.side,
            )


def line_of(
    cells: Sequence[Cell], panel: Panel | None, section: Section, *, decimal_comma: bool
) -> Line:
    cells = [cell for cell in cells if not _is_year_of_date(cell, panel)]
    line = Line(panel, section, list(cells))
    figures: Figures = []
    for cell in _without_dates(line, cells):
        for part in _parts(cell, panel):
            role = panel.role_of(part) if panel else None
            figure = figure_in(part, decimal_comma=decimal_comma)
            if figure and role in MONEY:
                figures.append((role, figure))
            elif role is Role.SIDE and part.text.lower() in SIDES:
                line.side = SIDES[part.text.lower()]
            elif part.text.strip("-–—*^. "):
                line.words.append(part)
    _take_figures(line, figures or _trailing_figures(line, decimal_comma))
    return line


def _is_year_of_date(cell: Cell, panel: Panel | None) -> bool:
    """A narrow column wraps a date's year to the line below. The period gives it anyway."""
    if not panel or panel.has(Role.CHECK) or not _YEAR.fullmatch(cell.text):
        return False
    return any(each.role is Role.DATE and each.heading.overlap(cell) > 0 for each in panel.columns)


def _parts(cell: Cell, panel: Panel | None) -> list[Cell]:
    """A sum that ends a description is split off only if it reaches into a column of sums."""
    parts = list(figures_split_off(cell))
    while len(parts) > 1 and panel and panel.role_of(parts[1]) not in MONEY:
        parts[:2] = [cell.part(0, parts[1].span.end - cell.span.start)]
    return parts


def _trailing_figures(line: Line, decimal_comma: bool) -> Figures:
    """With no column to go by, the sums that end a dated row: its amount, then its balance."""
    figures: Figures = []
    may_hold_sums = line.date and (not line.panel or line.panel.has(*MOVEMENTS))
    while may_hold_sums and line.words and len(figures) < 2:
        figure = figure_in(line.words[-1], decimal_comma=decimal_comma)
        if not figure or not figure.has_cents:
            break
        line.words.pop()
        figures.insert(0, (None, figure))
    return figures


def words_apart(cell: Cell) -> Iterator[Cell]:
    """In panels the cells are short and close, so each word may be a column's."""
    start = 0
    while start < len(cell.text):
        rest = cell.part(start)
        dated = leading_date(rest)
        word = dated.cell if dated else rest.part(0, len(rest.text.split()[0]))
        yield word
        start = word.span.end - cell.span.start


def _without_dates(line: Line, cells: Sequence[Cell]) -> Iterator[Cell]:
    """Give the line its first date, unless that is only a value date, and yield the rest."""
    for position, cell in enumerate(cells):
        in_column = line.panel.role_of(cell.part(0, 5)) is Role.DATE if line.panel else False
        may_date = (
            in_column or (position == 0 and not line.panel) or (position == 1 and bool(line.date))
        )
        while may_date and cell.text and (dated := leading_date(cell)):
            rest = cell.part(len(dated.cell.text))
            if line.date and rest.text and not in_column:
                break
            if not line.date or (line.panel and line.panel.is_value_date(line.date.cell)):
                line.date = dated
            cell = rest
        if cell.text:
            yield cell


def _take_figures(line: Line, figures: Figures) -> None:
    moved = [(role, figure) for role, figure in figures if role is not Role.BALANCE]
    balances = [figure for role, figure in figures if role is Role.BALANCE]
    if len(moved) > 1 and moved[-1][0] is None:
        balances.append(moved.pop()[1])
    line.balance = balances[-1] if balances else None
    line.goes_both_ways = {Role.IN, Role.OUT} <= {role for role, figure in moved if figure.size}
    # Some banks fill the unused column with 0.00.
    for role, figure in moved:
        if (
            not line.amount
            or not line.amount.size
            or (figure.has_cents and not line.amount.has_cents)
        ):
            line.amount, line.column = figure, role or Role.AMOUNT
