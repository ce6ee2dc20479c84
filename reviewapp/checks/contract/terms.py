"""Each period and rate that the letter gives as a term is the contract's own, as amended."""

from collections.abc import Iterator, Sequence
from datetime import date

from reviewapp.checks.claims import confirmed
from reviewapp.checks.contract.reliance import is_relied_on
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.terms import StatedTerm, terms_stated
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.mentions import Rate
from reviewapp.facts.prose.passages import passages_of
from reviewapp.facts.prose.quantities import Quantity, Sense, quantities_in
from reviewapp.facts.provisions.index import governing_sources, rarity_in
from reviewapp.facts.provisions.revisions import (
    Revision,
    Stipulation,
    affinity,
    revisions_of,
    stipulations_in_force,
)
from reviewapp.facts.sources import CaseFile

# Affinity is measured in telling words that two passages have in common.
RELATED = 0.5
SAME_SUBJECT = 1.0
CLOSE_SECOND = 0.6  # Of the best affinity.


def check_terms(case: CaseFile) -> Iterator[Finding | Claim]:
    for stated in terms_stated(case):
        if revision := _outdated_by(case, stated):
            yield _outdated(case, stated, revision)
        elif stated.quantity.sense is not Sense.SUM:
            yield from _compare(case, stated)


def _compare(case: CaseFile, stated: StatedTerm) -> Iterator[Finding | Claim]:
    quantity = stated.quantity
    related = [
        each
        for each in stipulations_in_force(case)
        if each.quantity.equals(quantity) or each.quantity.is_comparable(quantity)
    ]
    scores = {each: affinity(case, quantity, each) for each in related}
    related.sort(key=lambda each: -scores[each])
    cited = [each for each in related if any(map(each.is_in, stated.clauses))]
    pool = cited or related
    same = next((each for each in pool if each.quantity.equals(quantity)), None)
    rival = next((each for each in pool if not _is_also_given(case, stated, each)), None)
    if same and (not rival or scores[same] >= scores[rival] * CLOSE_SECOND):
        if cited or scores[same] >= (RELATED if stated.is_attributed else SAME_SUBJECT):
            note = f"{same.provision.opening_name} says {same.quantity}."
            yield confirmed(quantity.span, note, same.quantity.evidence)
        return
    was_agreed = any(each.old.quantity.equals(quantity) for each in revisions_of(case))
    if (
        not rival
        or stated.is_observed
        or was_agreed
        or (same and (cited or not stated.is_attributed))
    ):
        return
    elsewhere = max((scores[each] for each in related if each.quantity.equals(quantity)), default=0)
    is_only_interest = quantity.sense is Sense.INTEREST and len(related) == 1
    needed = 0 if is_only_interest or cited else RELATED if stated.is_attributed else SAME_SUBJECT
    if scores[rival] >= max(needed, elsewhere) and not _is_excused(case, stated, rival):
        yield _misstated(case, stated, rival)


def _is_also_given(case: CaseFile, stated: StatedTerm, stipulation: Stipulation) -> bool:
    """Whether the sentence has this figure too, and so means something else by its other one."""
    return any(map(stipulation.quantity.equals, quantities_in(stated.quantity.passage)))


def _is_excused(case: CaseFile, stated: StatedTerm, rival: Stipulation) -> bool:
    quantity, theirs = stated.quantity, rival.quantity
    if quantity.period and theirs.period:
        is_shorter = quantity.period.after(date.min) < theirs.period.after(date.min)
        is_cited = any(map(rival.is_in, stated.clauses))
        return stated.is_own_choice and not (is_shorter and is_cited)
    if isinstance(quantity.value, Rate) and isinstance(theirs.value, Rate):
        return _is_derived(quantity, theirs.value) or _is_on_record(case, stated)
    return False


def _is_derived(quantity: Quantity, agreed: Rate) -> bool:
    """A margin over a base rate, the rest of a whole, or a rate for a different length of time."""
    assert isinstance(quantity.value, Rate)
    percent = quantity.value.percent
    others = [
        rate.percent for rate in quantity.passage.paragraph.rates if rate.span != quantity.span
    ]
    is_restated = quantity.value.per is not agreed.per and percent == agreed.yearly_percent
    return (
        is_restated
        or percent == 100 - agreed.percent
        or any(percent in (agreed.percent + other, abs(other - agreed.percent)) for other in others)
    )


def _is_on_record(case: CaseFile, stated: StatedTerm) -> bool:
    """Without a citation, a rate that a bill or report gives of the same thing may be meant."""
    if stated.clauses or stated.quantity.sense is Sense.INTEREST:
        return False
    records = [source for source in case.sources if source not in governing_sources(case)]
    return any(
        each.equals(stated.quantity)
        for source in records
        for passage in passages_of(source, case)
        if passage.rates
        for each in quantities_in(passage)
    )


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
        if score >= RELATED and score > max(scores, default=0) and not _states_new(case, revision):
            return revision
    return None


def _states_new(case: CaseFile, revision: Revision) -> bool:
    """A letter that has the new figure elsewhere may be using the old for an earlier time."""
    rarity, new = rarity_in(case), revision.new.quantity
    return any(
        each.equals(new) and (each.sense is Sense.SUM or rarity.shared(each.nearby, new.nearby))
        for passage in passages_of(case.letter, case)
        for each in quantities_in(passage)
    )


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
