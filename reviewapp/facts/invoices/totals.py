"""Which of an invoice's sums is its total: by their labels, and then by arithmetic."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from reviewapp.documents.model import Span
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.invoices.sum_labels import Meaning
from reviewapp.facts.invoices.sums import Sum

ROUNDING = Decimal("0.02")
MOST_SUMS_COMPARED = 40  # The last ones. A long bill has a total for every section.
MOST_TAXES = 4
ADJUSTMENTS = (Meaning.DISCOUNT, Meaning.CHARGE)
TAXES = (Meaning.TAX, Meaning.TAX_TOTAL)
_TRUST = {Meaning.GROSS: 4, Meaning.TOTAL: 3, Meaning.DUE: 2, Meaning.PART_TOTAL: 1}


def having(sums: Sequence[Sum], *meanings: Meaning) -> list[Sum]:
    """Those beside their labels or, failing any, those under them."""
    found = [each for each in sums if each.meaning in meanings]
    return [each for each in found if not each.under_heading] or found


def signed(adjustment: Sum) -> Decimal:
    return -abs(adjustment.value) if adjustment.meaning is Meaning.DISCOUNT else adjustment.value


def added_up(sums: Sequence[Sum]) -> Stated[Decimal] | None:
    if not sums:
        return None
    spans = sorted(each.amount.span for each in sums)
    return Stated(
        sum((each.value for each in sums), Decimal(0)), Span(spans[0].start, spans[-1].end)
    )


def total_of(sums: Sequence[Sum]) -> Sum | None:
    """The printed total, even where it is wrong: arithmetic only chooses among printed sums."""
    sums = sums[-MOST_SUMS_COMPARED:]
    nets = [each for each in sums if each.meaning is Meaning.NET]
    # Some call the sum after tax "net", and some only say that it has been paid.
    reached = [each for each in sums if any(_leads_to(net, each, sums) for net in nets)]
    taxed = [
        each for each in reached if any(_leads_to(net, each, sums, taxed=True) for net in nets)
    ]
    candidates = [
        each
        for each in sums
        if each.meaning in _TRUST or (each in taxed and each.meaning in (Meaning.NET, Meaning.PAID))
    ]
    finals = [
        each
        for each in candidates
        if not any(_leads_to(each, later, sums) for later in candidates)
        and (each in taxed or not _is_part_of_account(each, sums))
    ]
    return max(
        finals,
        key=lambda each: (
            not each.under_heading or each in taxed,
            each.meaning is not Meaning.PART_TOTAL or each in reached or _is_sum_of(each, finals),
            each.is_surely_money,
            _TRUST.get(each.meaning, 0) + 2 * (each in reached) + (each in taxed),
            abs(each.value),
            each.row,
        ),
        default=_untaxed_subtotal(sums),
    )


def subtotal_of(sums: Sequence[Sum], total: Sum | None) -> Sum | None:
    """The first sum that leads to the total, or else the last that is called a subtotal."""
    sums = sums[-MOST_SUMS_COMPARED:]
    earlier = [each for each in sums if each is not total and (not total or each.row <= total.row)]
    candidates = [each for each in earlier if each.meaning in (Meaning.NET, *_TRUST)]
    leading = (each for each in candidates if total and _leads_to(each, total, sums))
    return next(leading, None) or next(reversed(having(earlier, Meaning.NET)), None)


def taxes_of(sums: Sequence[Sum], expected: Decimal | None = None) -> Sequence[Sum]:
    """The taxes, each once, though a summary may give them again. `expected` helps to choose."""
    taxes = [each for each in sums if each.meaning in TAXES]
    for count in range(1, MOST_TAXES + 1 if expected else 0):
        for some in combinations(taxes[-2 * MOST_TAXES :], count):
            if sum(tax.value for tax in some) == expected:
                return some
    distinct = {(tax.value, tax.label): tax for tax in having(sums, Meaning.TAX)}
    return having(sums, Meaning.TAX_TOTAL)[-1:] or list(distinct.values())


def _leads_to(start: Sum, end: Sum, sums: Sequence[Sum], *, taxed: bool = False) -> bool:
    """Whether taxes, charges and discounts turn one sum into a different, later one."""
    if start.row > end.row or start.value == end.value or end.meaning in (*TAXES, *ADJUSTMENTS):
        return False
    between = [each for each in sums if start.row <= each.row <= end.row]
    rest = end.value - start.value - sum(map(signed, having(between, *ADJUSTMENTS)))
    taxes = {sum(tax.value for tax in taxes_of(some, rest)) for some in (between, sums)}
    return any(abs(rest - tax) <= ROUNDING for tax in taxes if tax or not taxed)


def _is_part_of_account(candidate: Sum, sums: Sequence[Sum]) -> bool:
    """Whether a sum due is an instalment, or takes in payments or older invoices."""
    if candidate.meaning is not Meaning.DUE:
        return False
    if candidate.percent is not None or not candidate.value:
        return True
    others = [each for each in having(sums, Meaning.PAID, Meaning.EARLIER) if each.value]
    later_dues = (each for each in having(sums, Meaning.DUE) if each.row > candidate.row)
    comes_first = all(candidate.row < each.row for each in others) and any(
        each.value != candidate.value for each in later_dues
    )
    return bool(others) and not comes_first


def _is_sum_of(candidate: Sum, sums: Sequence[Sum]) -> bool:
    parts = [each.value for each in sums if each.row < candidate.row]
    return len(parts) > 1 and sum(parts) == candidate.value


def _untaxed_subtotal(sums: Sequence[Sum]) -> Sum | None:
    if any(each.value for each in having(sums, *TAXES, *ADJUSTMENTS)):
        return None
    return next(reversed(having(sums, Meaning.NET)), None)
