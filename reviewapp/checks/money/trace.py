"""What was settled about one figure, and the choice among the explanations that fit it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from reviewapp.checks.money.explanations import CERTAIN, Explanation
from reviewapp.facts.account import Figure, Working


@dataclass(frozen=True, slots=True)
class Trace:
    """A figure may both stand in a source and be worked out in the letter, or be neither."""

    figure: Figure
    origin: Figure | None = None
    is_said_of_the_same: bool = False  # The origin is not merely the same number.
    working: Working | None = None
    is_sure: bool = False  # The working is no coincidence.
    error: Explanation | None = None

    @property
    def is_explained(self) -> bool:
        return bool(self.origin or self.working)

    @property
    def rests_on(self) -> tuple[Figure, ...]:
        working = self.error.working if self.error else self.working
        return working.operands if working else ()


Traces = dict[Figure, Trace]


class _Preference(IntEnum):
    REPEATS_AN_ERROR = auto()
    FROM_THE_LETTER = auto()
    FROM_THE_SOURCES = auto()
    REPEATS = auto()
    DOUBTFUL = auto()


def best_trace(
    figure: Figure, fits: Sequence[Explanation], settled: Traces, demands: Collection[Figure]
) -> Trace:
    letter = figure.source
    origin = next((each for each in fits if each.copied and not each.operands_in(letter)), None)
    # A figure that a source gives is not worked backwards from its own consequences.
    is_given = bool(origin and origin.is_convincing)
    workings = (
        each
        for each in sorted(fits, key=lambda fit: _preference(fit, figure, settled, demands))
        if each is not origin and each.is_convincing
        if not is_given or each.leads_up_to(figure)
        if figure not in settled or not _rests_on(each, figure, settled)
    )
    worked = next(workings, None)
    return Trace(
        figure,
        origin=origin.copied if origin else None,
        is_said_of_the_same=bool(origin and origin.chance == CERTAIN),
        working=worked.working if worked else None,
        is_sure=bool(worked and worked.is_sure),
    )


def as_bottom_line(demand: Trace, fits: Sequence[Explanation], settled: Traces) -> Trace:
    """A demand that adds up the results that nothing else uses is no coincidence, however round."""
    if demand.error or demand.is_sure:
        return demand
    others = [each for each in settled.values() if each.figure.value != demand.figure.value]
    results = {each.figure for each in others if each.working or each.is_said_of_the_same}
    unused = results - {operand for each in others for operand in each.rests_on}
    for working in (fit.working for fit in fits):
        is_addition = len(working.formula.signs) > 1 and not working.subtracts
        if is_addition and unused.issuperset(working.operands):
            return replace(demand, working=working, is_sure=True)
    return demand


def _preference(
    fit: Explanation, figure: Figure, settled: Traces, demands: Collection[Figure]
) -> _Preference:
    if fit.copied in settled:
        is_wrong = fit.copied and settled[fit.copied].error
        return _Preference.REPEATS_AN_ERROR if is_wrong else _Preference.REPEATS
    is_backwards = fit.working.operands[0] in demands and fit.working.subtracts
    if not fit.is_sure or fit.copied or is_backwards:
        return _Preference.DOUBTFUL
    is_of_letter = fit.operands_in(figure.source)
    return _Preference.FROM_THE_LETTER if is_of_letter else _Preference.FROM_THE_SOURCES


def _rests_on(fit: Explanation, figure: Figure, settled: Traces) -> bool:
    seen, waiting = set(), list(fit.working.operands)
    while waiting:
        if (each := waiting.pop()) not in seen and each in settled:
            seen.add(each)
            waiting += settled[each].rests_on
    return figure in seen
