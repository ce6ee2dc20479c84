"""What the audit of the letter's figures comes to: findings, and claims that were verified."""

from collections.abc import Iterator

from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.checks.money.audit import Audit, audit_of
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.rewriting import edit_to
from reviewapp.checks.money.source_sums import cited, describe
from reviewapp.checks.money.trace import Trace
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, Measure, reckonings_in
from reviewapp.facts.sources import CaseFile, Kind

MOST_NOTES_FOR_A_SOURCE = 3


def traced_figures(case: CaseFile) -> Iterator[Finding | Claim]:
    audit = audit_of(case)
    yield from _findings(case, Family.AMOUNT, Family.ARITHMETIC, Family.AMENDMENT)
    yield from map(_note, audit.doubts)
    for figure, trace in traces_of(case).items():
        is_sound = audit.right.keys().isdisjoint((figure, *trace.rests_on))
        if is_sound and (claim := _claim(trace, audit)):
            yield claim


def counted_payments(case: CaseFile) -> Iterator[Finding]:
    return _findings(case, Family.PAYMENT)


def source_arithmetic(case: CaseFile) -> Iterator[Finding]:
    """A blocker where the letter relies on the wrong figure, and a note where it does not."""
    relied_on = list(_findings(case, Family.SOURCE_ARITHMETIC))
    yield from relied_on
    shown = {evidence for finding in relied_on for evidence in finding.evidence}
    for source in case.sources:
        broken = [each for each in reckonings_in(source, case) if not each.holds]
        for each in broken[:MOST_NOTES_FOR_A_SOURCE]:
            if cited(each) not in shown:
                yield Finding(
                    kind=Family.SOURCE_ARITHMETIC,
                    severity=Severity.MINOR,
                    span=None,
                    summary=f"{describe(each)} The letter does not rely on the wrong figure.",
                    working=each.working.show(each.result),
                    fix=f"Have {source.name} corrected.",
                    evidence=(cited(each),),
                    arithmetic=True,
                )


def _note(doubt: Fault) -> Finding:
    return Finding(
        kind=doubt.kind,
        severity=Severity.MINOR,
        span=doubt.figure.span,
        summary=f"{doubt.reason} They may be different things.",
        fix=f"Check where {doubt.figure.show()} comes from.",
        evidence=doubt.evidence,
    )


def _findings(case: CaseFile, *kinds: Family) -> Iterator[Finding]:
    audit = audit_of(case)
    for figure, trace in traces_of(case).items():
        if (cause := audit.causes.get(figure)) and cause.kind in kinds:
            yield _finding(trace, cause, audit)


def _finding(trace: Trace, cause: Fault, audit: Audit) -> Finding:
    figure, right = trace.figure, audit.right[trace.figure]
    is_root = cause.figure in (figure, trace.origin)
    demand = audit.demand_spoilt_by(cause)
    working = [cause.working]
    if not is_root and trace.working and not trace.working.is_copy:
        working.append(trace.working.show(figure, audit.right))
    is_mechanical = not cause.fix
    change = f"Change {figure.written} to {figure.show(right)}."
    return Finding(
        kind=cause.kind,
        severity=_severity(figure, cause, demand, is_root=is_root),
        span=cause.span if cause.span and cause.figure is figure else figure.span,
        summary=_summary(figure, cause, demand, audit, is_root=is_root),
        working="; ".join(filter(None, working)),
        fix=cause.fix if cause.fix and is_root else change,
        assumes=cause.assumes,
        evidence=cause.evidence or audit.evidence_for(cause.figure),
        arithmetic=cause.is_arithmetic and (is_root or figure.column is not None),
        edit=edit_to(figure, right) if is_mechanical else None,
    )


def _severity(figure: Figure, cause: Fault, demand: Figure | None, *, is_root: bool) -> Severity:
    """The cause and the demand that it spoils are blockers; the steps between are only wrong."""
    is_premise = cause.kind in (Family.SOURCE_ARITHMETIC, Family.AMENDMENT, Family.PAYMENT)
    if demand and figure.value == demand.value:
        return Severity.BLOCKER
    return Severity.BLOCKER if (demand or is_premise) and is_root else Severity.MAJOR


def _summary(
    figure: Figure, cause: Fault, demand: Figure | None, audit: Audit, *, is_root: bool
) -> str:
    should_be = f"{figure.show()} should be {figure.show(audit.right[figure])}."
    if not is_root:
        lead = "The sum demanded is wrong: " if demand and figure.value == demand.value else ""
        return f"{lead}{should_be} {cause.reason}"
    reason = (
        cause.reason if cause.figure is figure else f"{cause.reason} The letter repeats the error."
    )
    if not demand or (demand.value == figure.value and cause.kind is not Family.PAYMENT):
        return reason
    return f"{reason} The sum demanded should be {demand.show(audit.right[demand])}."


def _claim(trace: Trace, audit: Audit) -> Claim | None:
    figure, working = trace.figure, audit.working_of(trace.figure)
    if working:
        untraced = audit.untraced_behind(figure)
        if untraced:
            note = f"{working}, but {untraced[0].show()} was not found in the sources."
            return Claim(
                span=figure.span, basis=Basis.INFERRED, status=ClaimStatus.NOT_CHECKABLE, note=note
            )
        basis, note = Basis.MEASURED, working
    elif (origin := audit.origin_of(figure)) and not _is_contract_term(figure, origin):
        basis, note = Basis.CHECKED, f"As in {origin.source.name}."
    else:
        return None
    evidence = audit.evidence_for(figure)
    if not evidence:
        return None
    return Claim(
        span=figure.span, basis=basis, status=ClaimStatus.SUPPORTED, note=note, evidence=evidence
    )


def _is_contract_term(figure: Figure, origin: Figure) -> bool:
    """A contract's rates and periods are for the checks that know which clause is in force."""
    is_agreed = origin.source.kind in (Kind.CONTRACT, Kind.AMENDMENT)
    return is_agreed and figure.measure is not Measure.MONEY
