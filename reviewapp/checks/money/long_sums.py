"""Sums of many figures: of a list in the letter, or of invoices and payments in the sources."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, groupby, pairwise, product, takewhile
from math import comb

from reviewapp.checks.money.explanations import LIKELY, Explanation
from reviewapp.checks.money.operands import paragraph_of
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.slips import Likeness, Slip
from reviewapp.documents.model import Span
from reviewapp.facts.account import (
    Entry,
    EntryKind,
    Figure,
    Measure,
    Working,
    account_of,
    cue,
    figures_in,
    filed_invoices,
    grids_in,
    invoices_named,
    is_recurring,
    is_total,
    reckonings_in,
)
from reviewapp.facts.account.invoice_sums import stated_figure
from reviewapp.facts.account.working import TIMES, plus, signed_sum
from reviewapp.facts.mentions import within
from reviewapp.facts.sources import CaseFile, derived

LONGEST_RUN = 24
MOST_MIXED = 10  # Figures tried in every mix of added, taken away and left out.
MOST_SKIPPED = 2
COST_OF_A_RUN = 4


_TOTAL = cue(r"total\w*|in all|altogether|together")
_LEAVES = cue(r"(?:that|this|which) leaves(?: a balance of)? ?\Z")
_EACH = cue(r"each|per|every|at|a (?:day|week|month)")
_ITEM = re.compile(r"[•·▪*–-]\s|\(?(?:\d\d?|[a-z]|[ivx]+)[.)]\s.{0,160}$", re.MULTILINE)

Term = tuple[int, Figure]


def long_sums(like: Likeness, nearest: Sequence[Figure], case: CaseFile) -> Iterator[Explanation]:
    figure = like.figure
    of_sources = _source_sums(case)[figure.measure]
    priced = [
        *((each, len(of_sources)) for value, each in of_sources.items() if like.resembles(value)),
        *((working, 1) for working in (*_invoice_balances(figure, case), *_mended(figure, case))),
        *_runs(like, case),
    ]
    for working, cost in priced:
        value = working.value()
        if like.fits(value):
            yield Explanation(working, min(cost / like.rarity / 3, cost / 50))
        elif (slip := like.slips.get(value)) and slip is not Slip.POINT:
            yield Explanation(working, cost * like.breadth(slip) / like.rarity, False, slip)
    listed = None if like.is_hedged else _set_out_before(figure)
    if listed and 0 < abs(listed.value() - figure.value) <= figure.value / 4:
        yield Explanation(listed, LIKELY, fits=False)
    if figure.measure is Measure.MONEY:
        yield from _mixed(like, nearest[:MOST_MIXED])


def _mixed(like: Likeness, nearest: Sequence[Figure]) -> Iterator[Explanation]:
    """Sums and differences of the nearest figures, one of which may be a price times a count."""
    figure = like.figure
    for product_ in (None, *_prices_and_counts(figure)):
        extra = product_.value() if product_ else 0
        for working in _mixes(figure.value - extra, nearest):
            furthest = 1 + max(map(nearest.index, working.operands))
            as_simple = comb(furthest, len(working.operands)) * 2 ** len(working.operands)
            yield Explanation(
                plus(working, product_) if product_ else working, as_simple / like.rarity
            )


def _prices_and_counts(figure: Figure) -> Iterator[Working]:
    """Such as "$40 for each of the three months", earlier in the paragraph."""
    before = within(figures_in(figure.source), Span(paragraph_of(figure).start, figure.span.start))
    for first, second in pairwise(before):
        is_pair = {first.measure, second.measure} == {Measure.MONEY, Measure.COUNT}
        if is_pair and first.passage == second.passage and _EACH.search(first.sentence):
            yield Working(TIMES, (first, second))


def _runs(like: Likeness, case: CaseFile) -> Iterator[tuple[Working, int]]:
    """Figures that follow one another, ending shortly before this one or starting just after."""
    figure = like.figure
    alike = [each for each in _addends(case) if each.measure is figure.measure]
    before = [each for each in reversed(alike) if each.span < figure.span]
    after = [each for each in alike if each.span > figure.span]
    for side in (before[: 4 * LONGEST_RUN], after[: 4 * LONGEST_RUN]):
        lines = [list(line) for _, line in groupby(side, key=paragraph_of)]
        for series in (side, [line[0] for line in lines], [line[-1] for line in lines]):
            for skip in range(MOST_SKIPPED + 1):
                for working in _sums_resembling(like, series[skip : skip + LONGEST_RUN]):
                    yield working, COST_OF_A_RUN * (skip + 1)


@derived
def _addends(case: CaseFile) -> list[Figure]:
    return [each for each in figures_in(case.letter) if not (each.in_words or is_recurring(each))]


def _sums_resembling(like: Likeness, run: Sequence[Figure]) -> Iterator[Working]:
    for length, value in enumerate(accumulate(each.value for each in run), 1):
        if length > 1 and like.resembles(value):
            yield signed_sum((1, each) for each in sorted(run[:length], key=lambda f: f.span))


def _set_out_before(figure: Figure) -> Working | None:
    if _LEAVES.search(figure.lead):
        return _left_over(figure)
    return _listed_above(figure) if _TOTAL.search(figure.lead) else None


def _left_over(figure: Figure) -> Working | None:
    """One sentence's charges less what was paid, if the paragraph has given no other sum."""
    before = within(figures_in(figure.source), Span(paragraph_of(figure).start, figure.span.start))
    sums = [each for each in before if each.measure is not Measure.COUNT]
    charges = list(takewhile(lambda each: not is_reduction(each), sums))
    paid = sums[len(charges) :]
    is_plain = (
        len({each.passage for each in charges}) == 1
        and all(each.measure is Measure.MONEY for each in (*sums, figure))
        and all(map(is_reduction, paid))
        and not any(_TOTAL.search(each.lead) or is_recurring(each) for each in sums)
    )
    terms = [*((1, each) for each in charges), *((-1, each) for each in paid)]
    return signed_sum(terms) if is_plain and paid and len(charges) > 1 else None


def _listed_above(figure: Figure) -> Working | None:
    """The sum of the list that ends just before the figure's paragraph, taking each item's last."""
    text, items = figure.source.text, []
    end = paragraph_of(figure).start - 1
    while end > 0 and _ITEM.match(text, start := text.rfind("\n", 0, end) + 1):
        on_line = within(figures_in(figure.source), Span(start, end))
        items += [each for each in on_line if each.measure is Measure.MONEY][-1:]
        end = start - 1
    terms = [(-1 if is_reduction(each) else 1, each) for each in reversed(items)]
    return signed_sum(terms) if len(terms) > 1 else None


def _mixes(target: Decimal, nearest: Sequence[Figure]) -> Iterator[Working]:
    def every_mix(figures: Sequence[Figure]) -> Iterator[tuple[Decimal, list[Term]]]:
        for signs in product((0, 1, -1), repeat=len(figures)):
            terms = [term for term in zip(signs, figures, strict=True) if term[0]]
            yield sum((sign * each.value for sign, each in terms), Decimal()), terms

    half = len(nearest) // 2
    first_half = dict(sorted(every_mix(nearest[:half]), key=lambda mix: -len(mix[1])))
    for value, terms in every_mix(nearest[half:]):
        rest = first_half.get(target - value)
        if rest is not None and len(rest) + len(terms) > 1:
            yield signed_sum([*rest, *terms])


def _invoice_balances(figure: Figure, case: CaseFile) -> Iterator[Working]:
    account, key = account_of(case), origins_of(case).keys.get(figure, "")
    if key in account.invoices and (applied := account.applied_to(key)):
        yield _net([account.invoices[key]], applied)


def _net(charges: Sequence[Entry], reductions: Sequence[Entry]) -> Working:
    terms = [*((1, each.figure) for each in charges), *((-1, each.figure) for each in reductions)]
    return signed_sum(terms)


@derived
def _source_sums(case: CaseFile) -> dict[Measure, dict[Decimal, Working]]:
    sums: dict[Measure, dict[Decimal, Working]] = {measure: {} for measure in Measure}
    for working in (*_account_sums(case), *_line_sums(case), *_column_sums(case)):
        if len(working.operands) > 1:
            sums[working.operands[0].measure].setdefault(working.value(), working)
    return sums


def _mended(figure: Figure, case: CaseFile) -> Iterator[Working]:
    """What a source's figure should have been, which a careful letter uses in its place."""
    found = (each for source in case.sources for each in reckonings_in(source, case))
    return (
        each.working for each in found if each.result.measure is figure.measure and not each.holds
    )


def _account_sums(case: CaseFile) -> Iterator[Working]:
    account = account_of(case)
    keys = dict.fromkeys(token.key for token in invoices_named(case.letter, case))
    named = [account.invoices[key] for key in keys]
    applied = [entry for entry in account.reductions if keys.keys() & entry.against]
    for charges, reductions in ((named, applied), (account.charges, account.reductions)):
        payments = [entry for entry in reductions if entry.kind is EntryKind.PAYMENT]
        if charges:
            yield _net(charges, reductions)
            yield _net(charges, ())
        yield from (_net(group, ()) for group in (payments, reductions) if group)


def _line_sums(case: CaseFile) -> Iterator[Working]:
    """One kind of charge across the invoices, known by how its description begins."""
    alike: dict[str, list[Term]] = defaultdict(list)
    for filed in filed_invoices(case):
        for line in filed.invoice.lines:
            opening = " ".join(line.description.casefold().split()[:2])
            alike[opening].append((1, stated_figure(filed.source, line.amount)))
    yield from map(signed_sum, alike.values())


def _column_sums(case: CaseFile) -> Iterator[Working]:
    filed = {each.source for each in filed_invoices(case)}
    for source in case.sources:
        for grid in grids_in(source) if source not in filed else ():
            for column in grid.figure_columns:
                cells = [row.figures.get(column) for row in grid.rows if not is_total(row)]
                if terms := [(-1 if cell.negative else 1, cell) for cell in cells if cell]:
                    yield signed_sum(terms)
