"""Excel workbooks, with formulas worked out where no result was saved."""

import io
import re
import zipfile
from collections import defaultdict
from datetime import date, time, timedelta
from typing import Any

import openpyxl
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import from_excel, to_excel

from reviewapp.documents.builder import Builder
from reviewapp.documents.model import Document
from reviewapp.documents.sheets import bare
from reviewapp.documents.sheets.formulas import Address, Calculator
from reviewapp.documents.sheets.functions import Uncomputable
from reviewapp.documents.sheets.values import shown
from reviewapp.documents.sheets.workbook import HIDDEN_CELLS, Worksheet, document_of
from reviewapp.documents.upload import Upload

_HIDES_CELLS = re.compile(rb'<(?:\w+:)?(?:row|col) [^>]*hidden="(?:1|true)"')
_MOST_NAMED = 5


def read(upload: Upload) -> Document:
    try:
        book = _Book(upload.data)
    except (KeyError, OSError, TypeError, ValueError):
        return bare.read(upload)  # openpyxl rejects some exports that Excel opens.
    if not book.values:
        return bare.read(upload)
    builder = Builder()
    if failed := book.calculate():
        names = [f"{sheet}!{get_column_letter(column)}{row}" for sheet, row, column in failed]
        listed = ", ".join(names[:_MOST_NAMED]) + (" and others" if names[_MOST_NAMED:] else "")
        builder.unread.append(
            f"No result was saved for the formulas in {listed}. "
            "Open the file in Excel and save it again."
        )
    if _hides_cells(upload.data):
        builder.warnings.append(HIDDEN_CELLS)
    return document_of(builder, book.worksheets(), upload)


class _Book:
    def __init__(self, data: bytes) -> None:
        self._book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        self._cells = _cells(self._book)
        self.values: dict[Address, Any] = {
            address: cell.value for address, cell in self._cells.items() if cell.data_type != "f"
        }
        self._formulas = {
            address: str(getattr(cell.value, "text", cell.value))
            for address, cell in self._cells.items()
            if cell.data_type == "f"
        }
        if self._formulas:
            saved = _cells(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True))
            self.values |= {
                address: saved[address].value for address in self._formulas if address in saved
            }

    def calculate(self) -> list[Address]:
        """Work out the formulas that have no result, and return those that defeat us."""
        # A program that cannot calculate saves no results, or a zero for each.
        calculated = any(self.values.get(address) for address in self._formulas)
        pending = {
            a: formula
            for a, formula in self._formulas.items()
            if not calculated or a not in self.values
        }
        calculator = Calculator(
            {address: self._serial(value) for address, value in self.values.items()},
            pending,
            self._book.epoch,
        )
        failed = []
        for address, formula in pending.items():
            try:
                self.values[address] = self._dated(calculator.value(address), address)
            except Uncomputable:
                self.values[address] = formula
                failed.append(address)
        return failed

    def worksheets(self) -> list[Worksheet]:
        grids: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
        for address, cell in self._cells.items():
            row = grids[address.sheet][address.row]
            row += [""] * (address.column - 1 - len(row))
            row.append(shown(self.values.get(address), cell.number_format or "General"))
        return [
            Worksheet(each.title, grids[each.title], each.sheet_state != "visible")
            for each in self._book.worksheets
        ]

    def _serial(self, value: Any) -> Any:
        is_moment = isinstance(value, date | time | timedelta)
        return to_excel(value, self._book.epoch) if is_moment else value

    def _dated(self, value: Any, address: Address) -> Any:
        is_date = isinstance(value, int | float) and is_date_format(
            self._cells[address].number_format
        )
        return from_excel(value, self._book.epoch) if is_date else value


def _cells(book: Any) -> dict[Address, Any]:
    cells = {}
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # The size that a file states is often wrong.
        for cell in (cell for row in sheet.iter_rows() for cell in row):
            if cell.value is not None or cell.data_type == "str":
                cells[Address(sheet.title, cell.row, cell.column)] = cell
    return cells


def _hides_cells(data: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        return any(_HIDES_CELLS.search(archive.read(name)) for name in sheets)
