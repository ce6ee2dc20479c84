"""Searching for the calculation behind a figure.

A calculation costs more the further its operands stand from the figure. The chance that one fits
by luck is judged from the search itself: how many calculations that cost no more gave an answer
of about the right size, and as round. So a far-fetched sum may explain 4,183.27, but never 4,000.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reviewapp.checks.money.announcements import (
    MOST_MISCOUNTED,
    is_announced,
    is_called_a_difference,
    is_called_a_result,
    is_debt_less_reductions,
    is_miscounted,
)
from reviewapp.checks.money.explanations import ENOUGH_TO_VOUCH, LIKELY, PLAIN, Explanation
from reviewapp.checks.money.operands import Pools, paragraph_of
from reviewapp.checks.money.recipes import INTEREST, RECIPES, Recipe
from reviewapp.checks.money.slips import Likeness, Slip, last_digit
from reviewapp.documents.model import Span
from reviewapp.facts.account import Figure, Measure, Working, figures_in
from reviewapp.facts.mentions import within

NEAR_BUDGET = 24
FAR_BUDGET = 300
OBVIOUS = 6  # The cost of a calculation on the figures that stand right beside its result.
SIMILAR_SIZE = 3  # Times larger or smaller.
CLOSE = 0.01
CENTS_DROPPED = 0.011
UNSAID_ROUNDING = 10  # Times less likely that odd cents were dropped to leave a round sum.
WIDEST_MISS = 0.25
DAY_COUNT_SPREAD = 0.03  # Interest may differ by this much with the way that days are counted.


class _Attempt(NamedTuple):
    recipe: Recipe
    cost: int
    operands: tuple[Figure, ...]
    value: float  # The search is in floats for speed; what it finds is worked again in decimals.

    @property
    def working(self) -> Working:
        return Working(self.recipe.formula, self.operands)


def calculations(like: Likeness, pools: Pools, budget: int) -> Iterator[Explanation]:
    """Those that give the figure, and those that it may be a wrong answer to."""
    figure = like.figure
    target, tolerance = float(figure.value), float(like.tolerance) * 1.001
    step = float(figure.precision)
    slips = {round(float(value) / step): slip for value, slip in like.slips.items()}
    attempts = list(_attempts(figure, pools, budget))
    luck = _Luck(like, attempts)
    for attempt in attempts:
        if abs(attempt.value - target) <= tolerance:
            yield Explanation(attempt.working, luck.of_fit(attempt))
            continue
        slip = slips.get(round(attempt.value / step))
        if slip and slip is not Slip.POINT and _is_the_difference_named(attempt, figure):
            yield Explanation(attempt.working, PLAIN, False, slip)
        elif slip and _may_have_slipped(attempt, slip, like):
            yield Explanation(
                attempt.working, luck.of_miss(attempt, like.breadth(slip)), False, slip
            )
        is_near = attempt.cost <= OBVIOUS or attempt.recipe.needs is INTEREST
        if is_near and figure.measure is Measure.MONEY and not like.is_hedged:
            yield from _as_announced(like, attempt, luck)


class _Luck:
    def __init__(self, like: Likeness, attempts: Sequence[_Attempt]) -> None:
        self._like = like
        self._target, self._grain = float(like.figure.value), float(like.last_digit)
        low, high = self._target / SIMILAR_SIZE, self._target * SIMILAR_SIZE
        similar = [each for each in attempts if low <= each.value <= high]
        self._costs = sorted(each.cost for each in similar)
        self._round_costs = sorted(each.cost for each in similar if self._is_round(each.value))
        self._range = high - low

    def of_miss(self, attempt: _Attempt, breadth: int) -> float:
        """The chance that some calculation as cheap would land on one of that many figures."""
        rivals = max(bisect_right(self._costs, attempt.cost), 1)
        is_beside = _are_beside(attempt.operands, self._like.figure)
        return rivals * breadth * self._grain_for(attempt) / self._range * (1 if is_beside else 2)

    def of_fit(self, attempt: _Attempt) -> float:
        if self._is_round(attempt.value):
            costs, width = self._round_costs, self._grain
        else:
            costs, width = self._costs, 2 * float(self._like.tolerance)
        chance = max(bisect_right(costs, attempt.cost), 1) * width / self._range
        if not self._like.is_hedged and abs(attempt.value - self._target) > CENTS_DROPPED:
            chance *= UNSAID_ROUNDING if self._grain > 1 else 1
        is_close = abs(attempt.value / self._target - 1) <= CLOSE
        is_obvious = is_close and _is_obvious(attempt, self._like.figure)
        return min(chance, ENOUGH_TO_VOUCH) if is_obvious else chance

    def _grain_for(self, attempt: _Attempt) -> float:
        """Adding round sums to an odd one keeps its last digits, so those are no coincidence."""
        odd_first = sorted(last_digit(each.value) for each in attempt.operands)
        is_a_sum = len(attempt.recipe.formula.signs) > 1
        return max(self._grain, float(odd_first[1]) if is_a_sum else 0)

    def _is_round(self, value: float) -> bool:
        return abs(value / self._grain - round(value / self._grain)) < 1e-6


def _attempts(figure: Figure, pools: Pools, budget: int) -> Iterator[_Attempt]:
    words = f"{paragraph_of(figure).of(figure.source.text)} {figure.tail}"
    floats = {each: float(each.value) for pool in pools.values() for each in pool}
    for recipe in RECIPES[figure.measure]:
        if recipe.needs and not recipe.needs.search(words):
            continue
        choices = [pools[kind] for kind in recipe.takes]
        first, second = recipe.unordered or (0, 0)
        for cost, operands in _affordable(choices, recipe.weight, budget):
            if operands[first].span <= operands[second].span:
                value = float(recipe.formula.compute(*map(floats.__getitem__, operands)))
                if 0 < value < 1e15:
                    yield _Attempt(recipe, cost, operands, value)


def _affordable(
    choices: Sequence[list[Figure]], weight: int, budget: int
) -> list[tuple[int, tuple[Figure, ...]]]:
    chosen: list[tuple[int, tuple[Figure, ...]]] = [(weight, ())]
    for pool in choices:
        chosen = [
            (cost * place, (*operands, figure))
            for cost, operands in chosen
            for place, figure in enumerate(pool[: budget // cost], 1)
            if figure not in operands
        ]
    return chosen


def _may_have_slipped(attempt: _Attempt, slip: Slip, like: Likeness) -> bool:
    """People slip in the calculation that they set out, and not in a far-fetched one."""
    figure = like.figure
    if len(attempt.operands) == 1:
        other = attempt.operands[0]
        is_restated = is_called_a_result(figure) or len(figure.words & other.words) > 1
        is_elsewhere = other.source is figure.source and not _are_beside([other], figure)
        return is_restated and is_elsewhere and slip is not Slip.POINT
    if slip is Slip.POINT:
        return False  # Ten times a figure is too often a figure in its own right.
    if figure.measure is not Measure.MONEY or like.has_few_digits:
        return _is_obvious(attempt, figure) and attempt.recipe.weight == 1
    if not (attempt.recipe.formula.signs or _is_set_out(attempt, figure)):
        return False
    follows = all(
        each.source is figure.source and each.span < figure.span for each in attempt.operands
    )
    if slip is Slip.DIGIT:
        is_set_out = attempt.recipe.formula.signs or _are_beside(attempt.operands[-1:], figure)
        return follows and bool(is_set_out) and attempt.cost <= NEAR_BUDGET
    return attempt.cost <= 2 * NEAR_BUDGET


def _is_set_out(attempt: _Attempt, figure: Figure) -> bool:
    """An unusual calculation must be on figures that its own paragraph gives."""
    is_usual = attempt.recipe.weight <= 2 or attempt.recipe.needs is INTEREST
    is_written = all(each.written for each in attempt.operands) or attempt.recipe.needs is INTEREST
    return is_written and (is_usual or _are_beside(attempt.operands, figure))


def _is_the_difference_named(attempt: _Attempt, figure: Figure) -> bool:
    """The figure is called a difference, and this takes away the sum that was given just before."""
    if attempt.recipe.formula.signs != (1, -1) or not is_called_a_difference(figure):
        return False
    whole, part = attempt.operands
    earlier = within(figures_in(figure.source), Span(paragraph_of(figure).start, figure.span.start))
    last = [each.value for each in earlier if each.measure is Measure.MONEY][-2:]
    is_just_named = last[-1:] == [part.value] or last == [part.value, whole.value]
    return is_just_named and whole.source is figure.source and whole.span < figure.span


def _is_obvious(attempt: _Attempt, figure: Figure) -> bool:
    return attempt.cost <= OBVIOUS and _are_beside(attempt.operands, figure)


def _are_beside(operands: Sequence[Figure], figure: Figure) -> bool:
    paragraph = paragraph_of(figure)
    return all(each.source is figure.source and paragraph.covers(each.span) for each in operands)


def _as_announced(like: Likeness, attempt: _Attempt, luck: _Luck) -> Iterator[Explanation]:
    """The calculation, if the words present the figure as its answer although it is not."""
    figure, working = like.figure, attempt.working
    gap = abs(attempt.value - float(figure.value))
    is_rounding = gap <= max(float(like.leeway) / 2, 0.05)
    if is_rounding or not is_announced(figure, attempt.recipe, attempt.operands):
        return
    miss = gap / float(figure.value)
    keeps_cents = bool(figure.value % 1) and round(gap * 100) % 100 == 0
    if attempt.recipe.needs is INTEREST and not keeps_cents:
        # With nothing else to go on, the principal must be named in the same breath.
        is_named = attempt.operands[0].passage == figure.passage
        if miss < DAY_COUNT_SPREAD or not is_named:
            return
    if is_miscounted(figure, working):
        chance = min(luck.of_miss(attempt, 2 * MOST_MISCOUNTED), LIKELY)
        yield Explanation(working, chance, fits=False)
    elif miss <= WIDEST_MISS or is_debt_less_reductions(working):
        # Of several, the one meant has the same cents, or else the nearest answer and operands.
        doubt = 0 if keeps_cents else min(attempt.cost / OBVIOUS + miss / WIDEST_MISS, 9)
        yield Explanation(working, LIKELY + doubt / 1000, fits=False)
