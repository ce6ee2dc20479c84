"""A workbook's sheets, however it was saved, to one text."""

from collections.abc import Iterable
from typing import NamedTuple

from reviewapp.documents.builder import Builder
from reviewapp.documents.model import Document, Format, Role
from reviewapp.documents.sheets.grid import Grid, write_grid
from reviewapp.documents.upload import Upload

# They count towards its totals, so they cannot be left out.
HIDDEN_CELLS = "It has hidden rows or columns, which were read with the rest."


class Worksheet(NamedTuple):
    name: str
    grid: Grid
    hidden: bool = False


def document_of(builder: Builder, sheets: Iterable[Worksheet], upload: Upload) -> Document:
    for sheet in sheets:
        if sheet.hidden:
            text = " ".join(cell for row in sheet.grid.values() for cell in row)
            builder.hide(text, f"on the hidden sheet “{sheet.name}”")
        elif any(map(any, sheet.grid.values())):
            builder.paragraph(f"Sheet: {sheet.name}", Role.HEADING, sheet.name)
            write_grid(builder, sheet.grid, sheet.name)
    return builder.finish(upload, Format.SPREADSHEET)
