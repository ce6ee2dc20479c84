"""When the letter's own words say how a figure was worked out.

Then a figure that is not the answer is wrong, even if it is no slip of the pen. The words must
leave no room for anything else: a sum with an unnamed ingredient is untraced, not mistaken.
"""

import re
from decimal import Decimal

from reviewapp.checks.money.recipes import INTEREST, RESULT, Recipe, is_reduction
from reviewapp.documents.model import Span
from reviewapp.facts.account import Figure, Measure, Working, cue, figures_in
from reviewapp.facts.account.working import PERCENT_OF, TIMES, agrees
from reviewapp.facts.mentions import within

MOST_MISCOUNTED = 2

_VARYING = cue(r"(?:base|prime|bank|reference) rate|above base|compound\w*|from time to time")
_ADDS = cue(r"total\w*|in all|all in|altogether|together|combined|aggregate|plus|adds? up|come to")
_TAKES_AWAY = cue(
    r"leav(?:es|ing)|balance|remain\w+|difference|less|net|over(?:paid|charg\w+)|excess"
)
_DIFFERENCE = cue(
    r"(?:(?:difference|shortfall|saving|balance)(?: is(?: therefore| now)?| of|,)"
    r"|over(?:stated|charged|billed|paid)(?: us)? by|too high by"
    r"|leav(?:es|ing)(?: an? \w+ of)?) ?\Z"
)
_PLUS_TAX = cue(r"plus (?:sales )?(?:vat|tax|[gh]st)(?! (?:of|at) )")
_SHARE_IS = re.compile(r" of (?:\w+ ){0,2}\S*\d\S*(?: \w+){0,2}(?: is|, or| \(|, being) ?")
_MULTIPLIES = cue(r"each|per|every|at|a (?:day|week|month|quarter)|for|times|x|×")


def is_called_a_result(figure: Figure) -> bool:
    return bool(RESULT.search(" ".join([*figure.lead.split()[-8:], *figure.tail.split()[:2]])))


def is_called_a_difference(figure: Figure) -> bool:
    return figure.column is None and bool(_DIFFERENCE.search(figure.lead))


def is_announced(figure: Figure, recipe: Recipe, operands: tuple[Figure, ...]) -> bool:
    if len(operands) < 2 or any(each.source is not figure.source for each in operands):
        return False
    if recipe.needs is not INTEREST and not all(each.written for each in operands):
        return False
    if recipe.needs is INTEREST:
        is_plain = figure.column is None and not _VARYING.search(figure.source.text)
        return is_plain and recipe.weight == 1 and _is_interest_on(figure, operands)
    is_share = recipe.formula is PERCENT_OF and _is_given_as_share(figure, operands[1])
    if not (is_share or is_called_a_result(figure)) or any(
        each.span >= figure.span for each in operands
    ):
        return False
    stretch = Span(min(each.passage.start for each in operands), figure.passage.end)
    words = stretch.of(figure.source.text)
    return (
        "\n" not in words
        and not (_PLUS_TAX.search(words) and recipe.formula.signs)
        and _uses_all(figure, operands, stretch)
        and _is_cued(recipe, operands, words)
    )


def _is_given_as_share(figure: Figure, rate: Figure) -> bool:
    """As in "a third of $900, or $300"."""
    return bool(_SHARE_IS.fullmatch(figure.source.text, rate.span.end, figure.span.start))


def is_debt_less_reductions(working: Working) -> bool:
    terms = list(zip(working.formula.signs, working.operands, strict=False))
    is_as_worded = all(is_reduction(each) == (sign < 0) for sign, each in terms)
    return is_as_worded and any(sign < 0 for sign, _ in terms)


def is_miscounted(figure: Figure, working: Working) -> bool:
    """Whether it is what a count a little more or less than the stated one would give."""
    count = working.operands[-1]
    is_monthly_interest = len(working.operands) == 3 and count.unit == "month"
    if working.formula is not TIMES and not is_monthly_interest:
        return False
    each = working.value({count: Decimal(1)})
    times = round(figure.value / each) if each else 0
    is_whole = times > 1 and agrees(each * times, figure)
    return is_whole and abs(times - count.value) <= MOST_MISCOUNTED


def _uses_all(figure: Figure, operands: tuple[Figure, ...], stretch: Span) -> bool:
    """Whether the calculation takes in every figure of the sentences that it draws on."""
    used = {each.value for each in (figure, *operands)}
    has_counts = any(each.measure is Measure.COUNT for each in operands)
    return all(
        each.value in used
        for each in within(figures_in(figure.source), stretch)
        if each.measure is not Measure.COUNT or (has_counts and each.span < figure.span)
    )


def _is_cued(recipe: Recipe, operands: tuple[Figure, ...], words: str) -> bool:
    formula = recipe.formula
    if -1 in formula.signs:
        return bool(_TAKES_AWAY.search(words)) or is_debt_less_reductions(
            Working(formula, operands)
        )
    if formula.signs:
        return bool(_ADDS.search(words))
    return formula is PERCENT_OF or (formula is TIMES and bool(_MULTIPLIES.search(words)))


def _is_interest_on(figure: Figure, operands: tuple[Figure, ...]) -> bool:
    """Whether the figure is given as interest, for the time that stands nearest to it."""
    time = list(operands[2:])
    counts = [
        each
        for each in within(figures_in(figure.source), figure.passage)
        if each.measure is Measure.COUNT and time and each.unit == time[0].unit
    ]
    nearest = min(counts, key=lambda each: abs(each.span.start - figure.span.start), default=None)
    is_interest = INTEREST.search(f"{figure.sentence} {figure.tail}") or is_called_a_result(figure)
    return bool(is_interest) and [nearest] == time
