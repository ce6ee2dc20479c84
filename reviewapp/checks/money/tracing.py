"""Tracing each of the letter's figures back to the sources, through the figures before it.

Belief spreads outward from the sources: a calculation counts only once its operands are settled,
so a wrong figure and the total that it feeds can never vouch for each other. When nothing more
can be believed, the plainest error is settled as one, and belief spreads again from there.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from reviewapp.checks.money.candidates import candidates_for
from reviewapp.checks.money.explanations import (
    CERTAIN,
    ENOUGH_TO_EXCUSE,
    ENOUGH_TO_VOUCH,
    Explanation,
)
from reviewapp.facts.account import Figure, Working, demands_in, reckonings_in
from reviewapp.facts.sources import CaseFile, derived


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


@derived
def traces_of(case: CaseFile) -> Traces:
    """In the order of the letter."""
    return _Tracer(case).run()


class _Tracer:
    def __init__(self, case: CaseFile) -> None:
        self._letter = case.letter
        self._candidates = candidates_for(case)
        self._demands = demands_in(case)
        self._open = dict(self._candidates)
        self._traces: Traces = {}
        self._mentions: dict[Decimal, list[Figure]] = {}
        for figure in self._candidates:
            self._mentions.setdefault(figure.value, []).append(figure)
        self._totals = {
            each.result for each in reckonings_in(case.letter) if each.span != each.result.passage
        }

    def run(self) -> Traces:
        while self._open:
            if not self._believe() and not self._accuse():
                self._assume()
        for figure, trace in self._traces.items():
            if not trace.error and (not trace.working or trace.working.is_copy):
                self._traces[figure] = self._traced(figure)
        for figure in self._demands:
            self._close(self._traces[figure])
        return {figure: self._traces[figure] for figure in self._candidates}

    def _close(self, trace: Trace) -> None:
        """A demand that is the sum of the results that nothing else uses is no coincidence."""
        if trace.error or trace.is_sure:
            return
        others = [each for each in self._traces.values() if each.figure.value != trace.figure.value]
        used = {operand for each in others for operand in each.rests_on}
        results = {each.figure for each in others if each.working or each.is_said_of_the_same}
        for fit in self._candidates[trace.figure]:
            operands = fit.working.operands
            is_of_results = len(fit.working.formula.signs) > 1 and results.issuperset(operands)
            if (
                fit.fits
                and is_of_results
                and used.isdisjoint(operands)
                and -1 not in fit.working.formula.signs
            ):
                self._traces[trace.figure] = replace(trace, working=fit.working, is_sure=True)
                return

    def _believe(self) -> bool:
        before = len(self._open)
        for figure in list(self._open):
            best = next((each for each in self._ready(figure) if each.fits), None)
            if best and best.is_convincing and not self._rival(figure, best):
                self._settle(self._traced(figure))
        return len(self._open) < before

    def _rival(self, figure: Figure, fit: Explanation) -> bool:
        """Whether it is likelier to be wrong than to be explained like that."""
        mentions = [figure] if fit.copied or fit.chance == CERTAIN else self._mentions[figure.value]
        candidates = (each for mention in mentions for each in self._open.get(mention, ()))
        errors = (each for each in candidates if not each.fits and each.is_convincing)
        if figure in self._totals:
            return any(errors)
        is_repeat = bool(fit.copied and fit.copied.source is self._letter)
        return not is_repeat and any(5 * each.chance <= fit.chance for each in errors)

    def _accuse(self) -> bool:
        errors = [
            (not self._is_of_source(error), figure.span, figure, error)
            for figure in self._open
            if (error := self._error(figure))
        ]
        if errors:
            *_, figure, error = min(errors, key=lambda each: each[:2])
            self._settle(Trace(figure, error=error))
        return bool(errors)

    def _error(self, figure: Figure) -> Explanation | None:
        error = next((e for e in self._ready(figure) if not e.fits and e.is_convincing), None)
        if not error or figure in self._totals:
            return error
        for fit in (each for each in self._open[figure] if each.fits):
            if self._is_ready(figure, fit):
                if fit.chance < min(5 * error.chance, ENOUGH_TO_EXCUSE):
                    return None
            elif self._may_yet_explain(figure, fit, error):
                return None
        return error

    def _may_yet_explain(self, figure: Figure, fit: Explanation, error: Explanation) -> bool:
        """Whether the figure looks like a result, whose working is to be settled first."""
        if not fit.is_convincing or fit.working.is_copy:
            return False
        waiting = [each for each in fit.working.operands if each in self._open]
        is_itemised_after = -1 not in fit.working.formula.signs and not (
            error.copied and self._is_of_source(error)
        )
        return is_itemised_after or all(each.span < figure.span for each in waiting)

    def _assume(self) -> None:
        """Take on trust what nothing explains, or failing that the first that waits on others."""

        def is_awaited(figure: Figure) -> bool:
            return any(
                each.is_convincing
                and (not each.fits or not each.working.is_copy)
                and all(
                    o.span < figure.span or -1 not in each.working.formula.signs
                    for o in each.working.operands
                )
                for each in self._open[figure]
            )

        first: dict[object, Figure] = {}
        for figure in self._open:
            first.setdefault(figure.value, figure)
        awaited = {figure.value for figure in self._open if is_awaited(figure)}
        leaves = [figure for value, figure in first.items() if value not in awaited]
        for figure in leaves or [next(iter(self._open))]:
            self._settle(self._traced(figure))

    def _traced(self, figure: Figure) -> Trace:
        fits = [each for each in self._ready(figure) if each.fits]
        origin = next((each for each in fits if each.copied and self._is_of_source(each)), None)
        workings = (
            each
            for each in sorted(fits, key=self._preference)
            if each is not origin
            and each.is_convincing
            and self._is_fit_to_show(figure, each, origin)
        )
        worked = next(workings, None)
        return Trace(
            figure,
            origin.copied if origin else None,
            bool(origin and origin.chance == CERTAIN),
            worked.working if worked else None,
            bool(worked and worked.chance <= ENOUGH_TO_VOUCH),
        )

    def _preference(self, fit: Explanation) -> int:
        """A sure working says more than a repetition, unless what is repeated was found wrong."""
        repeated = self._traces.get(fit.copied) if fit.copied else None
        if repeated:
            return 0 if repeated.error else 3
        is_backwards = fit.working.operands[0] in self._demands and -1 in fit.working.formula.signs
        if fit.chance > ENOUGH_TO_VOUCH or fit.copied or is_backwards:
            return 4
        return 2 if self._is_of_source(fit) else 1

    def _is_fit_to_show(self, figure: Figure, fit: Explanation, origin: Explanation | None) -> bool:
        """A figure that a source gives is not worked backwards from its own consequences."""
        in_letter = [each for each in fit.working.operands if each.source is self._letter]
        if origin and origin.is_convincing and any(each.span > figure.span for each in in_letter):
            return False
        return figure not in self._traces or not self._depends(in_letter, figure)

    def _depends(self, operands: list[Figure], figure: Figure) -> bool:
        seen, waiting = set(), list(operands)
        while waiting:
            if (each := waiting.pop()) not in seen and each in self._traces:
                seen.add(each)
                waiting += self._traces[each].rests_on
        return figure in seen

    def _ready(self, figure: Figure) -> Iterator[Explanation]:
        return (each for each in self._candidates[figure] if self._is_ready(figure, each))

    def _is_ready(self, figure: Figure, explanation: Explanation) -> bool:
        return not any(each in self._open for each in explanation.working.operands)

    def _is_of_source(self, explanation: Explanation) -> bool:
        return all(each.source is not self._letter for each in explanation.working.operands)

    def _settle(self, trace: Trace) -> None:
        self._traces[trace.figure] = trace
        del self._open[trace.figure]
