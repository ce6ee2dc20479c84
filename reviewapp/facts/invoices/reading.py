"""Puts the parts of an invoice together, and parts one invoice from the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate

from reviewapp.documents.model import Document, Span
from reviewapp.facts.invoices import identity
from reviewapp.facts.invoices.dating import dates_of
from reviewapp.facts.invoices.labels import REQUEST
from reviewapp.facts.invoices.lines import Heading, heading_of, lines_in
from reviewapp.facts.invoices.mending import mended
from reviewapp.facts.invoices.model import Invoice, Line, Stated
from reviewapp.facts.invoices.names import names_of
from reviewapp.facts.invoices.sum_labels import Meaning
from reviewapp.facts.invoices.sums import Sum, labelled_sums
from reviewapp.facts.invoices.totals import (
    ADJUSTMENTS,
    TAXES,
    added_up,
    having,
    signed,
    subtotal_of,
    taxes_of,
    total_of,
)
from reviewapp.facts.layout import printed_rows
from reviewapp.facts.mentions import DateOrder, main_currency, money_in, reference_key
from reviewapp.facts.mentions.date_order import proven_order
from reviewapp.facts.sheet import Sheet

_PAID_IN_FULL = re.compile(
    r"(?:^|(?<=\t))(?:status\W+)?(?:paid in full|paid(?= by | on |\W*$))(?![^\n]*\d[.,]\d\d\b)",
    re.IGNORECASE | re.MULTILINE,
)


def read_invoices(document: Document, order: DateOrder | None) -> list[Invoice]:
    rows = printed_rows(document)
    order = proven_order(document.text) or order
    return (
        [_invoice(sheet, document.text, order) for sheet in _parts(mended(Sheet(rows)))]
        if rows
        else []
    )


def _parts(whole: Sheet) -> Iterator[Sheet]:
    """A new number begins a new invoice, once the last has had its total."""
    start, last_headed, seen = 0, 0, set[str]()
    for row, number in identity.headed_numbers(whole):
        key = reference_key(number.value)
        if seen and key not in seen:
            top = _top_of_page(whole, row)
            cut = top if top > last_headed else row  # Several may share one page.
            before, after = Sheet(whole.rows[start:cut]), Sheet(whole.rows[cut : cut + 200])
            if cut > start and total_of(labelled_sums(before)) and total_of(labelled_sums(after)):
                yield before
                start, seen = cut, set()
        seen.add(key)
        last_headed = row
    yield Sheet(whole.rows[start:])


def _top_of_page(sheet: Sheet, row: int) -> int:
    page = sheet.rows[row].page
    return row if page is None else [each.page for each in sheet.rows].index(page)


def _invoice(sheet: Sheet, text: str, order: DateOrder | None) -> Invoice:
    heading = heading_of(sheet)
    rows = range(heading.row + 1 if heading else 0, len(sheet.rows))
    charges = dict(lines_in(sheet, rows, heading))
    first_line = heading.row + 1 if heading else min(charges, default=len(sheet.rows))
    credit_note = identity.is_credit_note(sheet)
    number = identity.number_of(sheet, credit_note=credit_note)
    issued, due_date = dates_of(sheet, first_line, number, order)
    seller, buyer = names_of(Sheet(sheet.rows[: heading.row if heading else first_line]))
    invoice = replace(
        _figures(sheet, heading, charges),
        is_credit_note=credit_note,
        number=number,
        date=issued,
        due_date=due_date,
        seller=seller,
        buyer=buyer,
        replaces=identity.replaced_number(sheet, number),
    )
    if not credit_note:
        return replace(invoice, paid=invoice.paid or _paid_in_full(text, sheet.span, invoice.total))
    invoice = replace(invoice, paid=None, credits=identity.credited_number(sheet, number))
    return invoice.negated() if invoice.total and invoice.total.value < 0 else invoice


def _figures(sheet: Sheet, heading: Heading | None, charges: dict[int, Line]) -> Invoice:
    # "Delivery, 2 at 15.00" is a line, whatever its description.
    sums = [each for each in labelled_sums(sheet) if not _is_line(each, charges)]
    total = total_of(sums)
    subtotal = subtotal_of(sums, total)
    lines = _up_to(subtotal, tuple(_lines(charges, sums, subtotal or total, heading)))
    adjustments = tuple(_adjustments(sums, subtotal, total))
    adjusted = sum(each.amount.value for each in adjustments)
    taxes = taxes_of(sums, total.value - subtotal.value - adjusted if total and subtotal else None)
    percents = {tax.percent for tax in having(sums, *TAXES)} - {None}
    paid = added_up(
        [replace(each, amount=_unsigned(each.amount)) for each in having(sums, Meaning.PAID)]
    )
    invoice = Invoice(
        span=sheet.span,
        currency=_currency(sheet, total),
        lines=lines,
        subtotal=subtotal.amount if subtotal else None,
        adjustments=adjustments,
        tax=added_up(taxes),
        tax_percent=percents.pop() if len(percents) == 1 else None,
        total=total.amount if total else _sole_amount(sheet, sums, lines if heading else ()),
        paid=paid,
        due=next((each.amount for each in reversed(having(sums, Meaning.DUE))), None),
    )
    # With no heading and no sum to meet, nothing shows that these rows are the charges.
    return invoice if heading or invoice.balances else replace(invoice, lines=())


def _is_line(found: Sum, charges: dict[int, Line]) -> bool:
    line = charges.get(found.row)
    if found.meaning in (Meaning.GROSS, Meaning.TOTAL, Meaning.NET) or not line:
        return False
    return bool(line.quantity and line.unit_price) and line.amount == found.amount


def _lines(
    charges: dict[int, Line], sums: Sequence[Sum], end: Sum | None, heading: Heading | None
) -> Iterator[Line]:
    """The charges above the subtotal, less the rows that are sums of others."""
    beside = {each.row: each for each in sums if not each.under_heading}
    if end and not any(row < end.row for row in charges):
        # The total is at the head of the page too.
        end = next((each for each in reversed(beside.values()) if each.value == end.value), None)
    for row, line in charges.items():
        found = beside.get(row)
        if end and row >= end.row and not (end.under_heading and row == end.row + 1):
            return
        if not found:
            yield line
        elif found.meaning in ADJUSTMENTS and found.value and heading:
            yield replace(line, amount=replace(line.amount, value=signed(found)))


def _up_to(subtotal: Sum | None, lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Rows after those that make the subtotal belong to some summary."""
    running = list(accumulate(line.amount.value for line in lines))
    if subtotal and subtotal.value in running[:-1] and running[-1] != subtotal.value:
        count = running.index(subtotal.value) + 1
        if not any(line.unit_price for line in lines[count:]):
            return lines[:count]
    return lines


def _adjustments(sums: Sequence[Sum], subtotal: Sum | None, total: Sum | None) -> Iterator[Line]:
    for each in having(sums, *ADJUSTMENTS):
        if subtotal and total and subtotal.row < each.row < total.row:
            yield Line(each.span, each.label, replace(each.amount, value=signed(each)))


def _sole_amount(
    sheet: Sheet, labelled: Sequence[Sum], lines: Sequence[Line]
) -> Stated[Decimal] | None:
    """Where nothing is called a total: the one charge, the sum asked for, or the only sum."""
    if any(each.value for each in having(labelled, Meaning.NET, *TAXES, *ADJUSTMENTS)):
        return None
    if len(lines) == 1:
        return lines[0].amount
    if not having(labelled, Meaning.PAID, Meaning.EARLIER) and (asked := _sum_asked_for(sheet)):
        return asked
    sums = {
        money.amount: money.span.shifted(cell.span.start)
        for row in sheet.rows
        for cell in row.cells
        for money in money_in(cell.text)
    }
    return Stated(*sums.popitem()) if len(sums) == 1 and not labelled else None


def _sum_asked_for(sheet: Sheet) -> Stated[Decimal] | None:
    for cell in (found.rest for found in sheet.labelled(REQUEST) if found.rest):
        if len(sums := money_in(cell.text)) == 1:
            return Stated(sums[0].amount, sums[0].span.shifted(cell.span.start))
    return None


def _currency(sheet: Sheet, total: Sum | None) -> str | None:
    beside_total = main_currency(sheet.rows[total.row].text) if total else None
    overall = main_currency(sheet.text)
    return overall if beside_total in (None, "USD") else beside_total


def _unsigned(amount: Stated[Decimal]) -> Stated[Decimal]:
    return replace(amount, value=abs(amount.value))


def _paid_in_full(text: str, span: Span, total: Stated[Decimal] | None) -> Stated[Decimal] | None:
    stamp = _PAID_IN_FULL.search(text, *span)
    return Stated(total.value, Span(*stamp.span())) if stamp and total else None
