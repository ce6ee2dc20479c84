"""What the sum demanded is made of: the figures added to reach it and those taken away."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.checks.money.trace import Traces
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, demands_in
from reviewapp.facts.sources import CaseFile, derived


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    figure: Figure
    sign: int
    whole: "Part | None" = None  # The sum that it goes into.

    @property
    def wholes(self) -> Iterator["Part"]:
        part = self.whole
        while part:
            yield part
            part = part.whole


@derived
def parts_of_demand(case: CaseFile) -> list[Part]:
    """The demand itself and its terms, each sum before its own terms."""
    traces = traces_of(case)
    parts = [Part(figure, 1) for figure in demands_in(case)]
    seen = {(part.figure, part.sign) for part in parts}
    for part in parts:
        for term in _terms(part, traces):
            if (term.figure, term.sign) not in seen:
                seen.add((term.figure, term.sign))
                parts.append(term)
    return parts


def _terms(part: Part, traces: Traces) -> list[Part]:
    trace = traces.get(part.figure)
    working = trace and (trace.error.working if trace.error else trace.working)
    if not working:
        return []
    pairs = zip(working.operands, working.formula.signs, strict=False)
    return [Part(figure, part.sign * sign, part) for figure, sign in pairs]
