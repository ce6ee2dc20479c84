"""The arithmetic down a table's columns: subtotals, percentages and totals.

Each total takes up the rows that it adds and stands in their place, so that a later total sees
subtotals and not their parts. A total is faulted only if no reading of the rows above gives it.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, product

from reviewapp.facts.account.columns import Column
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.grids import Grid, Row
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.vocabulary import cue
from reviewapp.facts.account.working import (
    PERCENT_OF,
    Reckoning,
    Working,
    agrees,
    reckoning,
    signed_sum,
)
from reviewapp.facts.mentions import within

MOST_ROWS_REREAD = 7  # Each may be added, taken away or left out: 3 ** 7 readings.
WIDEST_SLIP = Decimal("0.4")  # A total further than this from every reading totals something else.

_TOTAL = cue(
    r"^(?:\w+ ){0,2}(?:sub-?)?totals?|^(?:net|balance|amount|sum) (?:\w+ ){0,2}"
    r"(?:due|owing|owed|payable|outstanding|claimed|demanded|refundable)|^(?:now )?due"
    r"|^(?:closing|ending|outstanding|new) balance|^balance$|^refund due|^(?:full )?year$"
)
_TAKEN_AWAY = cue(
    r"^(?:less|minus|deduct\w*)|^(?:\w+ )?(?:payments?|paid|credits?|discounts?|received|rebates?)"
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
        is_less = figure.negative or (not is_list and _TAKEN_AWAY.search(row.label))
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
    sums = list(accumulate(sign * figure.value for sign, figure in reversed(terms)))
    if not sums:
        return None
    count = 1 + min(range(len(sums)), key=lambda n: (abs(abs(sums[n]) - total.value), -n))
    nearest = signed_sum(terms[-count:])
    if agrees(nearest.value(), total):
        return nearest
    if other := _other_reading(total, terms) or _other_reading(total, items):
        return other
    # Rows that were rounded one by one may miss their total by a little.
    gap = abs(abs(nearest.value()) - total.value)
    if gap <= total.precision * count / 2:
        return None
    is_whole = count == len(terms)
    if abs(abs(sums[-1]) - total.value) <= total.value * WIDEST_SLIP and not _names_a_part(total):
        return nearest if is_whole else signed_sum(terms)
    is_of_items = count > 1 and all(term in items for term in terms[-count:])
    return (
        nearest
        if (is_of_items or (is_whole and count > 2)) and gap <= total.value * WIDEST_SLIP / 2
        else None
    )


def _names_a_part(total: Figure) -> bool:
    """Whether it is the like of "Total repairs", which need not take in every row above."""
    return bool(_TOTAL.sub("", total.lead).strip(" :"))


def _other_reading(total: Figure, terms: Sequence[Term]) -> Working | None:
    if terms and agrees(signed_sum(terms).value(), total):
        return signed_sum(terms)
    figures = [figure for _, figure in terms[-MOST_ROWS_REREAD:]]
    for signs in product((1, -1, 0), repeat=len(figures)):
        value = sum(sign * figure.value for sign, figure in zip(signs, figures, strict=True))
        if value > 0 and agrees(Decimal(value), total):
            return signed_sum(term for term in zip(signs, figures, strict=True) if term[0])
    return None


def _carried_down(figure: Figure, standing: Sequence[Term]) -> Working | None:
    """A result that is not called one, known only by being the two rows above it combined."""
    if len(standing) < 2 or not all(each.value for _, each in standing[-2:]):
        return None
    (_, first), (_, second) = standing[-2:]
    for sign in (1, -1):
        working = signed_sum([(1, first), (sign, second)])
        if first.value != second.value and working.value() == figure.value and _is_odd(figure):
            return working
    return None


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
