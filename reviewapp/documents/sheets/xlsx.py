"""Excel workbooks."""

import io

import openpyxl

from reviewapp.documents.builder import Builder
from reviewapp.documents.model import Document, Format, Role
from reviewapp.documents.sheets.grid import write_grid
from reviewapp.documents.sheets.values import shown
from reviewapp.documents.upload import Upload


def read(upload: Upload) -> Document:
    book = openpyxl.load_workbook(io.BytesIO(upload.data), data_only=True)
    builder = Builder()
    for sheet in book.worksheets:
        grid = {
            n: [shown(c.value, c.number_format) for c in row]
            for n, row in enumerate(sheet.iter_rows(), 1)
        }
        if sheet.sheet_state == "visible":
            builder.paragraph(f"Sheet: {sheet.title}", Role.HEADING, sheet.title)
            write_grid(builder, grid, sheet.title)
    return builder.finish(upload, Format.SPREADSHEET)
