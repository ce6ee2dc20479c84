"""A grid of cells to title lines and tables."""

from collections.abc import Iterator, Mapping, Sequence

from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import one_line
from reviewapp.documents.model import Role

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
