"""Puts the parts of an invoice together, and parts one invoice from the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from reviewapp.documents.model import Document, Span
from reviewapp.facts.invoices import identity
from reviewapp.facts.invoices.dating import dates_of
from reviewapp.facts.invoices.lines import Heading, heading_of, lines_in
from reviewapp.facts.invoices.model import Invoice, Line, Stated
from reviewapp.facts.invoices.names import names_of
from reviewapp.facts.invoices.sum_labels import Meaning
from reviewapp.facts.invoices.sums import Sum, labelled_sums
from reviewapp.facts.invoices.totals import (
    ADJUSTMENTS,
    having,
    signed,
    subtotal_of,
    tax_of,
    total_of,
)
from reviewapp.facts.layout import printed_rows
from reviewapp.facts.mentions import DateOrder, main_currency, reference_key
from reviewapp.facts.mentions.date_order import proven_order
from reviewapp.facts.sheet import Sheet

_PAID_IN_FULL = re.compile(
    r"(?:^|(?<=\t))(?:status\W+)?(?:paid in full|paid(?= by | on |\W*$))(?![^\n]*\d[.,]\d\d\b)",
    re.IGNORECASE | re.MULTILINE,
)


def read_invoices(document: Document, order: DateOrder | None) -> list[Invoice]:
    rows = printed_rows(document)
    order = proven_order(document.text) or order
    return [_invoice(sheet, document.text, order) for sheet in _parts(Sheet(rows))] if rows else []


def _parts(whole: Sheet) -> Iterator[Sheet]:
    """A new number begins a new invoice, once the last has had its total."""
    start, seen = 0, set[str]()
    for row, number in identity.headed_numbers(whole):
        key = reference_key(number.value)
        if seen and key not in seen:
            cut = _top_of_page(whole, row)
            before, after = Sheet(whole.rows[start:cut]), Sheet(whole.rows[cut : cut + 200])
            if cut > start and total_of(labelled_sums(before)) and total_of(labelled_sums(after)):
                yield before
                start, seen = cut, set()
        seen.add(key)
    yield Sheet(whole.rows[start:])


def _top_of_page(sheet: Sheet, row: int) -> int:
    page = sheet.rows[row].page
    return row if page is None else [each.page for each in sheet.rows].index(page)


def _invoice(sheet: Sheet, text: str, order: DateOrder | None) -> Invoice:
    heading = heading_of(sheet)
    rows = range(heading.row + 1 if heading else 0, len(sheet.rows))
    charges = dict(lines_in(sheet, rows, heading))
    # "Delivery, 2 at 15.00" is a line, whatever its description.
    sums = [each for each in labelled_sums(sheet) if not _is_line(each, charges)]
    total = total_of(sums)
    subtotal = subtotal_of(sums, total)
    lines = _lines(charges, sums, subtotal or total, heading)
    first_line = heading.row + 1 if heading else min(lines, default=len(sheet.rows))
    credit_note = identity.is_credit_note(sheet)
    number = identity.number_of(sheet, credit_note=credit_note)
    issued, due_date = dates_of(sheet, first_line, number, order)
    seller, buyer = names_of(Sheet(sheet.rows[: heading.row if heading else first_line]))
    amount = total.amount if total else _sole_amount(lines)
    percents = {tax.percent for tax in having(sums, Meaning.TAX, Meaning.TAX_TOTAL)} - {None}
    invoice = Invoice(
        span=sheet.span,
        is_credit_note=credit_note,
        number=number,
        date=issued,
        due_date=due_date,
        seller=seller,
        buyer=buyer,
        currency=_currency(sheet, total),
        lines=tuple(lines.values()),
        subtotal=subtotal.amount if subtotal else None,
        adjustments=tuple(_adjustments(sums, subtotal, total)),
        tax=tax_of(sums),
        tax_percent=percents.pop() if len(percents) == 1 else None,
        total=amount,
        paid=None if credit_note else _paid(sums) or _paid_in_full(text, sheet.span, amount),
        due=next((each.amount for each in reversed(having(sums, Meaning.DUE))), None),
        credits=identity.credited_number(sheet, number) if credit_note else None,
        replaces=identity.replaced_number(sheet, number),
    )
    if not heading and not invoice.balances:
        invoice = replace(invoice, lines=())  # Nothing shows that these rows are the charges.
    return invoice.negated() if credit_note and amount and amount.value < 0 else invoice


def _is_line(found: Sum, charges: dict[int, Line]) -> bool:
    line = charges.get(found.row)
    if found.meaning in (Meaning.GROSS, Meaning.TOTAL, Meaning.NET) or not line:
        return False
    return bool(line.quantity and line.unit_price) and line.amount == found.amount


def _lines(
    charges: dict[int, Line], sums: Sequence[Sum], end: Sum | None, heading: Heading | None
) -> dict[int, Line]:
    """The charges above the subtotal, less the rows that are sums of others."""
    beside = [each for each in sums if not each.under_heading]
    if end and not end.under_heading and not any(row < end.row for row in charges):
        end = next((each for each in reversed(beside) if each.value == end.value), end)
    last = end.row if end and not end.under_heading else max(charges, default=0) + 1
    meanings = {each.row: each for each in beside}
    lines = {}
    for row, line in charges.items():
        found = meanings.get(row)
        if row < last and not found:
            lines[row] = line
        elif row < last and found and found.meaning in ADJUSTMENTS and (heading or lines):
            lines[row] = replace(line, amount=replace(line.amount, value=signed(found)))
    return lines


def _adjustments(sums: Sequence[Sum], subtotal: Sum | None, total: Sum | None) -> Iterator[Line]:
    for each in having(sums, *ADJUSTMENTS):
        if subtotal and total and subtotal.row < each.row < total.row:
            yield Line(each.span, each.label, replace(each.amount, value=signed(each)))


def _sole_amount(lines: dict[int, Line]) -> Stated[Decimal] | None:
    """With one charge and no total, that charge is the total."""
    return next(iter(lines.values())).amount if len(lines) == 1 else None


def _currency(sheet: Sheet, total: Sum | None) -> str | None:
    beside_total = main_currency(sheet.rows[total.row].text) if total else None
    overall = main_currency(sheet.text)
    return overall if beside_total in (None, "USD") else beside_total


def _paid(sums: Sequence[Sum]) -> Stated[Decimal] | None:
    payments = having(sums, Meaning.PAID)
    if not payments:
        return None
    spans = sorted(each.amount.span for each in payments)
    paid = sum((abs(each.value) for each in payments), Decimal(0))
    return Stated(paid, Span(spans[0].start, spans[-1].end))


def _paid_in_full(text: str, span: Span, total: Stated[Decimal] | None) -> Stated[Decimal] | None:
    stamp = _PAID_IN_FULL.search(text, *span)
    return Stated(total.value, Span(*stamp.span())) if stamp and total else None
