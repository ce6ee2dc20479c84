"""Invoices and credit notes, read from what is on the page."""

from dataclasses import replace

from reviewapp.facts.invoices.corrections import corrected
from reviewapp.facts.invoices.model import Invoice, Line, Stated
from reviewapp.facts.invoices.reading import read_invoices
from reviewapp.facts.mentions import DateOrder
from reviewapp.facts.sources import Kind, Source

__all__ = ["Invoice", "Line", "Stated", "invoices_in"]


def invoices_in(source: Source, order: DateOrder | None = None) -> tuple[Invoice, ...]:
    """With the user's corrections applied. `order` is the matter's order of day and month."""
    if source.kind not in (Kind.INVOICE, Kind.CREDIT_NOTE):
        return ()
    if (Invoice, order) not in source.memo:
        found = read_invoices(source.document, order)
        if len(found) == 1:  # The user may have said which it is.
            found = [replace(found[0], is_credit_note=source.kind is Kind.CREDIT_NOTE)]
        source.memo[Invoice, order] = tuple(
            corrected(invoice, position, source.corrections)
            for position, invoice in enumerate(found)
        )
    invoices: tuple[Invoice, ...] = source.memo[Invoice, order]
    return invoices
