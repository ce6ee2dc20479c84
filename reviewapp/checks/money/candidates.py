"""Every explanation worth weighing for each of the letter's figures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from reviewapp.checks.money.announcements import is_called_a_result
from reviewapp.checks.money.contrasts import is_set_against
from reviewapp.checks.money.explanations import CERTAIN, PLAIN, Explanation
from reviewapp.checks.money.long_sums import long_sums
from reviewapp.checks.money.miscombined import miscombined
from reviewapp.checks.money.misquotes import misquotes
from reviewapp.checks.money.operands import LONGEST_SHORT_TABLE, pools_for
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.patterns import table_reckonings
from reviewapp.checks.money.recipes import RESULT, is_reduction
from reviewapp.checks.money.restatements import (
    demanded_otherwise,
    implied_by_total,
    mistyped_total,
    repeats,
    sums_by_value,
)
from reviewapp.checks.money.search import FAR_BUDGET, NEAR_BUDGET, calculations
from reviewapp.checks.money.slips import Likeness, Slip
from reviewapp.facts.account import (
    Figure,
    Measure,
    account_of,
    cue,
    demands_in,
    figures_in,
    grids_in,
    is_total,
)
from reviewapp.facts.letter import body
from reviewapp.facts.mentions import Unit
from reviewapp.facts.sources import CaseFile

MOST_SEARCHES = 150  # Past these, a figure is only looked up, and may be left untraced.
MOST_FAR_SEARCHES = 30
LEAST_COUNT = 10  # Smaller counts are everywhere, and mostly of the letter's own making.
ROUNDING = Decimal("0.0005")
CORROBORATION = 10  # Times likelier, for an error that two kinds of evidence point to.

_DISOWNED = cue(
    r"(?:not|instead of|rather than|wrongly|mistakenly|in error"
    r"|you (?:say|said|make it|put|claim|suggest|reckon|allege|cite|quote)\w*|suggested|typed"
    r"|told (?:you|us|me)(?: \w+){0,5} would be|(?<!we )(?<!i )puts? (?:it|the \w+) at)"
    r"(?: \w+){0,4} ?\W?\Z"
)
_OFFERED = cue(
    r"offer\w*|propos\w+|settle\w*|compromise|(?:would|will|prepared to|willing to) (?:accept|take)"
)
_LENGTHS_OF_TIME = frozenset(Unit) - {Unit.HOUR}


def candidates_for(case: CaseFile) -> dict[Figure, list[Explanation]]:
    """In the order of the letter; each figure's likeliest explanation comes first."""
    finder = _Finder(case)
    # Prose first: if the searches run out, it should not be before the demand.
    found = {
        figure: sorted(
            _corroborated(figure, finder.explanations(figure), case), key=lambda each: each.chance
        )
        for figure in sorted(finder.origins, key=lambda figure: figure.column is not None)
    }
    return {figure: found[figure] for figure in finder.origins}


def _is_checked(figure: Figure, case: CaseFile) -> bool:
    if figure.measure is not Measure.COUNT:
        return bool(figure.value)
    is_quantity = figure.unit not in _LENGTHS_OF_TIME and figure.value >= LEAST_COUNT
    is_an_invoice = figure.written in account_of(case).invoices
    return is_quantity and not is_an_invoice and body(case).covers(figure.span)


class _Finder:
    def __init__(self, case: CaseFile) -> None:
        self._case = case
        self.origins = {
            figure: origins_of(case).found(Likeness(figure))
            for figure in figures_in(case.letter)
            if _is_checked(figure, case)
        }
        self._unsourced_cells = dict(self._in_unsourced_columns())
        self._searches = self._far_searches = 0

    def explanations(self, figure: Figure) -> Iterator[Explanation]:
        like, origin = Likeness(figure), self.origins[figure]
        if origin:
            yield origin
        if stated := table_reckonings(self._case).get(figure):
            chance = CERTAIN if stated.holds else PLAIN
            yield Explanation(stated.working, chance, stated.holds, like.slips.get(stated.expected))
        elif not origin or origin.chance != CERTAIN:
            found = self._for_unsourced(like, origin)
            yield from (
                each for each in found if each.fits or _may_fault(each, figure, origin, self._case)
            )
        elif figure in demands_in(self._case):
            yield from (each for each in self._searched(like) if each.fits)
        elif RESULT.search(figure.lead):
            yield from (each for each in self._searched(like, far=False) if each.fits)

    def _for_unsourced(self, like: Likeness, origin: Explanation | None) -> Iterator[Explanation]:
        """`origin` is a source's figure that is the same number, but perhaps of something else."""
        yield from repeats(like.figure, self._case)
        yield from implied_by_total(like, self._case)
        if not origin:
            yield from demanded_otherwise(like, self._case)
            yield from mistyped_total(like, self._case)
        unsourced_rows = self._unsourced_cells.get(like.figure, 0)
        if not unsourced_rows:
            is_rate = like.figure.measure is Measure.PERCENT
            occurs = bool(origin and (origin.is_convincing or is_rate))
            yield from misquotes(like, self._case, occurs=occurs)
        # In a long column that follows no rule, some cell is bound to look like a slip.
        if unsourced_rows <= LONGEST_SHORT_TABLE:
            yield from self._searched(like)

    def _in_unsourced_columns(self) -> Iterator[tuple[Figure, int]]:
        """The cells of each column that is mostly in no source, with the length of the column."""
        for grid in grids_in(self._case.letter):
            for column in grid.figure_columns if len(grid.figure_columns) > 1 else ():
                rows = (row for row in grid.rows if not is_total(row))
                cells = [row.figures[column] for row in rows if column in row.figures]
                if sum(not self.origins.get(cell) for cell in cells) > max(len(cells) / 2, 1):
                    yield from ((cell, len(cells)) for cell in cells)

    def _searched(self, like: Likeness, *, far: bool = True) -> list[Explanation]:
        figure = like.figure
        self._searches += 1
        if self._searches > MOST_SEARCHES:
            return []
        pools = pools_for(figure, self._case)
        found = list(calculations(like, pools, NEAR_BUDGET))
        near = self._sensible(figure, found)
        if not far:
            return near
        is_done = any(each.is_sure and each.leads_up_to(figure) for each in near)
        may_go_on = figure.measure is Measure.MONEY and self._far_searches < MOST_FAR_SEARCHES
        if may_go_on and not is_done:
            self._far_searches += 1
            found = list(calculations(like, pools, FAR_BUDGET))
        found += long_sums(like, pools["m"], self._case)
        return [*self._sensible(figure, found), *miscombined(like, found, pools["m"])]

    def _sensible(self, figure: Figure, found: Iterable[Explanation]) -> list[Explanation]:
        return [
            each
            for each in found
            if not _adds_a_reduction(each) and not _lacks_a_term(figure, each, self._case)
            if each.fits or not _is_rounding(figure, each)
        ]


def _may_fault(
    error: Explanation, figure: Figure, origin: Explanation | None, case: CaseFile
) -> bool:
    """Not a figure that the letter disowns or offers, nor by arithmetic one that a source has."""
    if figure.column is None and (
        _DISOWNED.search(figure.lead) or _OFFERED.search(figure.sentence)
    ):
        return False
    if is_set_against(figure, error.working.value(), case):
        return False
    is_against_a_source = error.copied and not error.operands_in(figure.source)
    return bool(is_against_a_source) or not (origin and origin.is_convincing)


def _adds_a_reduction(explanation: Explanation) -> bool:
    """A payment received may be added to other payments, but not to the debt."""
    terms = zip(explanation.working.formula.signs, explanation.working.operands, strict=False)
    return len({is_reduction(figure) for sign, figure in terms if sign > 0}) > 1


def _is_rounding(figure: Figure, error: Explanation) -> bool:
    """A price that was rounded before it was multiplied leaves a few cents over."""
    is_product = not error.working.formula.signs and figure.measure is Measure.MONEY
    return is_product and abs(error.working.value() - figure.value) <= figure.value * ROUNDING


def _lacks_a_term(figure: Figure, error: Explanation, case: CaseFile) -> bool:
    """Whether what looks like a slip in one digit is just another of the letter's sums."""
    if error.slip is not Slip.DIGIT:
        return False
    excess = figure.value - error.working.value()
    is_a_payment = any(
        each.value == excess and is_reduction(each) for each in figures_in(case.letter)
    )
    return abs(excess) in sums_by_value(case) and not is_a_payment


def _is_bottom_line(figure: Figure, error: Explanation, case: CaseFile) -> bool:
    """A demand is most likely to add up the sums that the letter has worked out before it."""
    operands = error.working.operands
    adds = len(error.working.formula.signs) > 1 and not error.working.subtracts
    are_results = all(e.source is figure.source and is_called_a_result(e) for e in operands)
    is_demand = figure in demands_in(case) and not Likeness(figure).has_few_digits
    return bool(error.slip) and adds and are_results and is_demand and error.leads_up_to(figure)


def _corroborated(
    figure: Figure, found: Iterable[Explanation], case: CaseFile
) -> Iterator[Explanation]:
    """A source's figure is the likelier to be the one meant if the letter's sums also give it."""
    explanations = list(found)
    errors = [each for each in explanations if not each.fits]
    worked = {each.working.value() for each in errors if not each.copied and each.chance < 1 / 2}
    for each in explanations:
        is_confirmed = not each.fits and each.copied and each.copied.value in worked
        is_confirmed = is_confirmed or _is_bottom_line(figure, each, case)
        yield replace(each, chance=each.chance / CORROBORATION) if is_confirmed else each
