"""OpenDocument spreadsheets."""

import io
import re
import zipfile
from datetime import datetime
from decimal import Decimal

from reviewapp.documents.builder import Builder
from reviewapp.documents.markup import Element, parse_xml
from reviewapp.documents.model import Document
from reviewapp.documents.sheets.grid import Grid
from reviewapp.documents.sheets.values import shown
from reviewapp.documents.sheets.workbook import HIDDEN_CELLS, Worksheet, document_of
from reviewapp.documents.upload import Upload

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_MOST_COLUMNS = 1024  # A row's empty tail is stored as one cell, repeated thousands of times.


def read(upload: Upload) -> Document:
    with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        content = parse_xml(archive.read("content.xml"))
    hiding = {
        style.get(f"{_STYLE}name")
        for style in content.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    builder = Builder()
    lines = content.iter(f"{_TABLE}table-row", f"{_TABLE}table-column")
    if any(line.get(f"{_TABLE}visibility") in {"collapse", "filter"} for line in lines):
        builder.warnings.append(HIDDEN_CELLS)
    if any(
        cell.get(f"{_TABLE}formula") and not cell.get(f"{_OFFICE}value-type") and not len(cell)
        for cell in content.iter(f"{_TABLE}table-cell")
    ):
        builder.unread.append(
            "No result was saved for some formulas. Open the file and save it again."
        )
    sheets = (
        Worksheet(
            table.get(f"{_TABLE}name", ""), _grid(table), table.get(f"{_TABLE}style-name") in hiding
        )
        for table in content.iter(f"{_TABLE}table")
    )
    return document_of(builder, sheets, upload)


def _grid(table: Element) -> Grid:
    grid: dict[int, list[str]] = {}
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        cells = []
        for cell in row:
            cells += [_shown(cell)] * min(
                int(cell.get(f"{_TABLE}number-columns-repeated", "1")), _MOST_COLUMNS
            )
        while cells and not cells[-1]:
            cells.pop()
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", "1"))
        if cells:
            grid |= dict.fromkeys(range(number, number + repeats), cells)
        number += repeats
    return grid


def _shown(cell: Element) -> str:
    for space in cell.iter(f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        space.text = " "
    text = " ".join("".join(map(str, each.itertext())) for each in cell.iterchildren(f"{_TEXT}p"))
    stored = cell.get(f"{_OFFICE}value", "0")
    # What was shown follows the writer's locale, so it serves only as a guide to the format.
    pattern = "0.00" if re.search(r"[.,]\d\d(?!\d)", text) else "General"
    match cell.get(f"{_OFFICE}value-type"):
        case "date":
            return shown(datetime.fromisoformat(cell.get(f"{_OFFICE}date-value", "")))
        case "percentage":
            return shown(Decimal(stored), f"{pattern}%")
        case "currency":
            return shown(Decimal(stored), f"[${cell.get(f'{_OFFICE}currency', ' ')}]0.00")
        case "float":
            return shown(Decimal(stored), pattern)
        case _:
            return text
