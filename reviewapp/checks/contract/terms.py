"""Each period and rate that the letter gives as a term is the contract's own, as amended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewapp.checks.claims import confirmed
from reviewapp.checks.contract.doubts import as_doubt
from reviewapp.checks.contract.excuses import (
    could_be_misremembered,
    is_also_given,
    is_excused,
    is_in_letter,
)
from reviewapp.checks.contract.reliance import is_relied_on
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.terms import StatedTerm, terms_stated
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.mentions import Unit
from reviewapp.facts.prose.quantities import Quantity, Sense, quantities_in
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import trailing
from reviewapp.facts.provisions.revisions import (
    Revision,
    Stipulation,
    affinity,
    revisions_of,
    stipulations_in_force,
)
from reviewapp.facts.sources import CaseFile

# Affinity is measured in telling words that two passages have in common.
FAINT = 0.3
RELATED = 0.5
SAME_SUBJECT = 1.0
CLOSE_SECOND = 0.6  # Of the best affinity.
POOR_SHARE = 0.4

_LIKE_UNITS = ({Unit.DAY, Unit.BUSINESS_DAY}, {Unit.MONTH, Unit.YEAR})
_RUNS_FROM = trailing(r"(?:after|of|from|following)(?: \w+){1,4}")


@dataclass(frozen=True, slots=True)
class Match:
    stipulation: Stipulation
    score: float
    is_equal: bool


def check_terms(case: CaseFile) -> Iterator[Finding | Claim]:
    for stated in terms_stated(case):
        if revision := _outdated_by(case, stated):
            yield _outdated(case, stated, revision)
        elif stated.quantity.sense is not Sense.SUM:
            yield from _compare(case, stated)


def _compare(case: CaseFile, stated: StatedTerm) -> Iterator[Finding | Claim]:
    quantity = stated.quantity
    related = [
        Match(each, _likeness(case, quantity, each), each.quantity.equals(quantity))
        for each in stipulations_in_force(case)
        if each.quantity.equals(quantity) or each.quantity.is_comparable(quantity)
    ]
    related.sort(key=lambda m: (-m.score, m.stipulation.quantity.sense is not quantity.sense))
    cited = [match for match in related if any(map(match.stipulation.is_in, stated.clauses))]
    same = next((match for match in cited or related if match.is_equal), None)
    rival = next((m for m in cited or related if not is_also_given(stated, m.stipulation)), None)
    needed = 0 if cited else RELATED if stated.is_attributed else SAME_SUBJECT
    if same and (not rival or same.score >= rival.score * CLOSE_SECOND):
        if same.score >= needed:
            provision, agreed = same.stipulation.provision, same.stipulation.quantity
            yield confirmed(
                quantity.span, f"{provision.opening_name} says {agreed}.", agreed.evidence
            )
        return
    if not rival or is_excused(case, stated, rival.stipulation.quantity):
        return
    clause = rival.stipulation.provision.clause
    if same and clause and not quantity.period and same.stipulation.provision.clause is clause:
        return  # Which of one clause's tiers applies is beyond a rule.
    # Where the figure is the contract's for something else, the rival must be plainly the better.
    elsewhere = max((match.score for match in related if match.is_equal), default=0)
    is_only_interest = quantity.sense is Sense.INTEREST and len(related) == 1
    if same:
        needed = max(needed, SAME_SUBJECT * bool(cited), same.score / POOR_SHARE)
    if is_only_interest or (
        rival.score >= needed and elsewhere < max(rival.score * CLOSE_SECOND, FAINT)
    ):
        finding = _misstated(case, stated, rival.stipulation)
        is_sure = not (same and cited) and _is_same_term(stated, rival.stipulation.quantity)
        if could_be_misremembered(quantity, rival.stipulation.quantity):
            yield finding if is_sure else as_doubt(finding)


def _likeness(case: CaseFile, stated: Quantity, stipulation: Stipulation) -> float:
    """Two periods that run from the same event are the likelier to be one."""
    agreed = stipulation.quantity
    events = [_RUNS_FROM.match(each.passage.after(each.span)) for each in (stated, agreed)]
    ours, theirs = (keywords(event[0]) if event else frozenset() for event in events)
    is_same_event = bool(stated.period and ours) and ours == theirs
    return affinity(case, stated, stipulation) + FAINT * is_same_event


def _is_same_term(stated: StatedTerm, agreed: Quantity) -> bool:
    """Only one kind of figure, in one unit, with one word beside it, is surely the same term."""
    quantity = stated.quantity
    if quantity.sense is not agreed.sense or quantity.sense is Sense.TIME or stated.is_historical:
        return False
    if quantity.period and agreed.period:
        units = {quantity.period.unit, agreed.period.unit}
        if len(units) > 1 and units not in _LIKE_UNITS:
            return False
    return quantity.sense is Sense.INTEREST or bool(quantity.nearby & agreed.nearby)


def _misstated(case: CaseFile, stated: StatedTerm, rival: Stipulation) -> Finding:
    quantity, agreed = stated.quantity, rival.quantity
    is_warning = Sense.NOTICE in (quantity.sense, agreed.sense)
    return Finding(
        kind=Family.NOTICE if is_warning else Family.TERM,
        severity=_severity(case, quantity, agreed),
        span=quantity.span,
        summary=f"{rival.provision.opening_name} says {agreed}, not {quantity}.",
        fix=f"Say {agreed}, and work out again any date or sum that depends on it.",
        assumes=("No amendment that is missing from the file has changed it.",),
        evidence=(agreed.evidence,),
        edit=Edit(quantity.span, str(agreed)) if "-" not in quantity.wording[-7:] else None,
    )


def _outdated_by(case: CaseFile, stated: StatedTerm) -> Revision | None:
    quantity = stated.quantity
    if stated.is_historical:
        return None
    given: Sequence[Quantity] = quantities_in(quantity.passage.paragraph)
    for revision in reversed(revisions_of(case)):
        if not revision.old.quantity.equals(quantity) or any(
            map(revision.new.quantity.equals, given)
        ):
            continue
        score = max(affinity(case, quantity, each) for each in (revision.old, revision.new))
        score += any(map(revision.old.is_in, clauses_cited(case, quantity.passage)))
        still = [each for each in stipulations_in_force(case) if each.quantity.equals(quantity)]
        scores = (affinity(case, quantity, s) + any(map(s.is_in, stated.clauses)) for s in still)
        if (
            score >= RELATED
            and score > max(scores, default=0)
            and not is_in_letter(case, revision.new.quantity)
        ):
            return revision
    return None


def _outdated(case: CaseFile, stated: StatedTerm, revision: Revision) -> Finding:
    old, new, effective = revision.old.quantity, revision.new.quantity, revision.change.effective
    since = f" with effect from {in_letters_style(case, effective)}" if effective else ""
    return Finding(
        kind=Family.AMENDMENT,
        severity=_severity(case, stated.quantity, new, by_default=Severity.BLOCKER),
        span=stated.quantity.span,
        summary=f"The {old} in {revision.old.provision.name} was changed to {new}{since}.",
        fix=f"Say {new}, cite the amendment, and work out again whatever depends on it.",
        assumes=("The amendment was signed, and covers the period that the letter is about.",),
        evidence=(new.evidence, old.evidence),
        edit=Edit(stated.quantity.span, str(new)),
    )


def _severity(
    case: CaseFile, stated: Quantity, agreed: Quantity, by_default: Severity = Severity.MAJOR
) -> Severity:
    relied = is_relied_on(case, stated, agreed)
    return by_default if relied is None else Severity.BLOCKER if relied else Severity.MAJOR
