"""Every explanation worth weighing for each of the letter's figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from reviewapp.checks.money.explanations import (
    CERTAIN,
    ENOUGH_TO_VOUCH,
    LIKELY,
    PLAIN,
    Explanation,
    copy_of,
)
from reviewapp.checks.money.long_sums import long_sums
from reviewapp.checks.money.misquotes import misquotes
from reviewapp.checks.money.operands import LONGEST_SHORT_TABLE, pools_for
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.patterns import table_reckonings
from reviewapp.checks.money.recipes import RESULT
from reviewapp.checks.money.search import FAR_BUDGET, NEAR_BUDGET, adds_a_reduction, calculations
from reviewapp.checks.money.slips import Likeness, Slip
from reviewapp.facts.account import (
    Figure,
    Measure,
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
MOST_REPEATS = 6
LEAST_COUNT = 10  # Smaller counts are everywhere, and mostly of the letter's own making.
ROUND_SUM = 500
WIDEST_RESTATEMENT = Decimal("0.3")

_LENGTHS_OF_TIME = frozenset(Unit) - {Unit.HOUR}
_OWED = cue(r"total\w*|in all|balance|due|owe[ds]?|owing|outstanding")
_ANOTHER_SUM = cue(
    r"interest|includ\w+|plus|costs|settle\w*|offer|accept|instal+ments?|first|half|part|at least"
    r"|limit\w*|cap(?:ped)?|only|waiv\w+|reduc\w+|goodwill|undisputed|without prejudice"
)


def candidates_for(case: CaseFile) -> dict[Figure, list[Explanation]]:
    """In the order of the letter; each figure's likeliest explanation comes first."""
    finder = _Finder(case)
    # Prose first: if the searches run out, it should not be before the demand.
    found = {
        figure: sorted(_corroborated(finder.explanations(figure)), key=lambda each: each.chance)
        for figure in sorted(finder.origins, key=lambda figure: figure.column is not None)
    }
    return {figure: found[figure] for figure in finder.origins}


def _is_checked(figure: Figure, case: CaseFile) -> bool:
    if figure.measure is not Measure.COUNT:
        return bool(figure.value)
    is_quantity = figure.unit not in _LENGTHS_OF_TIME and figure.value >= LEAST_COUNT
    return is_quantity and body(case).covers(figure.span)


class _Finder:
    def __init__(self, case: CaseFile) -> None:
        self._case = case
        self.origins = {
            figure: origins_of(case).found(Likeness(figure))
            for figure in figures_in(case.letter)
            if _is_checked(figure, case)
        }
        self._stated = table_reckonings(case)
        self._unsourced_cells = dict(self._in_unsourced_columns())
        self._searches = self._far_searches = 0
        self._by_value: dict[Decimal, list[Figure]] = defaultdict(list)
        for figure in self.origins:
            if figure.measure is Measure.MONEY:
                self._by_value[figure.value].append(figure)

    def explanations(self, figure: Figure) -> Iterator[Explanation]:
        like, origin = Likeness(figure), self.origins[figure]
        if origin:
            yield origin
        if stated := self._stated.get(figure):
            slip = like.slips.get(stated.expected)
            yield Explanation(
                stated.working, CERTAIN if stated.holds else PLAIN, stated.holds, slip
            )
        elif origin and origin.chance == CERTAIN:
            if figure in demands_in(self._case) or RESULT.search(figure.lead):
                yield from (each for each in self._calculated(like, is_sourced=True) if each.fits)
        else:
            yield from self._repeated(figure)
            yield from self._implied_by_total(like)
            yield from self._demanded_otherwise(like)
            unsourced_rows = self._unsourced_cells.get(figure, 0)
            if not unsourced_rows:
                yield from misquotes(like, self._case, occurs=bool(origin and origin.is_convincing))
            # In a long column that follows no rule, some cell is bound to look like a slip.
            if unsourced_rows <= LONGEST_SHORT_TABLE:
                yield from self._calculated(like, is_sourced=False)

    def _in_unsourced_columns(self) -> Iterator[tuple[Figure, int]]:
        """The cells of each column that is mostly in no source, with the length of the column."""
        for grid in grids_in(self._case.letter):
            for column in grid.figure_columns if len(grid.figure_columns) > 1 else ():
                rows = (row for row in grid.rows if not is_total(row))
                cells = [row.figures[column] for row in rows if column in row.figures]
                if sum(not self.origins.get(cell) for cell in cells) > max(len(cells) / 2, 1):
                    yield from ((cell, len(cells)) for cell in cells)

    def _repeated(self, figure: Figure) -> Iterator[Explanation]:
        """The letter's other mentions of the same sum, unless they are of another invoice."""
        keys = origins_of(self._case).keys
        others = self._by_value[figure.value] if figure.measure is Measure.MONEY else []
        nearest = sorted(others, key=lambda each: abs(each.span.start - figure.span.start))
        for other in nearest[:MOST_REPEATS]:
            is_of_another = figure in keys and keys.get(other, keys[figure]) != keys[figure]
            if other is not figure and not is_of_another:
                yield Explanation(copy_of(other), LIKELY / 4)

    def _calculated(self, like: Likeness, *, is_sourced: bool) -> list[Explanation]:
        figure = like.figure
        self._searches += 1
        if self._searches > MOST_SEARCHES:
            return []
        pools = pools_for(figure, self._case)
        found = _sensible(calculations(like, pools, NEAR_BUDGET))
        is_done = any(
            each.fits and each.chance <= ENOUGH_TO_VOUCH and _precede(each, figure)
            for each in found
        )
        if is_sourced and (is_done or figure not in demands_in(self._case)):
            return found
        if (
            not is_done
            and self._far_searches < MOST_FAR_SEARCHES
            and figure.measure is Measure.MONEY
        ):
            self._far_searches += 1
            found = _sensible(calculations(like, pools, FAR_BUDGET))
        found += _sensible(long_sums(like, pools["m"], self._case))
        return [each for each in found if not self._lacks_a_term(figure, each)]

    def _lacks_a_term(self, figure: Figure, error: Explanation) -> bool:
        """Whether what looks like a slip in one digit is just another of the letter's sums."""
        gap = abs(error.working.value() - figure.value)
        return error.slip is Slip.DIGIT and bool(self._by_value.get(gap))

    def _implied_by_total(self, like: Likeness) -> Iterator[Explanation]:
        """Where a sum fails, the value that would mend it, if that is to be found anywhere."""
        figure = like.figure
        for stated in (each for each in self._stated.values() if not each.holds):
            terms = dict(zip(stated.working.operands, stated.working.formula.signs, strict=False))
            if figure in terms:
                value = figure.value + terms[figure] * (
                    stated.result.value - stated.working.value()
                )
                sourced = origins_of(self._case).between(figure.measure, value, value)
                elsewhere = [each for each in self._by_value[value] if each.column is None]
                for other in (*sourced, *elsewhere)[:1]:
                    yield Explanation(copy_of(other), PLAIN / 2, False, like.slips.get(value))

    def _demanded_otherwise(self, like: Likeness) -> Iterator[Explanation]:
        """The total that the letter has just arrived at, where it then asks for another sum."""
        figure, demands = like.figure, demands_in(self._case)
        is_headline = figure.span.end <= body(self._case).start
        if not (is_headline or figure in demands) or self.origins[figure] or _is_chosen(like):
            return
        earlier = (
            e for e in self.origins if e.span < figure.span and e.measure is not Measure.COUNT
        )
        others = demands if is_headline else list(earlier)[-1:]
        for total in others:
            is_owed = is_headline or _OWED.search(total.lead)
            if is_owed and 0 < abs(total.value - figure.value) <= figure.value * WIDEST_RESTATEMENT:
                yield Explanation(copy_of(total), LIKELY, False, like.slips.get(total.value))


def _is_chosen(like: Likeness) -> bool:
    """Whether a sum asked for may rightly differ from the total, as a cap or a compromise does."""
    demand = like.figure
    return (
        like.is_hedged or not demand.value % ROUND_SUM or bool(_ANOTHER_SUM.search(demand.sentence))
    )


def _corroborated(found: Iterable[Explanation]) -> Iterator[Explanation]:
    """A source's figure is the likelier to be the one meant if the letter's sums also give it."""
    explanations = list(found)
    worked = {
        e.working.value() for e in explanations if not e.fits and not e.copied and e.chance < 1 / 2
    }
    for each in explanations:
        is_confirmed = not each.fits and each.copied and each.copied.value in worked
        yield replace(each, chance=each.chance / 10) if is_confirmed else each


def _sensible(found: Iterable[Explanation]) -> list[Explanation]:
    return [each for each in found if not adds_a_reduction(each.working)]


def _precede(explanation: Explanation, figure: Figure) -> bool:
    operands = explanation.working.operands
    return all(each.source is not figure.source or each.span < figure.span for each in operands)
