"""Every explanation worth weighing for each of the letter's figures."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from reviewapp.checks.money.explanations import CERTAIN, LIKELY, Explanation, copy_of
from reviewapp.checks.money.long_sums import long_sums
from reviewapp.checks.money.operands import pools_for
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.patterns import table_reckonings
from reviewapp.checks.money.recipes import RESULT
from reviewapp.checks.money.search import FAR_BUDGET, NEAR_BUDGET, calculations
from reviewapp.checks.money.slips import Likeness
from reviewapp.facts.account import Figure, Measure, Reckoning, demands_in, figures_in
from reviewapp.facts.letter import body
from reviewapp.facts.mentions import Unit
from reviewapp.facts.sources import CaseFile

MOST_SEARCHES = 150  # Past these, a figure is only looked up, and may be left untraced.
MOST_FAR_SEARCHES = 30
LEAST_COUNT = 10  # Smaller counts are everywhere, and mostly of the letter's own making.

_LENGTHS_OF_TIME = frozenset(Unit) - {Unit.HOUR}


def candidates_for(case: CaseFile) -> dict[Figure, list[Explanation]]:
    """In the order of the letter; each figure's likeliest explanation comes first."""
    finder = _Finder(case)
    # Prose first: if the searches run out, it should not be before the demand.
    found = {
        figure: sorted(finder.explanations(figure), key=lambda each: each.chance)
        for figure in sorted(finder.figures, key=lambda figure: figure.column is not None)
    }
    return {figure: found[figure] for figure in finder.figures}


def _is_checked(figure: Figure, case: CaseFile) -> bool:
    if figure.measure is not Measure.COUNT:
        return bool(figure.value)
    is_quantity = figure.unit not in _LENGTHS_OF_TIME and figure.value >= LEAST_COUNT
    return is_quantity and body(case).covers(figure.span)


class _Finder:
    def __init__(self, case: CaseFile) -> None:
        self.case = case
        self.figures = [each for each in figures_in(case.letter) if _is_checked(each, case)]
        self._origins = origins_of(case)
        self._stated = table_reckonings(case)
        self._searches = self._far_searches = 0
        self._repeats: dict[Decimal, list[Figure]] = defaultdict(list)
        for figure in self.figures:
            if figure.measure is Measure.MONEY:
                self._repeats[figure.value].append(figure)

    def explanations(self, figure: Figure) -> Iterator[Explanation]:
        like = Likeness(figure)
        origin = self._origins.found(like)
        if origin:
            yield origin
        if stated := self._stated.get(figure):
            yield _as_stated(stated, like)
            return
        is_sourced = bool(origin and origin.chance == CERTAIN)
        if not is_sourced:
            yield from self._repeated(figure)
        is_result = figure in demands_in(self.case) or RESULT.search(figure.lead)
        if self._searches < MOST_SEARCHES and (not is_sourced or is_result):
            self._searches += 1
            yield from (
                each for each in self._calculated(like, is_sourced) if each.fits or not is_sourced
            )
            yield from () if is_sourced else self._origins.misquoted(like)

    def _repeated(self, figure: Figure) -> Iterator[Explanation]:
        """The letter's other mentions of the same sum, unless they are of another invoice."""
        keys = self._origins.keys
        others = self._repeats[figure.value] if figure.measure is Measure.MONEY else []
        for other in sorted(others, key=lambda each: abs(each.span.start - figure.span.start))[:6]:
            is_of_another = figure in keys and keys.get(other, keys[figure]) != keys[figure]
            if other is not figure and not is_of_another:
                yield Explanation(copy_of(other), LIKELY / 4)

    def _calculated(self, like: Likeness, is_sourced: bool) -> list[Explanation]:
        figure = like.figure
        pools = pools_for(figure, self.case)
        found = list(calculations(like, pools, NEAR_BUDGET))
        if any(each.fits and each.is_convincing and _precede(each, figure) for each in found):
            return found
        is_needed = not is_sourced or figure in demands_in(self.case)
        if is_needed and self._far_searches < MOST_FAR_SEARCHES and figure.measure is Measure.MONEY:
            self._far_searches += 1
            found = list(calculations(like, pools, FAR_BUDGET))
        return [*found, *long_sums(like, pools["m"], self.case)] if is_needed else found


def _as_stated(stated: Reckoning, like: Likeness) -> Explanation:
    if stated.holds:
        return Explanation(stated.working, CERTAIN)
    return Explanation(stated.working, LIKELY / 2, False, like.slips.get(stated.expected))


def _precede(explanation: Explanation, figure: Figure) -> bool:
    operands = explanation.working.operands
    return all(each.source is not figure.source or each.span < figure.span for each in operands)
