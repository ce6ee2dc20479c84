"""Searching for the calculation behind a figure.

A calculation costs more the further its operands stand from the figure, and its cost is roughly
the number of calculations that are as plausible. Set against how rare the figure is, that gives
the chance of a coincidence: a far-fetched sum may explain 4,183.27, but never 4,000.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from reviewapp.checks.money.explanations import LIKELY, Explanation
from reviewapp.checks.money.operands import Pools, paragraph_of
from reviewapp.checks.money.recipes import INTEREST, RECIPES, RESULT, Recipe
from reviewapp.checks.money.slips import Likeness
from reviewapp.facts.account import Figure, Measure, Working
from reviewapp.facts.account.working import TIMES

NEAR_BUDGET = 24
FAR_BUDGET = 300
OBVIOUS = 6  # The cost of a calculation on the figures that stand right beside its result.
SPREAD = 3  # Most calculations give an answer of quite another size.
CLOSE = Decimal("0.01")
WIDEST_MISS = 0.25
WIDEST_MISCOUNT = 2


def calculations(like: Likeness, pools: Pools, budget: int) -> Iterator[Explanation]:
    """Those that give the figure, and those that it may be a wrong answer to."""
    figure = like.figure
    target, tolerance = float(figure.value), float(like.tolerance) * 1.001
    step = float(figure.precision)
    slips = {round(float(value) / step): slip for value, slip in like.slips.items()}
    for recipe, cost, operands, value in _tried(figure, pools, budget):
        if abs(value - target) <= tolerance:
            yield _fit(like, Working(recipe.formula, operands), cost)
        elif slip := slips.get(round(value / step)):
            chance = cost * like.breadth(slip) / (like.rarity * SPREAD)
            yield Explanation(Working(recipe.formula, operands), chance, fits=False, slip=slip)
        if cost <= OBVIOUS and _is_miscounted(figure, recipe, operands):
            chance = min(cost * WIDEST_MISCOUNT / like.rarity, LIKELY)
            yield Explanation(Working(recipe.formula, operands), chance, fits=False)
        elif cost <= OBVIOUS and _is_announced(like, recipe, operands, value):
            # Of several, the nearest answer from the nearest figures is the one that was meant.
            doubt = cost / OBVIOUS + abs(value / target - 1) / WIDEST_MISS
            yield Explanation(Working(recipe.formula, operands), LIKELY + doubt / 1000, fits=False)


def _fit(like: Likeness, working: Working, cost: int) -> Explanation:
    figure = like.figure
    gap = abs(working.value() - figure.value)
    rarity = like.rarity if gap else like.rarity_from(working.operands)
    chance = cost / (rarity * (SPREAD if figure.measure is Measure.MONEY else 1))
    is_close = gap <= figure.value * CLOSE
    if is_close and cost <= OBVIOUS and _are_beside(working.operands, figure):
        chance = min(chance, LIKELY / 2)
    return Explanation(working, chance)


def _tried(
    figure: Figure, pools: Pools, budget: int
) -> Iterator[tuple[Recipe, int, tuple[Figure, ...], float]]:
    words = f"{paragraph_of(figure).of(figure.source.text)} {figure.tail}"
    # The search is in floats for speed; whatever it finds is worked again in decimals.
    floats = {each: float(each.value) for pool in pools.values() for each in pool}
    for recipe in RECIPES[figure.measure]:
        if recipe.needs and not recipe.needs.search(words):
            continue
        choices = [pools[kind] for kind in recipe.takes]
        for cost, operands in _affordable(choices, recipe.weight, budget):
            if (
                recipe.unordered
                and operands[recipe.unordered[0]].span > operands[recipe.unordered[1]].span
            ):
                continue
            value = float(recipe.formula.compute(*map(floats.__getitem__, operands)))
            if 0 < value < 1e15:
                yield recipe, cost, operands, value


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


def _are_beside(operands: tuple[Figure, ...], figure: Figure) -> bool:
    paragraph = paragraph_of(figure)
    return all(each.source is figure.source and paragraph.covers(each.span) for each in operands)


def _is_announced(
    like: Likeness, recipe: Recipe, operands: tuple[Figure, ...], value: float
) -> bool:
    """Whether the words present the figure as the answer to this calculation, which it is not."""
    figure = like.figure
    if len(operands) < 2 or figure.measure is not Measure.MONEY or like.is_hedged:
        return False
    if abs(value - float(figure.value)) <= max(float(like.leeway) / 2, 0.05):
        return False
    lead = " ".join(figure.lead.split()[-8:])
    if recipe.needs is INTEREST:
        is_spelled_out = len(operands) == 3 and _are_beside(operands[2:], figure)
        is_result = is_spelled_out and bool(INTEREST.search(f"{figure.sentence} {figure.tail}"))
    else:
        is_plain = recipe.weight == 1 and _are_beside(operands, figure)
        is_result = is_plain and bool(RESULT.search(lead))
    return is_result and abs(value / float(figure.value) - 1) <= WIDEST_MISS


def _is_miscounted(figure: Figure, recipe: Recipe, operands: tuple[Figure, ...]) -> bool:
    """Whether it is the price times a count that is a little more or less than the stated one."""
    if recipe.formula is not TIMES or not _are_beside(operands, figure):
        return False
    if figure.measure is not Measure.MONEY or not RESULT.search(f"{figure.lead} {figure.tail}"):
        return False
    price, count = operands
    times = figure.value / price.value
    return times > 1 and times == int(times) and 0 < abs(times - count.value) <= WIDEST_MISCOUNT
