"""A document's own arithmetic."""

from reviewapp.facts.account.column_totals import column_reckonings
from reviewapp.facts.account.grids import grids_in
from reviewapp.facts.account.invoice_sums import invoice_reckonings
from reviewapp.facts.account.row_sums import row_reckonings
from reviewapp.facts.account.working import Reckoning
from reviewapp.facts.invoices import Invoice, invoices_in
from reviewapp.facts.mentions import matter_order
from reviewapp.facts.sources import CaseFile, Source


def reckonings_in(source: Source, case: CaseFile | None = None) -> tuple[Reckoning, ...]:
    """Each figure that is presented as a result, right or wrong, after those that it rests on.

    The case file changes no answer; it saves reading the invoices a second time.
    """
    if Reckoning not in source.memo:
        source.memo[Reckoning] = _reckonings(source, _invoices(source, case))
    found: tuple[Reckoning, ...] = source.memo[Reckoning]
    return found


def _reckonings(source: Source, invoices: tuple[Invoice, ...]) -> tuple[Reckoning, ...]:
    found = [each for invoice in invoices for each in invoice_reckonings(source, invoice)]
    # With neither a number nor lines, it is a report that only looks like an invoice.
    if not found and not any(invoice.number or invoice.lines for invoice in invoices):
        found = [
            each
            for grid in grids_in(source)
            for each in (*row_reckonings(grid), *column_reckonings(grid))
        ]
    doubtful = source.document.doubtful
    return tuple(
        each
        for each in found
        if each.holds or not any(span.overlaps(each.span) for span in doubtful)
    )


def meets_printed_totals(source: Source, case: CaseFile | None = None) -> bool:
    """Whether the source prints a total, and everything read from it adds up."""
    found = reckonings_in(source, case)
    has_total = any(each.working.formula.signs for each in found)
    invoices_balance = all(invoice.balances for invoice in _invoices(source, case))
    return has_total and invoices_balance and all(each.holds for each in found)


def _invoices(source: Source, case: CaseFile | None) -> tuple[Invoice, ...]:
    return invoices_in(source, matter_order(case) if case else None)
