"""The letter's figures worked out again with every fault put right."""

from dataclasses import dataclass, field
from decimal import Decimal

from reviewapp.checks.model import Family
from reviewapp.checks.money.amended import replaced_figures
from reviewapp.checks.money.duplicates import double_counts
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.misstated import misstatement, words_against_figures
from reviewapp.checks.money.payments import ignored_reductions
from reviewapp.checks.money.slips import Likeness
from reviewapp.checks.money.source_sums import miscast_figures
from reviewapp.checks.money.trace import Trace
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, Measure, demands_in, is_asked_for
from reviewapp.facts.account.working import agrees, rounded
from reviewapp.facts.sources import CaseFile, Evidence, derived

MOST_EVIDENCE = 8

# Where two explain one figure, the later is the truer cause.
_FAULT_FINDERS = (
    miscast_figures,
    replaced_figures,
    words_against_figures,
    double_counts,
    ignored_reductions,
)


@dataclass(slots=True)
class Audit:
    case: CaseFile
    right: dict[Figure, Decimal] = field(default_factory=dict)  # For the wrong figures only.
    causes: dict[Figure, Fault] = field(default_factory=dict)
    cleared: frozenset[Figure] = frozenset()  # Suspected, but borne out by what follows from them.
    doubts: list[Fault] = field(default_factory=list)  # Too unsure to act on.
    _done: set[Figure] = field(default_factory=set)

    def record(self, figure: Figure, right: Decimal, cause: Fault) -> None:
        self.right[figure], self.causes[figure] = right, cause

    def rework(self, figure: Figure) -> None:
        trace = traces_of(self.case).get(figure)
        if not trace or figure in self._done:
            return
        self._done.add(figure)
        for operand in trace.rests_on:
            self.rework(operand)
        if figure in self.right:
            return
        if not trace.error:
            self._carry_forward(trace)
        elif figure in self.cleared:
            return
        elif fault := misstatement(figure, trace.error, self.right, self.case):
            if trace.error.is_a_hunch:
                self.doubts.append(fault)
            else:
                self.record(figure, fault.right, fault)

    def _carry_forward(self, trace: Trace) -> None:
        figure, origin, working = trace.figure, trace.origin, trace.working
        wrong = [each for each in trace.rests_on if each in self.right]
        if origin and origin in self.right:
            self.record(figure, self.right[origin], self.causes[origin])
        elif (
            working
            and wrong
            and figure.measure is not Measure.PERCENT
            and all(self.right[each] or working.formula.signs for each in wrong)
        ):
            value = working.value(self.right)
            if not agrees(value, figure):
                self.record(figure, rounded(value, figure), self.causes[wrong[0]])

    def align_demands(self) -> None:
        """A sum demanded that is wrong in one place is wrong in all, however each was reached."""
        demands = demands_in(self.case)
        wrong = {each.value: each for each in demands if each in self.right}
        for figure in demands:
            other = wrong.get(figure.value)
            if other and figure not in self.right and is_asked_for(figure):
                self.record(figure, self.right[other], self.causes[other])

    def wrongly_suspected(self) -> frozenset[Figure]:
        """Putting such a figure "right" would spoil a sum that a source confirms."""
        traces = traces_of(self.case)
        return frozenset(
            cause.figure
            for figure, cause in self.causes.items()
            if cause.kind in (Family.AMOUNT, Family.ARITHMETIC) and cause.figure is not figure
            if (trace := traces.get(figure)) and trace.origin and trace.origin not in self.right
            if trace.is_sure and figure.value != cause.figure.value
            if not Likeness(figure).has_few_digits
        )

    def demand_spoilt_by(self, cause: Fault) -> Figure | None:
        demands = (each for each in demands_in(self.case) if each in self.causes)
        return next((each for each in demands if self.causes[each].reason == cause.reason), None)

    def working_of(self, figure: Figure) -> str:
        """How a figure, or the one that it repeats, is worked out; empty if it is not."""
        trace = self._first_told(figure)
        return (
            trace.working.show(figure, self.right)
            if trace and trace.working and trace.is_sure
            else ""
        )

    def origin_of(self, figure: Figure) -> Figure | None:
        """Where a source gives the figure, and says it of the same thing."""
        mentions = (traces_of(self.case)[figure], self._first_told(figure))
        return next((each.origin for each in mentions if each and each.is_said_of_the_same), None)

    def _first_told(self, figure: Figure) -> Trace | None:
        traces = traces_of(self.case)
        trace = traces.get(figure)
        while trace and trace.working and trace.working.is_copy:
            trace = traces.get(trace.working.operands[0])
        return trace

    def untraced_behind(self, figure: Figure) -> list[Figure]:
        """The sums and rates, of all that a figure rests on, that no source accounts for."""
        ends = self._ends(figure)
        return [
            each
            for each in ends
            if each.source is self.case.letter and each.measure is not Measure.COUNT
        ]

    def evidence_for(self, figure: Figure) -> tuple[Evidence, ...]:
        ends = (each for each in self._ends(figure) if each.source is not self.case.letter)
        return tuple(dict.fromkeys(each.evidence for each in ends))[:MOST_EVIDENCE]

    def _ends(self, figure: Figure) -> list[Figure]:
        """Follow the workings down until they reach a source, or a figure that has none."""
        traces = traces_of(self.case)
        reached, ends = {figure: None}, []
        waiting = [figure]
        for each in waiting:
            trace = traces.get(each)
            if trace and trace.origin and (trace.is_said_of_the_same or not trace.rests_on):
                ends.append(trace.origin)
            elif trace and trace.rests_on and (each in self.right or not trace.error):
                waiting += [operand for operand in trace.rests_on if operand not in reached]
                reached.update(dict.fromkeys(trace.rests_on))
            else:
                ends.append(each)
        return ends


@derived
def audit_of(case: CaseFile) -> Audit:
    faults = [fault for find in _FAULT_FINDERS for fault in find(case)]
    first = _worked_through(Audit(case), faults)
    cleared = first.wrongly_suspected()
    return _worked_through(Audit(case, cleared=cleared), faults) if cleared else first


def _worked_through(audit: Audit, faults: list[Fault]) -> Audit:
    for fault in faults:
        audit.record(fault.figure, fault.right, fault)
    for figure in traces_of(audit.case):
        audit.rework(figure)
    audit.align_demands()
    return audit
