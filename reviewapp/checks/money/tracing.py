"""Tracing each of the letter's figures back to the sources, through the figures before it.

Belief spreads outward from the sources: a calculation counts only once its operands are settled,
so a wrong figure and the total that it feeds can never vouch for each other. When nothing more
can be believed, the plainest error is settled as one, and belief spreads again from there.
"""

from collections.abc import Iterator
from decimal import Decimal

from reviewapp.checks.money.candidates import candidates_for
from reviewapp.checks.money.explanations import CERTAIN, Explanation
from reviewapp.checks.money.trace import Trace, Traces, as_bottom_line, best_trace
from reviewapp.facts.account import Figure, demands_in, reckonings_in
from reviewapp.facts.sources import CaseFile, derived


@derived
def traces_of(case: CaseFile) -> Traces:
    """In the order of the letter."""
    return _Tracer(case).run()


class _Tracer:
    def __init__(self, case: CaseFile) -> None:
        self._letter = case.letter
        self._demands = demands_in(case)
        self._candidates = candidates_for(case)
        self._open = dict(self._candidates)
        self._settled: Traces = {}
        self._mentions: dict[Decimal, list[Figure]] = {}
        for figure in self._candidates:
            self._mentions.setdefault(figure.value, []).append(figure)
        # Nothing excuses a column's total for not being the sum of the column.
        self._totals = {
            each.result for each in reckonings_in(case.letter) if each.span != each.result.passage
        }

    def run(self) -> Traces:
        while self._open:
            if not self._believe() and not self._accuse():
                self._assume()
        # A figure that was settled early may be worked from some that were settled after it.
        for figure, trace in self._settled.items():
            if not trace.error and (not trace.working or trace.working.is_copy):
                self._settled[figure] = self._best_trace(figure)
        for figure in self._demands:
            demand = self._settled[figure]
            self._settled[figure] = as_bottom_line(demand, self._fits(figure), self._settled)
        return {figure: self._settled[figure] for figure in self._candidates}

    def _believe(self) -> bool:
        before = len(self._open)
        for figure in list(self._open):
            fits = self._fits(figure)
            if fits and fits[0].is_convincing and not self._is_likelier_wrong(figure, fits[0]):
                self._settle(self._best_trace(figure))
        return len(self._open) < before

    def _is_likelier_wrong(self, figure: Figure, fit: Explanation) -> bool:
        """A lucky calculation at one mention of a sum must not clear an error seen at another."""
        is_direct = fit.copied or fit.chance == CERTAIN
        mentions = [figure] if is_direct else self._mentions[figure.value]
        errors = [error for each in mentions if each in self._open for error in self._errors(each)]
        if figure in self._totals:
            return bool(errors)
        is_repeat = fit.copied and fit.operands_in(self._letter)
        return not is_repeat and any(error.outweighs(fit) for error in errors)

    def _accuse(self) -> bool:
        """Errors against a source come first, since others may follow from them."""
        errors = {figure: error for figure in self._open if (error := self._standing_error(figure))}
        if errors:
            first = min(errors, key=lambda figure: bool(errors[figure].operands_in(self._letter)))
            self._settle(Trace(first, error=errors[first]))
        return bool(errors)

    def _standing_error(self, figure: Figure) -> Explanation | None:
        error = next(filter(self._is_ready, self._errors(figure)), None)
        if not error or figure in self._totals:
            return error
        fits = (each for each in self._candidates[figure] if each.fits)
        return None if any(self._excuses(fit, figure, error) for fit in fits) else error

    def _excuses(self, fit: Explanation, figure: Figure, error: Explanation) -> bool:
        if self._is_ready(fit):
            return not error.outweighs(fit)
        if fit.copied or not fit.is_convincing:
            return False
        if error.is_glaring and error.leads_up_to(figure) and not fit.leads_up_to(figure):
            return False  # What comes later may only have been worked from the wrong figure.
        # The figure looks like a result, so its working is to be settled first.
        is_misquote = error.copied and not error.operands_in(self._letter)
        return fit.leads_up_to(figure) or not (fit.working.subtracts or is_misquote)

    def _assume(self) -> None:
        """Take on trust what nothing explains, or failing that the first that waits on others."""
        waiting = {figure.value for figure in self._open if self._is_waiting(figure)}
        first_mentions = {figure.value: figure for figure in reversed(self._open)}
        unexplained = [figure for value, figure in first_mentions.items() if value not in waiting]
        for figure in unexplained[::-1] or [next(iter(self._open))]:
            self._settle(self._best_trace(figure))

    def _is_waiting(self, figure: Figure) -> bool:
        return any(
            each.leads_up_to(figure) or not each.working.subtracts
            for each in self._candidates[figure]
            if each.is_convincing and not (each.fits and each.copied)
        )

    def _best_trace(self, figure: Figure) -> Trace:
        return best_trace(figure, self._fits(figure), self._settled, self._demands)

    def _fits(self, figure: Figure) -> list[Explanation]:
        return [each for each in self._candidates[figure] if each.fits and self._is_ready(each)]

    def _errors(self, figure: Figure) -> Iterator[Explanation]:
        return (each for each in self._candidates[figure] if not each.fits and each.is_convincing)

    def _is_ready(self, explanation: Explanation) -> bool:
        return not any(each in self._open for each in explanation.working.operands)

    def _settle(self, trace: Trace) -> None:
        self._settled[trace.figure] = trace
        del self._open[trace.figure]
