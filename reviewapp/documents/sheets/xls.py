"""Workbooks of Excel 97 to 2003."""

from typing import Any

import xlrd

from reviewapp.documents.builder import Builder
from reviewapp.documents.model import Document
from reviewapp.documents.sheets.values import shown
from reviewapp.documents.sheets.workbook import HIDDEN_CELLS, Worksheet, document_of
from reviewapp.documents.upload import Upload


def read(upload: Upload) -> Document:
    try:
        book = xlrd.open_workbook(file_contents=upload.data, formatting_info=True, ragged_rows=True)
    except xlrd.XLRDError as error:
        raise upload.locked() if "encrypted" in str(error) else upload.damaged() from error
    builder, sheets = Builder(), []
    for sheet in book.sheets():
        grid = {
            number: [_shown(cell, book) for cell in row]
            for number, row in enumerate(sheet.get_rows(), 1)
        }
        sheets.append(Worksheet(sheet.name, grid, bool(sheet.visibility)))
        if any(line.hidden for line in (*sheet.rowinfo_map.values(), *sheet.colinfo_map.values())):
            builder.warnings.append(HIDDEN_CELLS)
    return document_of(builder, sheets, upload)


def _shown(cell: Any, book: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return shown(moment.time() if cell.value < 1 else moment)
        case xlrd.XL_CELL_BOOLEAN:
            return shown(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        case _:
            number_format = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return shown(cell.value, getattr(number_format, "format_str", None) or "General")
