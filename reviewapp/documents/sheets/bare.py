"""Workbooks whose values can be read but whose number formats cannot."""

import io

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from reviewapp.documents.builder import Builder
from reviewapp.documents.model import Document
from reviewapp.documents.sheets.grid import Grid
from reviewapp.documents.sheets.values import shown
from reviewapp.documents.sheets.workbook import Worksheet, document_of
from reviewapp.documents.upload import Upload


def read(upload: Upload) -> Document:
    book = CalamineWorkbook.from_filelike(io.BytesIO(upload.data))
    sheets = [
        Worksheet(
            each.name,
            _grid(book.get_sheet_by_name(each.name)),
            each.visible != SheetVisibleEnum.Visible,
        )
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet
    ]
    builder = Builder()
    builder.warnings.append("Its number formats could not be read, so 5% may appear as 0.05.")
    return document_of(builder, sheets, upload)


def _grid(sheet: CalamineSheet) -> Grid:
    rows = sheet.to_python(skip_empty_area=False)
    return {number: [shown(value) for value in row] for number, row in enumerate(rows, 1)}
