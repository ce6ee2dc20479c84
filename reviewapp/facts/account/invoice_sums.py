"""An invoice's own arithmetic: its lines, subtotal, tax, total and what is left to pay."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.index import figure_at, figures_in
from reviewapp.facts.account.working import (
    PERCENT_OF,
    TIMES,
    Reckoning,
    Working,
    agrees,
    reckoning,
    signed_sum,
)
from reviewapp.facts.invoices import Invoice, Line, Stated
from reviewapp.facts.mentions import within
from reviewapp.facts.sources import Source

WIDEST_SLIP = Decimal("0.4")
MOST_LINES_REREAD = 10
PRICED_PER = (1, 12, 100, 1000)  # A price may be for a dozen, a hundred or a thousand.


def stated_figure(source: Source, stated: Stated[Decimal]) -> Figure:
    """The figure that a sum was read from, or that a person put in its place."""
    found = figure_at(source, stated.span)
    if found and found.value == abs(stated.value) and found.measure is Measure.MONEY:
        return found
    figure = Figure(
        source=source,
        span=stated.span,
        passage=found.passage if found else stated.span,
        measure=Measure.MONEY,
        value=abs(stated.value),
    )
    remembered: Figure = source.memo.setdefault((Figure, stated), figure)
    return remembered


def invoice_reckonings(source: Source, invoice: Invoice) -> Iterator[Reckoning]:
    """Those that fail are left out wherever a misreading could be the cause."""
    printed = within(figures_in(source), invoice.span)
    for found in (*_extensions(source, invoice), *_tax(source, invoice), *_sums(source, invoice)):
        if found.holds or not _may_be_misread(found, printed):
            yield found


def _extensions(source: Source, invoice: Invoice) -> Iterator[Reckoning]:
    for line in invoice.lines:
        if not line.quantity or not line.unit_price:
            continue
        amount = stated_figure(source, line.amount)
        on_row = [each for each in within(figures_in(source), line.span) if each is not amount]
        factors = [
            next((each for each in on_row if each.value == abs(value)), None)
            for value in (line.quantity, line.unit_price)
        ]
        if not factors[0] or not factors[1]:
            continue
        found = reckoning(amount, Working(TIMES, (factors[0], factors[1])))
        # Any other figure on the row may be a discount or a further factor.
        is_plain = all(each in factors or each.column is None for each in on_row)
        is_scaled = any(agrees(found.working.value() / per, amount) for per in PRICED_PER)
        if found.holds or (is_plain and not is_scaled and "%" not in amount.sentence):
            yield found


def _tax(source: Source, invoice: Invoice) -> Iterator[Reckoning]:
    if not (invoice.tax and invoice.tax_percent and invoice.subtotal):
        return
    tax, subtotal = stated_figure(source, invoice.tax), stated_figure(source, invoice.subtotal)
    rate = replace(tax, measure=Measure.PERCENT, value=invoice.tax_percent, currency=None)
    found = reckoning(tax, Working(PERCENT_OF, (subtotal, rate)))
    if found.holds or not any(
        abs(base * rate.value / 100 - tax.value) <= Decimal("0.05") for base in _bases(invoice)
    ):
        yield found


def _bases(invoice: Invoice) -> Iterator[Decimal]:
    """What else tax may have been charged on: some of the lines, or a price that includes it."""
    amounts = [line.amount.value for line in (*invoice.lines, *invoice.adjustments)]
    sizes = range(len(amounts)) if len(amounts) <= MOST_LINES_REREAD else range(3)
    whole = sum(amounts, Decimal())
    yield whole * 100 / (100 + (invoice.tax_percent or 0))
    for size in sizes:
        yield from (whole - sum(exempt) for exempt in combinations(amounts, size))


def _sums(source: Source, invoice: Invoice) -> Iterator[Reckoning]:
    def terms(lines: Sequence[Line]) -> list[tuple[int, Figure]]:
        return [(1 if n.amount.value >= 0 else -1, stated_figure(source, n.amount)) for n in lines]

    before_tax = terms(invoice.lines)
    if invoice.subtotal:
        subtotal = stated_figure(source, invoice.subtotal)
        if before_tax:
            yield reckoning(subtotal, signed_sum(before_tax))
        before_tax = [(1, subtotal)]
    if not invoice.total:
        return
    total = stated_figure(source, invoice.total)
    if before_tax:
        tax = [(1, stated_figure(source, invoice.tax))] if invoice.tax else []
        yield reckoning(total, signed_sum([*before_tax, *terms(invoice.adjustments), *tax]))
    if invoice.due and invoice.paid and invoice.due.span != invoice.total.span:
        paid, due = stated_figure(source, invoice.paid), stated_figure(source, invoice.due)
        yield reckoning(due, signed_sum([(1, total), (-1, paid)]))


def _may_be_misread(found: Reckoning, printed: Sequence[Figure]) -> bool:
    result, operands = found.result, found.working.operands
    gap = abs(found.expected - result.value)
    is_rounding = gap <= result.precision * len(operands)
    if result in operands or is_rounding or gap > result.value * WIDEST_SLIP:
        return True
    sums = [each for each in printed if each.measure is Measure.MONEY]
    return bool(found.working.formula.signs) and _is_on_the_page(gap, found, sums)


def _is_on_the_page(gap: Decimal, found: Reckoning, sums: Sequence[Figure]) -> bool:
    """A line missed, doubled or given the wrong sign leaves a gap that is printed somewhere.

    So do lines that add up to some other printed sum, as prices with tax in them do.
    """
    operands = found.working.operands
    unused = [each.value for each in sums if each not in (found.result, *operands)]
    pairs = combinations(unused[-2 * MOST_LINES_REREAD :], 2)
    other_totals = {found.expected, *(found.expected - each.value for each in operands)}
    return (
        any(gap in (each.value, 2 * each.value) for each in sums)
        or any(gap in (first + second, abs(first - second)) for first, second in pairs)
        or (len(operands) > 2 and any(v in other_totals for v in unused if v > found.result.value))
    )
