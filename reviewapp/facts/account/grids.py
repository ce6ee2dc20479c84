"""Tables as rows of figures under their headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.account.columns import (
    HOLDS_MONEY,
    HOLDS_NO_FIGURES,
    OTHER_MONEY,
    Column,
    column_role,
)
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.mentions import (
    main_currency,
    parse_date,
    parse_money,
    rates_in,
    uses_decimal_comma,
)
from reviewapp.facts.sources import Source, derived

SAMPLE_ROWS = 5
LONGEST_PAGE_BREAK = 300  # Characters of footer and header between two parts of one table.

_YEAR = re.compile(r"(?:19|20)\d\d")

Cells = tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Row:
    span: Span
    cells: tuple[str, ...]
    label: str  # The cells that are not figures.
    figures: dict[int, Figure]  # By column.


@dataclass(frozen=True, slots=True)
class Grid:
    headings: tuple[str, ...]  # Empty strings where the table has none.
    roles: tuple[Column, ...]
    rows: tuple[Row, ...]

    def column(self, *roles: Column) -> int | None:
        """The first column with one of these roles, trying them in order."""
        return next((self.roles.index(role) for role in roles if role in self.roles), None)

    @property
    def figure_columns(self) -> list[int]:
        return sorted({column for row in self.rows for column in row.figures})


@derived
def grids_in(source: Source) -> tuple[Grid, ...]:
    """Each table that holds figures. One that runs over several pages is one grid."""
    if not source.document.tables:
        return ()
    reader = _Reader(source)
    grids = (reader.grid(rows) for rows in reader.whole_tables())
    return tuple(grid for grid in grids if grid.figure_columns)


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.decimal_comma = uses_decimal_comma(source.text)
        self.currency = main_currency(source.text)

    def whole_tables(self) -> Iterator[list[Cells]]:
        rows: list[Cells] = []
        for table in self.source.document.tables:
            if rows and not self._continues(rows, table.rows[0]):
                yield rows
                rows = []
            repeats_headings = bool(rows) and self._is_headings(table.rows[0])
            rows += table.rows[repeats_headings:]
        if rows:
            yield rows

    def grid(self, rows: Sequence[Cells]) -> Grid:
        headed = self._is_headings(rows[0])
        headings = self._texts(rows[0]) if headed else ("",) * len(rows[0])
        body = [self._texts(cells) for cells in rows[headed:][:SAMPLE_ROWS]]
        roles = tuple(
            column_role(heading, holds_dates=_are_dates([row[column] for row in body]))
            for column, heading in enumerate(headings)
        )
        return Grid(headings, roles, tuple(self._row(r, headings, roles) for r in rows[headed:]))

    def _texts(self, cells: Cells) -> tuple[str, ...]:
        return tuple(cell.of(self.text).strip() for cell in cells)

    def _is_headings(self, cells: Cells) -> bool:
        texts = [text for text in self._texts(cells) if text]
        return len(texts) > 1 and all(
            _YEAR.fullmatch(text) or not parse_money(text.rstrip("%")) for text in texts
        )

    def _continues(self, rows: list[Cells], first: Cells) -> bool:
        gap = self.text[_extent(rows[-1]).end : _extent(first).start]
        if len(first) != len(rows[0]) or len(gap) > LONGEST_PAGE_BREAK or "\nSheet: " in gap:
            return False
        return not self._is_headings(first) or self._texts(first) == self._texts(rows[0])

    def _row(self, cells: Cells, headings: tuple[str, ...], roles: tuple[Column, ...]) -> Row:
        texts, span = self._texts(cells), _extent(cells)
        label = " ".join(text for text in texts if re.search(r"[^\W\d]{2}|\d-\d", text))
        figures = {
            column: figure
            for column, cell in enumerate(cells)
            if texts[column]
            and (figure := self._figure(cell, span, label, column, headings[column], roles[column]))
        }
        return Row(span, texts, label, figures)

    def _figure(
        self, cell: Span, row: Span, label: str, column: int, heading: str, role: Column
    ) -> Figure | None:
        written = cell.of(self.text)
        is_percent = written.rstrip().endswith("%") and len(rates_in(written)) == 1
        number = parse_money(
            written.rstrip("% "), decimal_comma=self.decimal_comma, offset=cell.start
        )
        if not number:
            return None
        is_money = bool(number.currency) or number.precision == Decimal("0.01")
        is_name = role in HOLDS_NO_FIGURES or (column == 0 and role is Column.OTHER)
        if is_name and not is_money:
            return None
        if is_percent or ("%" in heading and role is Column.RATE and number.amount <= 100):
            measure = Measure.PERCENT if not number.currency else Measure.MONEY
        elif role in (Column.QUANTITY, Column.DAYS) and not number.currency:
            measure = Measure.COUNT
        elif is_money or role in HOLDS_MONEY or role is Column.RATE or OTHER_MONEY.search(heading):
            measure = Measure.MONEY
        else:
            measure = Measure.COUNT
        return Figure(
            source=self.source,
            span=Span(number.span.start, cell.start + len(written.rstrip())),
            passage=row,
            measure=measure,
            value=abs(number.amount),
            negative=number.amount < 0,
            precision=number.precision,
            currency=(number.currency or self.currency) if measure is Measure.MONEY else None,
            unit="day" if role is Column.DAYS else "",
            lead=label,
            tail=heading,
            column=column,
        )


def _are_dates(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(bool(parse_date(cell)) for cell in filled) > len(filled) / 2


def _extent(cells: Cells) -> Span:
    filled = [cell for cell in cells if cell.end > cell.start] or list(cells)
    return Span(filled[0].start, filled[-1].end)
