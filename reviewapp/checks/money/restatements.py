"""A figure set against the letter's other statements of what should be the same sum."""

from collections.abc import Iterator
from decimal import Decimal

from reviewapp.checks.money.explanations import LIKELY, PLAIN, Explanation, copy_of
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.patterns import table_reckonings
from reviewapp.checks.money.slips import Likeness, Slip
from reviewapp.facts.account import Figure, Measure, cue, demands_in, figures_in, is_asked_for
from reviewapp.facts.letter import body
from reviewapp.facts.sources import CaseFile, derived

MOST_REPEATS = 6
REPEATED = 0.01  # The chance that two equal sums in one letter are of different things.
ROUND_SUM = 500
WIDEST_RESTATEMENT = Decimal("0.3")

_OWED = cue(r"total\w*|in all|balance|due|owe[ds]?|owing|outstanding")
_ANOTHER_SUM = cue(
    r"interest|includ\w+|plus|costs|settle\w*|offer|accept|instal+ments?|first|half|part|at least"
    r"|limit\w*|cap(?:ped)?|only|waiv\w+|reduc\w+|goodwill|undisputed|without prejudice"
)


@derived
def sums_by_value(case: CaseFile) -> dict[Decimal, list[Figure]]:
    sums: dict[Decimal, list[Figure]] = {}
    for figure in figures_in(case.letter):
        if figure.measure is Measure.MONEY and figure.value:
            sums.setdefault(figure.value, []).append(figure)
    return sums


def repeats(figure: Figure, case: CaseFile) -> Iterator[Explanation]:
    """The letter's other mentions of the same sum, unless they are of another invoice."""
    keys = origins_of(case).keys
    others = sums_by_value(case)[figure.value] if figure.measure is Measure.MONEY else []
    nearest = sorted(others, key=lambda each: abs(each.span.start - figure.span.start))
    for other in nearest[:MOST_REPEATS]:
        is_of_another = figure in keys and keys.get(other, keys[figure]) != keys[figure]
        if other is not figure and not is_of_another:
            yield Explanation(copy_of(other), REPEATED)


def implied_by_total(like: Likeness, case: CaseFile) -> Iterator[Explanation]:
    """Where a sum in a table fails, the value of this term that would mend it, if it exists."""
    figure = like.figure
    for stated in (
        each for each in table_reckonings(case).values() if figure in each.working.operands
    ):
        signs = dict(zip(stated.working.operands, stated.working.formula.signs, strict=False))
        if figure in signs and not stated.holds:
            value = figure.value + signs[figure] * (stated.result.value - stated.working.value())
            if not figure.value / 2 <= value <= figure.value * 2:
                continue
            in_sources = origins_of(case).between(figure.measure, value, value)
            in_prose = (each for each in sums_by_value(case).get(value, ()) if each.column is None)
            for other in (*in_sources, *in_prose)[:1]:
                yield Explanation(copy_of(other), PLAIN / 2, False, like.slips.get(value))


def demanded_otherwise(like: Likeness, case: CaseFile) -> Iterator[Explanation]:
    """The sum arrived at, where the subject line or the very next figure asks for another."""
    figure = like.figure
    if figure.measure is not Measure.MONEY or _may_be_chosen(like):
        return
    for total in _totals_restated(figure, case):
        if 0 < abs(total.value - figure.value) <= figure.value * WIDEST_RESTATEMENT:
            yield Explanation(copy_of(total), LIKELY, False, like.slips.get(total.value))


def mistyped_total(like: Likeness, case: CaseFile) -> Iterator[Explanation]:
    """A sum that the letter presents as owed, of which this figure is a slip."""
    figure = like.figure
    owed = _sums_owed(case) if figure.measure is Measure.MONEY and not like.is_hedged else {}
    for value, other in owed.items():
        slip = like.slips.get(value)
        if slip and slip is not Slip.POINT and other.passage != figure.passage:
            chance = like.breadth(slip) * len(owed) / like.rarity
            is_another_sum = abs(value - figure.value) in sums_by_value(case)
            if slip is Slip.TRANSPOSED or (figure.value in owed and not is_another_sum):
                yield Explanation(copy_of(other), max(chance, PLAIN), False, slip)


@derived
def _sums_owed(case: CaseFile) -> dict[Decimal, Figure]:
    sums = (each for alike in sums_by_value(case).values() for each in reversed(alike))
    return {each.value: each for each in sums if each.column is None and is_asked_for(each)}


def _totals_restated(figure: Figure, case: CaseFile) -> list[Figure]:
    if figure.span.end <= body(case).start:
        return list(demands_in(case))
    if figure not in demands_in(case):
        return []
    earlier = [
        each
        for each in figures_in(case.letter)
        if each.span < figure.span and each.measure is not Measure.COUNT
    ]
    return [each for each in earlier[-1:] if _OWED.search(each.lead)]


def _may_be_chosen(like: Likeness) -> bool:
    """Whether a sum asked for may rightly differ from the total, as a cap or a compromise does."""
    is_round = not like.figure.value % ROUND_SUM
    return like.is_hedged or is_round or bool(_ANOTHER_SUM.search(like.figure.sentence))
