"""The contract is in force, or at an end, as the letter says and on the dates that it gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from reviewapp.checks.claims import recomputed
from reviewapp.checks.contract.exit_fees import cost_of_leaving
from reviewapp.checks.contract.non_renewal import check_non_renewal
from reviewapp.checks.contract.timeline import assumptions, history, is_about
from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.moves import moves_in
from reviewapp.facts.assertions.purpose import notices_declared
from reviewapp.facts.assertions.sentences import letter_says
from reviewapp.facts.assertions.tenure import Premise, Tenure, premises_in
from reviewapp.facts.contract import Continuation, agreement_of
from reviewapp.facts.contract.timeline import DAY
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.mentions import Period, Unit
from reviewapp.facts.prose.steps import Step
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.provisions.standing import Standing, standing_of
from reviewapp.facts.sources import CaseFile

_RENEWAL = words(r"\S*renew\w*|extension|rolled")
_BY_AN_ACT = words(r"by (?:our|your|its|my|a|written) (?:\w+ )?(?:notice|letter|agreement)")
_EXPIRED = words("expired", "lapsed", "r[au]n out")

Outcomes = Iterator[Finding | Claim]


def check_standing(case: CaseFile) -> Outcomes:
    standing = standing_of(case)
    if not standing:
        yield from _check_open_ended(case)
        return
    for premise in premises_in(case):
        yield from _TESTS[premise.tenure](case, standing, premise)
    yield from check_non_renewal(case, standing)


def _check_open_ended(case: CaseFile) -> Iterator[Finding]:
    """A contract with no term can be terminated, but it cannot expire."""
    agreement = agreement_of(case)
    if not agreement or agreement.timeline.continuation is not Continuation.INDEFINITE:
        return
    for premise in premises_in(case):
        if premise.tenure is Tenure.ENDED and premise.sentence.part(premise.span).has(_EXPIRED):
            yield Finding(
                kind=Family.RENEWAL,
                severity=Severity.BLOCKER,
                span=_with_date(premise),
                summary="The contract has no end date, so it cannot have expired.",
                fix="Say that it remains in force, or name the notice that terminated it.",
                assumes=("No amendment that gives it a term is missing from the file.",),
                evidence=agreement.timeline.evidence,
            )


def _ended(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    if not standing.stint:
        if not (standing.may_continue or standing.was_cut_short):
            yield from _dated(case, standing, premise, [standing.stints[-1].last_day])
    elif (
        not standing.was_cut_short
        and not _knows_it_renewed(case, premise)
        and not _names_true_end(standing, premise)
        and not _lies_ahead(standing, premise)
    ):
        yield _still_in_force(case, standing, premise)


def _no_renewal(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    if standing.timeline.continuation is Continuation.EVERGREEN and not standing.notice:
        yield from _ended(case, standing, premise)


def _knows_it_renewed(case: CaseFile, premise: Premise) -> bool:
    """A letter that says elsewhere that the contract renewed cannot mean that it is over."""
    limb = premise.sentence.limb(premise.span)
    others = (each for each in premises_in(case) if not limb.span.covers(each.span))
    return any(each.tenure is Tenure.RENEWED for each in others)


def _names_true_end(standing: Standing, premise: Premise) -> bool:
    dates = (each for each in premise.sentence.dates if each.value)
    return any(standing.stint and is_about(each, standing.stint.last_day) for each in dates)


def _lies_ahead(standing: Standing, premise: Premise) -> bool:
    day = premise.when.nearest(standing.today) if premise.when else None
    return day is not None and day >= standing.today


def _term_ended(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    ends = [stint.last_day for stint in standing.stints if stint.last_day < standing.today]
    if standing.stint and not _knows_it_renewed(case, premise) and premise.claims_freedom:
        yield _still_in_force(case, standing, premise)
    elif ends:
        yield from _dated(case, standing, premise, ends)


def _rolling(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    stint = standing.stint
    if not stint or not stint.first_day:
        return
    if stint.last_day < Period(1, Unit.MONTH).after(stint.first_day) + DAY:
        yield _borne_out(case, standing, premise.span)
    elif standing.has_renewed and not premise.is_proposal and not _knows_it_renewed(case, premise):
        yield _still_in_force(case, standing, premise)


def _renewed(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    if standing.has_renewed:
        renewals = standing.stints[1:]
        days = [day for stint in renewals for day in (stint.first_day, stint.last_day) if day]
        yield from _dated(case, standing, premise, days)
        yield from _lasting(case, standing, premise)
    elif not standing.stint:
        yield from _lapsed(case, standing, premise)


def _lasting(case: CaseFile, standing: Standing, premise: Premise) -> Iterator[Finding]:
    """The length of a renewal, and the day to which it is said to run."""
    stint, stated, agreed = standing.stints[-1], premise.length, standing.timeline.renewal
    if stated and agreed and not stated.period.same_length(agreed):
        yield Finding(
            kind=Family.RENEWAL,
            severity=Severity.BLOCKER,
            span=stated.span,
            summary=f"The contract renews for {agreed} at a time, not {stated.period}.",
            working=history(case, standing),
            fix=f"Say that it runs until {in_letters_style(case, stint.last_day)}.",
            evidence=standing.evidence,
        )
    if premise.until and premise.until != premise.when:
        ends = [each.last_day for each in standing.stints]
        outcomes = _dated(case, standing, replace(premise, when=premise.until), ends)
        yield from (each for each in outcomes if isinstance(each, Finding))


def _in_force(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    if not standing.stint:
        yield from _lapsed(case, standing, premise)
    elif premise.when:
        yield from _runs_until(case, standing, premise)
    elif not standing.was_cut_short:
        yield _borne_out(case, standing, premise.span)


def _runs_until(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    """A termination, in the letter or on file, sets a date of its own."""
    is_terminated = any(move.step is Step.TERMINATE and move.is_firm for move in moves_in(case))
    if not premise.when or standing.was_cut_short:
        return
    is_notice = notices_declared(case) and not letter_says(case, _RENEWAL)
    if (is_terminated or is_notice) and not premise.is_of_term:
        return
    if standing.stint:
        timeline = standing.timeline
        ends = [stint.last_day for stint in standing.stints]
        others = (timeline.end_after_notice(standing.today), timeline.start)
        days = ends[-1:] if premise.is_of_term else [*ends, *filter(None, others)]
        yield from _dated(case, standing, premise, days)
    elif _lies_ahead(standing, premise):
        yield from _lapsed(case, standing, premise)


def _will_renew(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    continuation = standing.timeline.continuation
    is_silent = continuation is Continuation.NONE and not standing.may_continue
    if (is_silent or continuation is Continuation.OPTION) and premise.is_automatic:
        yield Finding(
            kind=Family.RENEWAL,
            severity=Severity.BLOCKER,
            span=premise.span,
            summary="The contract does not renew by itself: it ends unless it is extended.",
            working=history(case, standing),
            fix="Say that it will end, unless it is extended as the contract provides.",
            evidence=standing.evidence,
        )
    elif standing.stint and not standing.ends_on and premise.when:
        following = standing.timeline.stint_on(standing.stint.last_day + DAY)
        days = [following.first_day, following.last_day] if following else []
        days += [stint.first_day for stint in standing.stints[1:] if premise.is_habitual]
        yield from _dated(case, standing, premise, [day for day in days if day])
        if following and premise.until and premise.until != premise.when:
            until = replace(premise, when=premise.until)
            outcomes = _dated(case, standing, until, [standing.stint.last_day, following.last_day])
            yield from (each for each in outcomes if isinstance(each, Finding))


def _notice_due(case: CaseFile, standing: Standing, premise: Premise) -> Outcomes:
    deadlines = [stint.notice_deadline for stint in standing.stints if stint.notice_deadline]
    if premise.when:
        yield from _dated(case, standing, premise, deadlines)


_TESTS: dict[Tenure, Callable[[CaseFile, Standing, Premise], Outcomes]] = {
    Tenure.ENDED: _ended,
    Tenure.UNBOUND: _ended,
    Tenure.NO_RENEWAL: _no_renewal,
    Tenure.TERM_ENDED: _term_ended,
    Tenure.ROLLING: _rolling,
    Tenure.RENEWED: _renewed,
    Tenure.IN_FORCE: _in_force,
    Tenure.RUNS_UNTIL: _runs_until,
    Tenure.WILL_RENEW: _will_renew,
    Tenure.NOTICE_DUE: _notice_due,
}


def _dated(case: CaseFile, standing: Standing, premise: Premise, days: list[date]) -> Outcomes:
    """The premise holds, so what is left to test is its date."""
    when = premise.when
    if not when:
        yield _borne_out(case, standing, premise.span)
    elif any(is_about(when, day) for day in days):
        yield _borne_out(case, standing, Span(premise.span.start, when.span.end))
    elif days and (stated := when.nearest(standing.today)):
        right = in_letters_style(case, min(days, key=lambda day: abs(day - stated)))
        is_ahead = max(stated, *days) >= standing.today and premise.tenure is not Tenure.TERM_ENDED
        weight = Severity.BLOCKER if is_ahead else Severity.MAJOR
        yield Finding(
            kind=Family.RENEWAL,
            severity=Severity.MINOR if standing.may_run_from(stated) else weight,
            span=when.span,
            summary=f"By the contract's own terms this date is {right}.",
            working=history(case, standing),
            fix=f"Say {right}.",
            assumes=assumptions(standing),
            evidence=standing.evidence,
            edit=Edit(when.span, right),
        )


def _borne_out(case: CaseFile, standing: Standing, span: Span) -> Claim:
    claim = recomputed(span, history(case, standing), *standing.evidence)
    if standing.stint or not standing.notice or standing.notice.is_on_file:
        return claim
    note = "This holds only if the notice was given, and the file does not show it."
    return replace(claim, basis=Basis.ASSUMED, status=ClaimStatus.NOT_CHECKABLE, note=note)


def _still_in_force(case: CaseFile, standing: Standing, premise: Premise) -> Finding:
    stint = standing.stint
    assert stint
    until = in_letters_style(case, stint.last_day)
    renewed_on = stint.first_day if standing.has_renewed else None
    state = f"renewed on {in_letters_style(case, renewed_on)} and runs" if renewed_on else "runs"
    fee = cost_of_leaving(case, standing, standing.today)
    return Finding(
        kind=Family.RENEWAL,
        severity=Severity.BLOCKER,
        span=_with_date(premise),
        summary=f"The contract is still in force: it {state} until {until}."
        + (f" {fee.summary}" if fee else ""),
        working=" ".join([history(case, standing), fee.working if fee else ""]).strip(),
        fix=f"Say that the contract runs until {until}, and take out whatever treats it as over.",
        assumes=assumptions(standing),
        evidence=(*standing.evidence, *(fee.evidence if fee else ())),
    )


def _lapsed(case: CaseFile, standing: Standing, premise: Premise) -> Iterator[Finding]:
    if (
        standing.timeline.continuation is Continuation.HOLDOVER
        and premise.tenure is Tenure.IN_FORCE
    ):
        return
    ended = in_letters_style(case, standing.stints[-1].last_day)
    is_evergreen = standing.timeline.continuation is Continuation.EVERGREEN
    is_by_an_act = premise.sentence.limb(premise.span).has(_BY_AN_ACT)
    reason = "notice was given in time" if is_evergreen else "it does not renew by itself"
    yield Finding(
        kind=Family.RENEWAL,
        severity=Severity.MINOR if standing.may_continue or is_by_an_act else Severity.BLOCKER,
        span=_with_date(premise),
        summary=f"The contract ended on {ended}: {reason}.",
        working=history(case, standing),
        fix="Do not rely on the contract for anything after that date, or supply what extended it.",
        assumes=("No extension or new contract is missing from the file.",),
        evidence=standing.evidence,
    )


def _with_date(premise: Premise) -> Span:
    return Span(premise.span.start, premise.when.span.end) if premise.when else premise.span
