"""Finds the transactions among the rows of a statement, before they are given signs or years."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from math import inf

from reviewapp.facts.layout import Cell, Row
from reviewapp.facts.sheet import Sheet
from reviewapp.ledger.tables.centring import with_centred_rows_joined
from reviewapp.ledger.tables.columns import Panel, cells_by_panel, panels_headed_at
from reviewapp.ledger.tables.dating import RowDate, leading_date, period_in
from reviewapp.ledger.tables.figures import with_marks_joined
from reviewapp.ledger.tables.lines import Line, line_of, words_apart
from reviewapp.ledger.tables.margins import right_margin
from reviewapp.ledger.tables.sections import (
    ends_rows,
    names_payee,
    section_titled,
    starts_rows,
    sums_up_day,
    turns_page,
)
from reviewapp.ledger.tables.vocabulary import Role, Section

FURTHEST_TITLE = 3  # Rows above its table.
FURTHEST_WRAP = 1.2  # The gap above a wrapped line, in heights of its type.
FURTHEST_ROW = 5


def lines_in(sheet: Sheet, *, card: bool) -> list[Line]:
    sheet = Sheet(with_centred_rows_joined(sheet.rows))
    habits = _Habits()
    lines = _Walk(sheet, card, habits).lines()
    # Learning a habit changes how the rows before that are to be taken.
    return lines if habits == _Habits() else _Walk(sheet, card, habits).lines()


@dataclass(slots=True)
class _Habits:
    """What the bank has been seen to do."""

    amounts_come_last: bool = False  # On the last row of a wrapped description.
    shares_dates: bool = False  # Only the first row of a day is dated.


class _Walk:
    """Goes down the pages, keeping track of the table and the section that it is in."""

    def __init__(self, sheet: Sheet, card: bool, habits: _Habits) -> None:
        self._sheet, self._card, self._habits = sheet, card, habits
        self._headings = [panels_headed_at(sheet.rows, index) for index in range(len(sheet.rows))]
        self._headed_pages = {row.page for row in compress(sheet.rows, self._headings)}
        self._panels: Sequence[Panel] = ()
        self._section = Section.MIXED
        self._table = 0
        self._page: int | None = None  # Of the last heading.
        self._margin = inf  # Of that page. What stands past it is no part of the table.
        self._found: list[Line] = []
        self._date: RowDate | None = None  # Some banks date only the first row of a day.
        self._last: Line | None = None  # The line that the next row may continue.
        self._in_table = False
        self._titled = False  # Whether a section has been named, and its table not yet begun.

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
        """Without a title, only the same headings on a new page carry a section on."""
        page = self._sheet.rows[index].page
        is_same = list(map(_roles, panels)) == list(map(_roles, self._panels))
        if not self._titled and not (is_same and page != self._page):
            self._start_section(Section.MIXED)
        if panels[0].has(Role.CHECK) and not panels[0].has(Role.WORDS, Role.IN, Role.BALANCE):
            self._section = Section.CHECKS
        if self._section is Section.MIXED and _lists_daily_balances(panels):
            self._section = Section.NOT_TRANSACTIONS
        self._panels, self._page = panels, page
        self._margin = right_margin(panels[-1], self._sheet.rows[index + 1 :])
        self._in_table, self._titled, self._last = True, False, None

    def _start_section(self, section: Section) -> None:
        self._section = section
        self._table += 1

    def _leave_table(self) -> None:
        self._in_table, self._last = False, None

    def _read_title(self, index: int) -> bool:
        section = self._title(index)
        if section:
            # Under "Deposits", a line such as "Details of your items" changes nothing.
            if not (self._titled and section is Section.MIXED):
                self._start_section(section)
            self._titled = True
            self._leave_table()
        return bool(section)

    def _title(self, index: int) -> Section | None:
        """Words are a title only if a table follows them, so a page's small print is none."""
        rows = self._sheet.rows
        first, *others = rows[index].cells
        section = section_titled(first.text, card=self._card)
        if not section or any(map(leading_date, rows[index].cells)):
            return None
        if any(self._headings[index + 1 : index + 2]):
            return section
        if self._is_inside_table(first) or len(others) > 1:
            return None
        reach = 1 if others else FURTHEST_TITLE  # A row of the summary has a figure beside it too.
        below = range(index + 1, min(index + 1 + reach, len(rows)))
        opens_table = (
            self._headings[at] or leading_date(rows[at].cells[0])
            for at in below
            if rows[at].page == rows[index].page
        )
        return section if any(opens_table) and not (others and not self._panels) else None

    def _is_inside_table(self, cell: Cell) -> bool:
        """Whether words only continue a heading or a description."""
        words = self._last.words if self._last else []
        if not words and self._in_table and self._panels:
            return cell.left > self._panels[0].columns[0].heading.right
        return bool(words) and cell.left > min(each.left for each in words) - cell.height

    def _read_row(self, row: Row, *, wraps: bool) -> None:
        margin = self._margin if row.page == self._page else inf
        cells = with_marks_joined([cell for cell in row.cells if cell.left < margin])
        if not cells:
            return
        if len(self._panels) < 2:
            line = self._line(cells, self._panels[0] if self._panels else None, row.page)
            if line.date and not (self._in_table or line.amount) and period_in(cells[0].text):
                return  # The head of a page, which starts with a date as a transaction does.
            self._in_table = self._in_table or self._resumes_table(line)
            self._place(line, wraps)
            return
        split = [part for cell in cells for part in words_apart(cell)]
        for panel, group in zip(self._panels, cells_by_panel(self._panels, split), strict=True):
            line = self._line(group, panel, row.page)
            if line.date and line.amount:
                self._found.append(line)
                self._titled = False

    def _resumes_table(self, line: Line) -> bool:
        """On a page without headings, the table goes on at the first words in line with its own."""
        page = line.page
        last = next((each for each in reversed(self._found) if each.amount and each.words), None)
        if not (last and last.panel and line.words and page) or page in self._headed_pages:
            return False
        ours, theirs = line.words[0], last.words[0]
        is_first = last.page == page - 1
        is_indented = last.panel.columns[0].role is Role.DATE
        return is_first and is_indented and abs(ours.left - theirs.left) < theirs.height

    def _place(self, line: Line, wraps: bool) -> None:
        words = " ".join(cell.text for cell in line.words)
        awaits_amount = self._last and self._last.words and not self._last.amount
        has_figure = line.amount or line.balance
        if wraps and self._finishes_description(line):
            self._place_undated(line, wraps)
        elif starts_rows(words) or (has_figure and not awaits_amount and sums_up_day(words)):
            self._date, self._last = line.date or self._date, None
        elif turns_page(words) or self._is_total(line, words):
            self._leave_table()
        elif line.date:
            self._begin(line)
        elif self._in_table and line.cells and not _starts_in_margin(line, self._date):
            self._place_undated(line, wraps)
        else:
            self._last = None

    def _finishes_description(self, line: Line) -> bool:
        """A wrapped line may say "total" or "opening balance", and bring its row's amount."""
        last = self._last
        if not (self._in_table and last and last.words and line.words) or line.date:
            return False
        if _starts_in_margin(line, self._date) or turns_page(line.description):
            return False
        if line.amount:
            return not (last.amount or last.balance or line.goes_both_ways)
        return not (line.balance or (self._habits.amounts_come_last and last.amount))

    def _is_total(self, line: Line, words: str) -> bool:
        if line.goes_both_ways and not line.date:
            return True
        if not ends_rows(words):
            return False
        if not (line.amount or line.balance):
            return not (self._last or self._is_payment(line, words))
        return line.goes_both_ways or not self._is_payment(line, words)

    def _is_payment(self, line: Line, words: str) -> bool:
        """Whether a row that sounds like a total stands as a transaction does, and has a name."""
        may_share_date = self._habits.shares_dates and not _starts_in_margin(line, self._date)
        return self._in_table and bool(line.date or may_share_date) and names_payee(words)

    def _place_undated(self, line: Line, wraps: bool) -> None:
        last = self._last
        if last and not last.amount:
            self._habits.amounts_come_last |= bool(line.amount and line.words and last.words)
            last.take(line)
            self._date = last.date
        elif self._is_stray_number(line):
            self._last = None
        elif self._date and line.words and (line.amount or self._habits.amounts_come_last):
            line.date, line.shares_date = self._date, True
            self._habits.shares_dates = True
            self._begin(line)
        elif last and wraps and not line.amount:
            last.take(line)
        else:
            self._last = None

    def _is_stray_number(self, line: Line) -> bool:
        """Such as the number of the page, under a column whose sums have cents."""
        last = self._found[-1].amount if self._found and self._page else None
        is_whole = bool(line.amount and not line.amount.has_cents and not line.balance)
        return is_whole and bool(last and last.has_cents)

    def _line(self, cells: Sequence[Cell], panel: Panel | None, page: int | None) -> Line:
        line = line_of(cells, panel, self._section, decimal_comma=self._sheet.decimal_comma)
        line.table, line.page = self._table, page
        return line

    def _begin(self, line: Line) -> None:
        self._found.append(line)
        self._last, self._titled = line, False
        self._in_table = self._in_table or bool(line.amount)
        if self._in_table:  # The date at the head or foot of a page is no row's.
            self._date = line.date


def _roles(panel: Panel) -> list[Role]:
    return [column.role for column in panel.columns]


def _lists_daily_balances(panels: Sequence[Panel]) -> bool:
    """Bare dates and sums, side by side, that no title calls deposits or withdrawals."""
    return len(panels) > 1 and _roles(panels[0]) == [Role.DATE, Role.AMOUNT]


def _is_far_below(upper: Row, lower: Row, heights: float) -> bool:
    top = lower.cells[0]
    return upper.page != lower.page or top.top - upper.cells[0].bottom > heights * top.height


def _starts_in_margin(line: Line, date: RowDate | None) -> bool:
    """Whether a row starts under the dates, where no description does."""
    dates_come_first = not line.panel or line.panel.columns[0].role is Role.DATE
    return bool(
        date and dates_come_first and line.cells[0].left < date.cell.right - date.cell.height
    )
