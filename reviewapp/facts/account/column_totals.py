"""The arithmetic down a table's columns: subtotals, percentages and totals.

Each total takes up the rows that it adds and stands in their place, so that a later total sees
subtotals and not their parts. A total is faulted only if no reading of the rows above gives it.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, chain, product

from reviewapp.facts.account.columns import Column
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.grids import Grid, Row
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.vocabulary import cue, stems
from reviewapp.facts.account.working import (
    PERCENT_OF,
    Reckoning,
    Working,
    agrees,
    reckoning,
    signed_sum,
)
from reviewapp.facts.mentions import within

MOST_ROWS_REREAD = 6  # Each may be added, taken away or left out: 3 ** 6 readings.
WIDEST_SLIP = Decimal("0.4")  # A total further than this from every reading totals something else.

_TOTAL = cue(
    r"^(?:\w+ ){0,2}(?:sub-?)?totals?|^(?:net|balance|amount|sum) (?:\w+ ){0,2}"
    r"(?:due|owing|owed|payable|outstanding|claimed|demanded|refundable)|^(?:now )?due"
    r"|^(?:closing|ending|outstanding|new) balance|^balance$|^refund due|^(?:full )?year$"
)
_TAKEN_AWAY = cue(
    r"^(?:less|minus|deduct\w*)|^(?:\w+ )?(?:payments?|paid|credits?|discounts?|received|rebates?)"
)
_MAY_BE_CLAIMED = cue(r"^(?!less|minus|deduct)(?:\w+ )?(?:credits?|discounts?|rebates?)")
_FOR_THE_RECORD = cue(
    r"of which|includ\w+|not|disputed|waived|paid|void|cancell?ed|replaced|duplicate|written off"
)
_OF_THE_WHOLE = stems(
    "total grand subtotal net balance due payable claimed demanded owed owing outstanding open"
    " unpaid"
)
_PERCENTAGE = cue("vat|tax|[gh]st|retainage|retention|discount")
_NOT_ADDED_UP = (Column.RATE, Column.DAYS)

Term = tuple[int, Figure]


def is_total(row: Row) -> bool:
    return any(_TOTAL.search(cell) for cell in row.cells[:3]) or bool(_TOTAL.search(row.label))


def column_reckonings(grid: Grid) -> Iterator[Reckoning]:
    for column in grid.figure_columns:
        if grid.roles[column] not in _NOT_ADDED_UP:
            yield from _down(grid, column)


def _down(grid: Grid, column: int) -> Iterator[Reckoning]:
    is_list = len(grid.figure_columns) > 1
    standing: list[Term] = []
    items: list[Term] = []
    for row in grid.rows:
        figure = row.figures.get(column)
        if not figure or figure.measure is Measure.PERCENT:
            continue
        is_less = figure.negative or (standing and not is_list and _TAKEN_AWAY.search(row.label))
        term = (-1 if is_less else 1, figure)
        working = None
        if is_total(row):
            working = _total(figure, standing, items)
        elif not is_list and not is_less:
            working = _carried_down(figure, standing)
        if working:
            standing = [each for each in standing if each[1] not in working.operands]
        elif not is_total(row):
            items.append(term)
            working = _percentage(figure, row, standing)
        if working:
            yield reckoning(figure, working)
        standing.append(term)


def _total(total: Figure, standing: Sequence[Term], items: Sequence[Term]) -> Working | None:
    terms = [term for term in standing if term[1].measure is total.measure]
    if not terms:
        return None
    whole, nearest = signed_sum(terms), _nearest_run(total, terms)
    if _leaves_a_row_out(total, terms, items):
        return whole
    readings = (nearest, whole, *([signed_sum(items)] if items else []))
    holding = (each for each in chain(readings, _rereadings(terms)) if agrees(each.value(), total))
    if working := next(holding, None):
        return working
    # Rows that were rounded one by one may miss their total by a little.
    if _gap(nearest, total) <= total.precision * len(nearest.operands) / 2:
        return None
    is_whole = not _names_a_part(total) or any(sign < 0 for sign, _ in terms[-1:])
    if is_whole and _gap(whole, total) <= total.value * WIDEST_SLIP:
        return whole
    added = {figure for _, figure in items}
    is_of_items = len(nearest.operands) > 1 and added.issuperset(nearest.operands)
    is_plausible = is_of_items or len(nearest.operands) == len(terms) > 2
    return (
        nearest if is_plausible and _gap(nearest, total) <= total.value * WIDEST_SLIP / 2 else None
    )


def _gap(working: Working, total: Figure) -> Decimal:
    return abs(abs(working.value()) - total.value)


def _nearest_run(total: Figure, terms: Sequence[Term]) -> Working:
    """The rows just above the total, as many as bring their sum nearest to it."""
    sums = list(accumulate(sign * figure.value for sign, figure in reversed(terms)))
    count = 1 + min(range(len(sums)), key=lambda n: (abs(abs(sums[n]) - total.value), -n))
    return signed_sum(terms[-count:])


def _names_a_part(total: Figure) -> bool:
    """Whether it is the like of "Total repairs", which need not take in every row above."""
    return bool(stems(total.lead) - _OF_THE_WHOLE)


def _leaves_a_row_out(total: Figure, terms: Sequence[Term], items: Sequence[Term]) -> bool:
    """Whether a plain list of charges has a total that is short by just one of them."""
    is_plain_list = len(terms) > 2 and terms == items and all(sign > 0 for sign, _ in terms)
    short_by = sum(figure.value for _, figure in terms) - total.value
    left_out = [figure for _, figure in terms if figure.value == short_by]
    return (
        is_plain_list
        and not _names_a_part(total)
        and 0 < short_by < total.value
        and any(not _FOR_THE_RECORD.search(figure.sentence) for figure in left_out)
    )


def _rereadings(terms: Sequence[Term]) -> Iterator[Working]:
    """Any row may be left out or taken away, but one marked as a deduction is never added."""
    last = terms[-MOST_ROWS_REREAD:]
    for signs in product(*((-1, 0) if _is_deduction(term) else (1, -1, 0) for term in last)):
        if 1 in signs:
            yield signed_sum((s, term[1]) for s, term in zip(signs, last, strict=True) if s)


def _is_deduction(term: Term) -> bool:
    """A credit or a rebate may be the very thing that is claimed."""
    sign, figure = term
    return sign < 0 and (figure.negative or not _MAY_BE_CLAIMED.search(figure.lead))


def _carried_down(figure: Figure, standing: Sequence[Term]) -> Working | None:
    """A result that is not called one, known only by being the two rows above it combined."""
    if len(standing) < 2 or not all(each.value for _, each in standing[-2:]):
        return None
    (_, first), (_, second) = standing[-2:]
    for sign in (1, -1):
        working = signed_sum([(1, first), (sign, second)])
        if first.value != second.value and working.value() == figure.value and _is_odd(figure):
            return working
    both = signed_sum(standing[-2:])
    is_new = len(standing) == 2 and figure.value not in (first.value, second.value)
    return both if is_new and _is_one_digit_out(figure, both.value()) else None


def _is_one_digit_out(figure: Figure, value: Decimal) -> bool:
    written, right = f"{figure.value:.2f}", f"{value:.2f}"
    is_telling = len(figure.value.normalize().as_tuple().digits) > 4
    return is_telling and len(written) == len(right) and sum(map(str.__ne__, written, right)) == 1


def _is_odd(figure: Figure) -> bool:
    """Round sums add up to one another by chance."""
    return len(figure.value.normalize().as_tuple().digits) > 3


def _percentage(figure: Figure, row: Row, standing: Sequence[Term]) -> Working | None:
    """A row such as "VAT at 20%", of the one figure that stands above it."""
    on_row = within(figures_in(figure.source), row.span)
    rates = [each for each in on_row if each.measure is Measure.PERCENT]
    if len(rates) != 1 or len(standing) != 1 or not _PERCENTAGE.search(row.label):
        return None
    rate = rates[0]
    working = Working(PERCENT_OF, (standing[0][1], rate))
    tax_within = working.value() * 100 / (100 + rate.value)
    is_near = abs(working.value() - figure.value) <= figure.value * WIDEST_SLIP
    return working if is_near and not agrees(tax_within, figure) else None
