"""Which of an invoice's sums is its total: by their labels, and then by arithmetic."""

from collections.abc import Sequence
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.invoices.sum_labels import Meaning
from reviewapp.facts.invoices.sums import Sum

ROUNDING = Decimal("0.02")
ADJUSTMENTS = (Meaning.DISCOUNT, Meaning.CHARGE)
_TRUST = {Meaning.GROSS: 4, Meaning.TOTAL: 3, Meaning.DUE: 2, Meaning.PART_TOTAL: 1}


def having(sums: Sequence[Sum], *meanings: Meaning) -> list[Sum]:
    """Those beside their labels or, failing any, those under them."""
    found = [each for each in sums if each.meaning in meanings]
    return [each for each in found if not each.under_heading] or found


def signed(adjustment: Sum) -> Decimal:
    return -abs(adjustment.value) if adjustment.meaning is Meaning.DISCOUNT else adjustment.value


def total_of(sums: Sequence[Sum]) -> Sum | None:
    """The printed total, even where it is wrong: arithmetic only chooses among printed sums."""
    candidates = [each for each in sums if each.meaning in _TRUST]
    finals = [
        each
        for each in candidates
        if not any(_leads_to(each, later, sums) for later in candidates)
        and not _is_part_of_account(each, sums)
    ]
    if not finals:
        return _untaxed_subtotal(sums)
    nets = having(sums, Meaning.NET)
    return max(
        finals,
        key=lambda each: (
            not each.under_heading,
            each.meaning is not Meaning.PART_TOTAL or _is_sum_of(each, finals),
            _TRUST[each.meaning] + 2 * any(_leads_to(net, each, sums) for net in nets),
            abs(each.value),
            each.row,
        ),
    )


def subtotal_of(sums: Sequence[Sum], total: Sum | None) -> Sum | None:
    """The first sum that leads to the total, or else the last that is called a subtotal."""
    earlier = [each for each in sums if each is not total and (not total or each.row <= total.row)]
    candidates = having(earlier, Meaning.NET, *_TRUST)
    leading = (each for each in candidates if total and _leads_to(each, total, sums))
    return next(leading, None) or next(reversed(having(earlier, Meaning.NET)), None)


def tax_of(sums: Sequence[Sum]) -> Stated[Decimal] | None:
    if totals := having(sums, Meaning.TAX_TOTAL):
        return totals[-1].amount
    # A summary may repeat a tax that the totals have already given.
    taxes = list({(tax.value, tax.label): tax for tax in having(sums, Meaning.TAX)}.values())
    if not taxes:
        return None
    spans = sorted(tax.amount.span for tax in taxes)
    return Stated(
        sum((tax.value for tax in taxes), Decimal(0)), Span(spans[0].start, spans[-1].end)
    )


def _leads_to(start: Sum, end: Sum, sums: Sequence[Sum]) -> bool:
    """Whether taxes, charges and discounts turn one sum into a different, later one."""
    if start.row > end.row or start.value == end.value:
        return False
    between = [each for each in sums if start.row <= each.row <= end.row]
    adjustments = sum(map(signed, having(between, *ADJUSTMENTS)))
    taxes = {tax.value if tax else 0 for tax in (tax_of(between), tax_of(sums))}
    return any(abs(start.value + adjustments + tax - end.value) <= ROUNDING for tax in taxes)


def _is_part_of_account(candidate: Sum, sums: Sequence[Sum]) -> bool:
    """Whether a sum due is an instalment, or takes in payments or older invoices."""
    if candidate.meaning is not Meaning.DUE:
        return False
    if candidate.percent is not None:
        return True
    others = [each for each in having(sums, Meaning.PAID, Meaning.EARLIER) if each.value]
    first_due = having(sums, Meaning.DUE)[0]
    precedes_them = candidate is first_due and any(
        each.meaning is Meaning.DUE and each.value != candidate.value for each in sums
    )
    return not candidate.value or (
        bool(others) and not (precedes_them and all(candidate.row < each.row for each in others))
    )


def _is_sum_of(candidate: Sum, sums: Sequence[Sum]) -> bool:
    parts = [each.value for each in sums if each.row < candidate.row]
    return len(parts) > 1 and sum(parts) == candidate.value


def _untaxed_subtotal(sums: Sequence[Sum]) -> Sum | None:
    if any(each.value for each in having(sums, Meaning.TAX, Meaning.TAX_TOTAL, *ADJUSTMENTS)):
        return None
    return next(reversed(having(sums, Meaning.NET)), None)
