"""Finds the transactions among the rows of a statement, before they are given signs or years."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from reviewapp.facts.layout import Cell, Row
from reviewapp.facts.sheet import Sheet
from reviewapp.ledger.tables.columns import (
    MONEY,
    MOVEMENTS,
    Panel,
    cells_by_panel,
    panels_headed_at,
)
from reviewapp.ledger.tables.dating import RowDate, leading_date
from reviewapp.ledger.tables.figures import Figure, figure_in, figures_split_off, with_marks_joined
from reviewapp.ledger.tables.sections import ends_rows, section_titled, starts_rows
from reviewapp.ledger.tables.vocabulary import SIDES, Role, Section

FURTHEST_WRAP = 1.2  # The gap above a wrapped line, in heights of its type.
FURTHEST_ROW = 5


@dataclass(slots=True)
class Line:
    """The cells of one transaction, which may run over several rows."""

    panel: Panel | None
    section: Section
    cells: list[Cell]
    date: RowDate | None = None
    words: list[Cell] = field(default_factory=list)
    amount: Figure | None = None
    column: Role = Role.AMOUNT
    balance: Figure | None = None
    side: int = 0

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


def lines_in(sheet: Sheet, *, card: bool) -> list[Line]:
    walk = _Walk(sheet, card)
    lines = walk.lines()
    # Learning where the amounts stand changes how the rows before that are to be taken.
    return _Walk(sheet, card, amounts_come_last=True).lines() if walk.amounts_come_last else lines


class _Walk:
    """Goes down the pages, keeping track of the table and the section that it is in."""

    def __init__(self, sheet: Sheet, card: bool, *, amounts_come_last: bool = False) -> None:
        self._sheet, self._card = sheet, card
        self._headings = [panels_headed_at(sheet.rows, index) for index in range(len(sheet.rows))]
        self._panels: Sequence[Panel] = ()
        self._section = Section.MIXED
        self._found: list[Line] = []
        self._date: RowDate | None = None  # Some banks date only the first row of a day.
        self._last: Line | None = None  # The line that the next row may continue.
        self._in_table = False
        self._titled = False  # Whether a section has been named since the last transaction.
        self.amounts_come_last = amounts_come_last  # On the last row of a wrapped description.

    def lines(self) -> list[Line]:
        rows = self._sheet.rows
        for index, row in enumerate(rows):
            if index and _is_far_below(rows[index - 1], row, FURTHEST_ROW):
                self._leave_table()
            if self._headings[index]:
                self._enter_table(self._headings[index], index)
            elif not self._read_title(index) and self._section is not Section.NOT_TRANSACTIONS:
                self._read_row(row, wraps=not _is_far_below(rows[index - 1], row, FURTHEST_WRAP))
        found = [line for line in self._found if line.amount and line.amount.size]
        # Where there are tables, a dated figure above the first of them is part of the summary.
        return [line for line in found if line.panel] or found

    def _enter_table(self, panels: Sequence[Panel], index: int) -> None:
        goes_on = [_roles(panel) for panel in panels] == [_roles(panel) for panel in self._panels]
        is_recent = self._titled and any(map(self._title, range(max(index - 3, 0), index)))
        if not goes_on and not is_recent:
            self._section = Section.MIXED
        if panels[0].has(Role.CHECK) and not panels[0].has(Role.WORDS, Role.IN, Role.BALANCE):
            self._section = Section.CHECKS
        self._panels, self._in_table, self._last = panels, True, None

    def _leave_table(self) -> None:
        self._in_table, self._last = False, None

    def _read_title(self, index: int) -> bool:
        section = self._title(index)
        if section:
            self._section, self._titled = section, True
            self._leave_table()
        return bool(section)

    def _title(self, index: int) -> Section | None:
        row = self._sheet.rows[index]
        heads_table = any(self._headings[index + 1 : index + 2])
        if any(map(leading_date, row.cells)) or (len(row.cells) > 1 and not heads_table):
            return None
        if self._is_inside_table(row.cells[0], index) and not heads_table:
            return None
        return section_titled(row.cells[0].text, card=self._card)

    def _is_inside_table(self, cell: Cell, index: int) -> bool:
        """Whether words only continue a heading or a description."""
        if index and (above := self._headings[index - 1]):
            return cell.left > above[0].columns[0].heading.right
        words = self._last.words if self._last else []
        return bool(words) and cell.left > min(each.left for each in words) - cell.height

    def _read_row(self, row: Row, *, wraps: bool) -> None:
        cells = with_marks_joined(row.cells)
        if len(self._panels) < 2:
            self._place(self._line(cells, self._panels[0] if self._panels else None), wraps)
            return
        split = [part for cell in cells for part in _dates_and_figures_apart(cell)]
        for panel, group in zip(self._panels, cells_by_panel(self._panels, split), strict=True):
            line = self._line(group, panel)
            if line.date and line.amount:
                self._found.append(line)
                self._titled = False

    def _place(self, line: Line, wraps: bool) -> None:
        words = " ".join(cell.text for cell in line.words)
        if starts_rows(words):
            self._date, self._last = line.date or self._date, None
        elif ends_rows(words) and (line.amount or line.balance or not self._last):
            self._leave_table()
        elif line.date:
            self._begin(line)
        elif self._in_table and line.cells and not _starts_in_margin(line, self._date):
            self._place_undated(line, wraps)
        else:
            self._last = None

    def _place_undated(self, line: Line, wraps: bool) -> None:
        last = self._last
        if last and not last.amount:
            self.amounts_come_last |= bool(line.amount and line.words)
            last.take(line)
        elif self._date and line.words and (line.amount or self.amounts_come_last):
            line.date = self._date
            self._begin(line)
        elif last and wraps and not line.amount:
            last.take(line)
        else:
            self._last = None

    def _begin(self, line: Line) -> None:
        self._found.append(line)
        self._date, self._last = line.date, line
        self._in_table, self._titled = self._in_table or bool(line.amount), False

    def _line(self, cells: Sequence[Cell], panel: Panel | None) -> Line:
        line = Line(panel, self._section, list(cells))
        figures: list[tuple[Role | None, Figure]] = []
        for cell in _without_dates(line, cells):
            for part in self._parts(cell, panel):
                role = panel.role_of(part) if panel else None
                figure = figure_in(part, decimal_comma=self._sheet.decimal_comma)
                if figure and role in MONEY:
                    figures.append((role, figure))
                elif role is Role.SIDE and part.text.lower() in SIDES:
                    line.side = SIDES[part.text.lower()]
                elif part.text.strip("-–—*^ "):
                    line.words.append(part)
        _take_figures(line, figures or self._trailing_figures(line))
        return line

    def _parts(self, cell: Cell, panel: Panel | None) -> list[Cell]:
        """A sum that ends a description is split off only if it reaches into a column of sums."""
        parts = list(figures_split_off(cell))
        while len(parts) > 1 and panel and panel.role_of(parts[1]) not in MONEY:
            parts[:2] = [cell.part(0, parts[1].span.end - cell.span.start)]
        return parts

    def _trailing_figures(self, line: Line) -> list[tuple[Role | None, Figure]]:
        """With no column to go by, the sums that end a dated row: its amount, then its balance."""
        figures: list[tuple[Role | None, Figure]] = []
        may_hold_sums = line.date and (not line.panel or line.panel.has(*MOVEMENTS))
        while may_hold_sums and line.words and len(figures) < 2:
            figure = figure_in(line.words[-1], decimal_comma=self._sheet.decimal_comma)
            if not figure or not figure.has_cents:
                break
            line.words.pop()
            figures.insert(0, (None, figure))
        return figures


def _roles(panel: Panel) -> list[Role]:
    return [column.role for column in panel.columns]


def _is_far_below(upper: Row, lower: Row, heights: float) -> bool:
    top = lower.cells[0]
    return upper.page != lower.page or top.top - upper.cells[0].bottom > heights * top.height


def _starts_in_margin(line: Line, date: RowDate | None) -> bool:
    """Whether a row starts under the dates, where no description does."""
    dates_come_first = not line.panel or line.panel.columns[0].role is Role.DATE
    return bool(
        date and dates_come_first and line.cells[0].left < date.cell.right - date.cell.height
    )


def _dates_and_figures_apart(cell: Cell) -> Iterator[Cell]:
    """In panels the cells are short and close, so each word may be a column's."""
    start = 0
    while start < len(cell.text):
        rest = cell.part(start)
        dated = leading_date(rest)
        word = dated.cell if dated else rest.part(0, len(rest.text.split()[0]))
        yield word
        start = word.span.end - cell.span.start


def _without_dates(line: Line, cells: Sequence[Cell]) -> Iterator[Cell]:
    """Give the line its first date, and yield the rest. A second is the day of posting."""
    for position, cell in enumerate(cells):
        in_column = line.panel.role_of(cell.part(0, 5)) is Role.DATE if line.panel else False
        may_date = (
            in_column or (position == 0 and not line.panel) or (position == 1 and bool(line.date))
        )
        while may_date and cell.text and (dated := leading_date(cell)):
            rest = cell.part(len(dated.cell.text))
            if line.date and rest.text and not in_column:
                break
            line.date, cell = line.date or dated, rest
        if cell.text:
            yield cell


def _take_figures(line: Line, figures: list[tuple[Role | None, Figure]]) -> None:
    moved = [(role, figure) for role, figure in figures if role is not Role.BALANCE]
    balances = [figure for role, figure in figures if role is Role.BALANCE]
    if len(moved) > 1 and moved[-1][0] is None:
        balances.append(moved.pop()[1])
    line.balance = balances[-1] if balances else None
    # Some banks fill the unused column with 0.00.
    for role, figure in moved:
        if (
            not line.amount
            or not line.amount.size
            or (figure.has_cents and not line.amount.has_cents)
        ):
            line.amount, line.column = figure, role or Role.AMOUNT
