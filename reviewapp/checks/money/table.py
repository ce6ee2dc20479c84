"""The letter's sums beside what the sources give: the demand, and what it is made of."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from reviewapp.checks.model import MoneyRow
from reviewapp.checks.money.audit import Audit, audit_of
from reviewapp.checks.money.labels import label_of
from reviewapp.checks.money.trace import Trace, Traces
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, Measure, demands_in
from reviewapp.facts.sources import CaseFile

MOST_ROWS = 10
DEPTH = 2


def money_rows(case: CaseFile) -> list[MoneyRow]:
    """In the order of the letter, with the sum demanded last."""
    audit, traces = audit_of(case), traces_of(case)
    demands = _best_mentions(demands_in(case), traces)
    asked = {figure.value for figure in demands}
    sums = [each for each in traces if each.measure is Measure.MONEY and each.value not in asked]
    shown = _best_mentions([each for each in sums if each in audit.right], traces)[:MOST_ROWS]
    levels = _levels(demands, traces) if demands else [list(filter(audit.working_of, sums))]
    for level in levels:
        more = [each for each in level if each in sums and each not in shown]
        if len(shown) + len(more) > MOST_ROWS:
            break
        shown += more
    shown.sort(key=lambda figure: figure.span)
    return [
        *(_row(figure, label_of(traces[figure], case), audit) for figure in shown),
        *(_row(figure, "Sum demanded", audit, demanded=True) for figure in demands),
    ]


def _best_mentions(figures: Sequence[Figure], traces: Traces) -> list[Figure]:
    """For each sum, the first place where it is worked out, or else its first."""

    def is_worked_out(figure: Figure) -> bool:
        trace = traces[figure]
        return bool(trace.error or (trace.is_sure and trace.working and not trace.working.is_copy))

    best: dict[Decimal, Figure] = {}
    for figure in sorted(figures, key=lambda figure: not is_worked_out(figure)):
        best.setdefault(figure.value, figure)
    return list(best.values())


def _levels(demands: list[Figure], traces: Traces) -> Iterator[list[Figure]]:
    """The terms of the demand, and then theirs. A table's row is shown by its result alone."""
    level = demands
    for depth in range(DEPTH):
        wholes = (each for each in level if not depth or _is_a_sum(traces[each]))
        level = list(dict.fromkeys(term for each in wholes for term in _terms(each, traces)))
        yield level


def _is_a_sum(trace: Trace) -> bool:
    return bool(trace.working and trace.working.formula.signs)


def _terms(figure: Figure, traces: Traces) -> list[Figure]:
    operands = traces[figure].rests_on
    is_in_one_row = figure.column is not None and any(o.column != figure.column for o in operands)
    return [] if len(operands) < 2 or is_in_one_row else [o for o in operands if o in traces]


def _row(figure: Figure, label: str, audit: Audit, *, demanded: bool = False) -> MoneyRow:
    cause, origin = audit.causes.get(figure), audit.origin_of(figure)
    working = audit.working_of(figure) or (f"As in {origin.source.name}" if origin else "")
    if cause and cause.figure in (figure, origin):
        working = cause.working or cause.reason
    is_traced = bool(working) and not audit.untraced_behind(figure)
    return MoneyRow(
        label=label,
        span=figure.span,
        currency=figure.currency or "",
        claimed=figure.value,
        recomputed=audit.right.get(figure, figure.value if is_traced else None),
        working=working,
        demanded=demanded,
        evidence=(cause and cause.evidence) or audit.evidence_for(figure),
    )
