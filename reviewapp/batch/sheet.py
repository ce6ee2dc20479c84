"""Reads a receivables sheet, and tests each row's own arithmetic before anything relies on it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from reviewapp.batch.columns import DATES, SUMS, Cells, Field, Layout, find_layout
from reviewapp.batch.model import Receivable, Standing
from reviewapp.batch.notes import Notes, note_key
from reviewapp.documents.model import Document, Span
from reviewapp.facts.mentions import (
    dates_in,
    format_money,
    main_currency,
    parse_money,
    reference_key,
    shared_order,
    uses_decimal_comma,
)
from reviewapp.facts.sources import Kind, Source

_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\b|.*\b(?:sub-?)?total:?$", re.IGNORECASE)
_SERIAL = re.compile(r"[3-5]\d{4}")  # A spreadsheet's count of days, from 1982 to 2064.
_SERIAL_ZERO = date(1899, 12, 30)
_BLANKS = {"", "-", "–", "—", "n/a"}


@dataclass(frozen=True, slots=True)
class Sheet:
    layout: Layout
    rows: tuple[Receivable, ...]
    total: Receivable | None


def read_sheet(document: Document, notes: Notes, as_of: date) -> Sheet:
    layout = find_layout(document, notes.columns)
    reader = _RowReader(document, layout, notes)
    rows: list[Receivable] = []
    total = None
    for cells in layout.rows:
        texts = tuple(cell.of(document.text).strip() for cell in cells)
        if texts == layout.headings or {texts[c] for c in reader.figure_columns} <= _BLANKS:
            continue
        row = reader.read(cells, len(rows) + 1)
        # A customer may be called "Total Plumbing", but a total has no due date.
        if not texts[layout.columns[Field.DUE_DATE]] and _is_total(row, texts):
            total = row
        else:
            rows.append(row)
    copies = Counter(reference_key(row.invoice) for row in rows if row.invoice)
    tested = (_tested(row, as_of, copies[reference_key(row.invoice)]) for row in rows)
    return Sheet(layout, tuple(tested), total)


def _is_total(row: Receivable, texts: tuple[str, ...]) -> bool:
    return not (row.customer or row.invoice) or any(map(_TOTAL.match, texts))


def _tested(row: Receivable, as_of: date, copies: int) -> Receivable:
    if reason := row.reason or next(_faults(row, copies), ""):
        return replace(row, standing=Standing.HELD, reason=reason)
    if row.balance is not None and row.balance <= 0:
        return replace(row, standing=Standing.PAID)
    is_overdue = row.due_date is not None and row.due_date < as_of
    return replace(row, standing=Standing.OVERDUE if is_overdue else Standing.NOT_YET_DUE)


def _faults(row: Receivable, copies: int) -> Iterator[str]:
    if row.balance is None:
        yield "It has no balance."
    elif row.gap:
        right, printed = _sum(row.balance - row.gap, row), _sum(row.balance, row)
        yield f"{_working(row)} is {right}, not {printed}."
    elif row.balance > 0:
        if not row.customer:
            yield "It names no customer."
        if row.due_date is None:
            yield "It has no due date."
        elif row.invoice_date and row.due_date < row.invoice_date:
            yield "It falls due before the date of the invoice."
        if copies > 1:
            yield f"Invoice {row.invoice} is on {copies} rows."


def _working(row: Receivable) -> str:
    terms = {
        "Billed": row.billed,
        "plus charges": row.charges or None,
        "less paid": abs(row.paid or Decimal(0)),
        "less credited": abs(row.credited) if row.credited else None,
    }
    return " ".join(f"{name} {_sum(term, row)}" for name, term in terms.items() if term is not None)


def _sum(amount: Decimal, row: Receivable) -> str:
    return format_money(amount, row.currency)


class _Unreadable(Exception):
    pass


class _RowReader:
    def __init__(self, document: Document, layout: Layout, notes: Notes) -> None:
        self.source, self.layout, self.notes = Source(document, Kind.LEDGER), layout, notes
        self.order = notes.date_order or shared_order([document.text])
        self.decimal_comma = uses_decimal_comma(document.text)
        self.currency = notes.settings.get("currency", "").upper() or main_currency(document.text)
        self.figure_columns = [c for f, c in layout.columns.items() if f in (*SUMS, Field.DUE_DATE)]

    def read(self, cells: Cells, number: int) -> Receivable:
        texts = [cell.of(self.source.text).strip() for cell in cells]
        written = {field: texts[column] for field, column in self.layout.columns.items()}
        remarks = self._apply_notes(written)
        values: dict[str, Any] = {}
        troubles = []
        for field, text in written.items():
            try:
                values[field] = self._value(field, text)
            except _Unreadable as trouble:
                troubles.append(str(trouble))
        values[Field.CURRENCY] = self._currency(written)
        filled = [cell for cell in cells if cell.end > cell.start]
        row = Receivable(
            number=number,
            evidence=self.source.cite(Span(filled[0].start, filled[-1].end)),
            cells=dict(zip(self.layout.headings, texts, strict=True)),
            reason=" ".join(troubles),
            remarks=tuple(remarks),
            **values,
        )
        if Field.BALANCE not in written and row.billed is not None:
            return replace(row, balance=-replace(row, balance=Decimal(0)).gap)
        if not {Field.PAID, Field.CREDITED} & set(written) and row.gap < 0:
            # The sheet does not show payments, so a balance below the amount billed implies them.
            return replace(row, paid=-row.gap)
        return row

    def _apply_notes(self, written: dict[Field, str]) -> list[str]:
        name = note_key(written.get(Field.INVOICE) or written[Field.CUSTOMER])
        remarks = [f"Held on {self.notes.held[name]}"] if name in self.notes.held else []
        for field, was in written.items():
            if (value := self.notes.corrections.get(f"{name} {field}", was)) != was:
                remarks.append(f"The notes change its {field} from {was or 'nothing'} to {value}.")
                written[field] = value
        return remarks

    def _currency(self, written: dict[Field, str]) -> str | None:
        sums = (parse_money(written.get(field, "")) for field in SUMS)
        signed = next((money.currency for money in sums if money and money.currency), None)
        return written.get(Field.CURRENCY, "").upper() or signed or self.currency

    def _value(self, field: Field, text: str) -> str | date | Decimal | None:
        if field not in (*DATES, *SUMS):
            return text
        if text.casefold() in _BLANKS:
            return None
        heading = self.layout.headings[self.layout.columns[field]]
        if field in SUMS:
            if money := parse_money(text, decimal_comma=self.decimal_comma):
                return money.amount
            raise _Unreadable(f"“{text}” under {heading} is not a sum.")
        if _SERIAL.fullmatch(text):
            return _SERIAL_ZERO + timedelta(days=int(text))
        days = dates_in(text, self.order)
        if len(days) != 1 or days[0].value is None:
            raise _Unreadable(f"“{text}” under {heading} is not a date.")
        if days[0].ambiguous:
            cure = "Set dates to day-first or month-first in the notes."
            raise _Unreadable(f"“{text}” under {heading} can be read two ways. {cure}")
        return days[0].value


def total_remarks(sheet: Sheet) -> Iterator[str]:
    """Whether the total row adds up down and across, and which held rows explain a gap."""
    total = sheet.total
    if total is None:
        yield "The sheet has no total row, so a missing row would not be noticed."
        return
    faults = list(_column_faults(sheet, total))
    if total.gap:
        astray = [row for row in sheet.rows if row.gap]
        unexplained = total.gap - sum(row.gap for row in astray)
        names = ", ".join(row.name for row in astray)
        cause = (
            f"{_sum(abs(unexplained), total)} of that is not explained by any one row."
            if unexplained
            else f"All of that comes from what is held: {names}."
        )
        faults.append(f"The total row is out by {_sum(abs(total.gap), total)} across. {cause}")
    yield from faults or ["The total row adds up, down and across."]


def _column_faults(sheet: Sheet, total: Receivable) -> Iterator[str]:
    for field in (field for field in SUMS if field in sheet.layout.columns):
        printed = getattr(total, field)
        added: Decimal = sum((getattr(row, field) or Decimal(0) for row in sheet.rows), Decimal(0))
        if printed is not None and printed != added:
            yield f"Total {field}: the rows give {_sum(added, total)}, not {_sum(printed, total)}."
