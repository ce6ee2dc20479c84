"""A ledger as CSV or XLSX. A held month's rows are marked, so that none passes for checked."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from io import BytesIO, StringIO
from typing import TYPE_CHECKING

from reviewapp.ledger.model import Ledger, Statement

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Value = str | int | Decimal | date | None
Table = Iterator[Sequence[Value]]

WIDEST_COLUMN = 70
_RUNS_AS_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NOT_ALLOWED_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_csv(ledger: Ledger) -> bytes:
    text = StringIO()
    csv.writer(text).writerows([_inert(value) for value in row] for row in _transactions(ledger))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses the encoding.


def as_xlsx(ledger: Ledger) -> bytes:
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    tables = {"Transactions": _transactions, "Statements": _statements, "Differences": _differences}
    for title, table in tables.items():
        _fill(workbook.create_sheet(title), table(ledger))
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _status(statement: Statement) -> str:
    return "held" if statement.held else "balanced"


def _transactions(ledger: Ledger) -> Table:
    yield "Date", "Description", "Amount", "Currency", "File", "Page", "Status"
    for statement in ledger.statements:
        for entry in statement.extract.oldest_first:
            yield (
                *(entry.date, entry.description, entry.amount, statement.extract.currency),
                *(statement.file, entry.place.evidence.page, _status(statement)),
            )


def _statements(ledger: Ledger) -> Table:
    yield "File", "From", "To", "Opening", "Closing", "Gap", "Status", "Remarks"
    for statement in ledger.statements:
        extract = statement.extract
        yield (
            *(statement.file, *(statement.dates or (None, None))),
            *(
                balance.amount if balance else None
                for balance in (extract.opening, extract.closing)
            ),
            *(extract.gap, _status(statement), " ".join((*statement.causes, *statement.notes))),
        )
    for remark in (*(each.summary for each in ledger.breaks), *ledger.unread, *ledger.repeats):
        yield *[None] * 7, remark


def _differences(ledger: Ledger) -> Table:
    yield "File", "Page", "About", "First reading", "Second reading", "Settled as", "Why"
    for statement in ledger.statements:
        for each in statement.differences:
            page = each.place.evidence.page if each.place else None
            yield (
                statement.file,
                page,
                each.subject.value,
                each.first,
                each.second,
                each.settled,
                each.why,
            )


def _inert(value: Value) -> Value:
    """Whoever pays in chooses the description, and a spreadsheet would run one that starts "="."""
    return f"'{value}" if isinstance(value, str) and _RUNS_AS_FORMULA.match(value) else value


def _fill(sheet: "Worksheet", rows: Iterable[Sequence[Value]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                cell.value, cell.data_type = _NOT_ALLOWED_IN_XML.sub("", value), "s"
            else:
                cell.value = value
            if isinstance(value, Decimal):
                cell.number_format = "#,##0.00"
            dimension = sheet.column_dimensions[get_column_letter(column)]
            dimension.width = max(dimension.width, min(len(str(value)) + 2, WIDEST_COLUMN))
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    sheet.freeze_panes = "A2"
