"""A person's corrections to what was read from an invoice."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from reviewapp.documents.model import Span
from reviewapp.facts.invoices.model import Invoice, Stated
from reviewapp.facts.mentions import dates_in, parse_amount
from reviewapp.facts.mentions.currencies import currency_named
from reviewapp.facts.sources import Correction


class Field(NamedTuple):
    title: str
    parse: Callable[[str], object | None]
    advice: str = "Enter it as the document gives it."


def _words(typed: str) -> str | None:
    return typed.strip() or None


def _sum(typed: str) -> Decimal | None:
    return parse_amount(typed)


def _date(typed: str) -> date | None:
    found = dates_in(typed)
    return found[0].value if len(found) == 1 and not found[0].ambiguous else None


def _currency(typed: str) -> str | None:
    return currency_named(typed.strip().upper())


_DATE = "Enter a date such as 2026-03-31 or 31 March 2026."
_SUM = "Enter an amount such as 1250.00."

FIELDS = {
    "number": Field("Number", _words),
    "date": Field("Date", _date, _DATE),
    "due_date": Field("Due date", _date, _DATE),
    "seller": Field("From", _words),
    "buyer": Field("To", _words),
    "currency": Field("Currency", _currency, "Enter a code such as USD, GBP or EUR."),
    "subtotal": Field("Subtotal", _sum, _SUM),
    "tax": Field("Tax", _sum, _SUM),
    "total": Field("Total", _sum, _SUM),
    "paid": Field("Paid", _sum, _SUM),
    "due": Field("Amount due", _sum, _SUM),
    "credits": Field("Credits invoice", _words),
    "replaces": Field("Replaces invoice", _words),
}


def field_name(position: int, attribute: str) -> str:
    """`invoice.total` for a file's first invoice, and `invoice.2.total` for its second."""
    return f"invoice.{position + 1}.{attribute}" if position else f"invoice.{attribute}"


def corrected(invoice: Invoice, position: int, corrections: Iterable[Correction]) -> Invoice:
    """Of two corrections to one field, the later holds."""
    attributes = {field_name(position, attribute): attribute for attribute in FIELDS}
    changes: dict[str, Any] = {}
    for correction in corrections:
        attribute = attributes.get(correction.field)
        if not attribute or (value := FIELDS[attribute].parse(correction.value)) is None:
            continue
        read = getattr(invoice, attribute)
        span = (
            read.span if isinstance(read, Stated) else Span(invoice.span.start, invoice.span.start)
        )
        changes[attribute] = (
            value if attribute == "currency" else Stated(value, span, correction.author)
        )
    return replace(invoice, **changes)
