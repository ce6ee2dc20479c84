"""A grid of cells to title lines and tables."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import one_line
from reviewapp.documents.model import Role

_DATE_HEADING = re.compile(
    r"(?<!to[ -])(?<![a-z])date\b|datum|fecha|\b(?:paid|issued|due) on\b", re.IGNORECASE
)
_SERIAL = re.compile(r"([345]\d{4})(?:\.0+)?")  # From 1982 to 2064.
_DAY_ZERO = date(1899, 12, 30)

Grid = Mapping[int, Sequence[str]]  # Rows by their number in the file.


def write_grid(builder: Builder, grid: Grid, sheet: str = "") -> None:
    """Write the rows; those above a table's headings are titles and stay out of it."""
    tidy = {number: [one_line(cell) for cell in row] for number, row in grid.items()}
    for section in _sections({number: row for number, row in tidy.items() if any(row)}):
        _write_section(builder, section, sheet)


def _write_section(builder: Builder, section: Grid, sheet: str) -> None:
    widest = max(map(_filled, section.values()))
    first = next(n for n, row in section.items() if _filled(row) > max(1, widest / 2) or widest < 2)
    body = [row for number, row in section.items() if number >= first]
    section = {
        **section,
        **_with_serials_dated({n: row for n, row in section.items() if n >= first}),
    }
    used = sorted({index for row in body for index, cell in enumerate(row) if cell})
    rows = []
    for number, row in section.items():
        place = f"{sheet}, row {number}" if sheet else f"row {number}"
        if number >= first and widest > 1:
            rows.append(builder.row([row[index] for index in used if index < len(row)], place))
        elif _filled(row) > 1:
            builder.row([cell for cell in row if cell], place)
        else:
            builder.paragraph("".join(row), Role.PARAGRAPH, place)
    builder.mark_table(rows, sheet)


def _with_serials_dated(table: Grid) -> Grid:
    """A date that has lost its format is a count of days, known only by its column's heading."""
    headings, *_ = table.values()
    dated = {index for index, heading in enumerate(headings) if _DATE_HEADING.search(heading)}
    return {
        number: [_dated(cell) if index in dated else cell for index, cell in enumerate(row)]
        for number, row in table.items()
    }


def _dated(cell: str) -> str:
    serial = _SERIAL.fullmatch(cell)
    return (_DAY_ZERO + timedelta(days=int(serial[1]))).isoformat() if serial else cell


def _sections(grid: Grid) -> Iterator[Grid]:
    """Split where a gap is followed by a fresh row of headings."""
    section: dict[int, Sequence[str]] = {}
    has_figures = False
    for number, row in grid.items():
        if has_figures and number - 1 not in grid and _filled(row) > 2 and not _has_digit(row):
            yield section
            section, has_figures = {}, False
        section[number] = row
        has_figures |= _filled(row) > 1 and _has_digit(row)
    if section:
        yield section


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _has_digit(row: Sequence[str]) -> bool:
    return any(character.isdigit() for cell in row for character in cell)
