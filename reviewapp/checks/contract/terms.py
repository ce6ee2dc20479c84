"""Each period and rate that the letter gives as a term is the contract's own, as amended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from reviewapp.checks.claims import confirmed
from reviewapp.checks.contract.doubts import as_doubt
from reviewapp.checks.contract.reliance import is_relied_on
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.terms import StatedTerm, terms_stated
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.mentions import Period, Rate, Unit, any_of, number_from_words
from reviewapp.facts.mentions.numbers import CARDINALS
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.quantities import Quantity, Sense, quantities_in
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.tables import heading_over
from reviewapp.facts.prose.vocabulary import AMENDMENT, trailing, words
from reviewapp.facts.provisions.index import governing_sources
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
FEW_DAYS = 3
WIDEST_SLIP = 4  # Times longer or shorter.

_LIKE_UNITS = ({Unit.DAY, Unit.BUSINESS_DAY}, {Unit.MONTH, Unit.YEAR})
_FOR_EACH = words("each|every|per")
_AS_AMENDED = words("amended|varied|modified|revised|agreed on", AMENDMENT)
_BARE_COUNT = words(
    rf"(?:the|your|our|its|gave|of|allows|requires|says) "
    rf"(?:\d{{1,3}}|{any_of(CARDINALS)})(?=[ ,.;](?!\d)|$)"
)
_RUNS_FROM = trailing(r"(?:after|of|from|following)(?: \w+){1,4}")
_OF_WHAT = trailing(r"of(?: \w+){1,4}")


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
    rival = next((m for m in cited or related if not _is_also_given(stated, m.stipulation)), None)
    needed = 0 if cited else RELATED if stated.is_attributed else SAME_SUBJECT
    if same and (not rival or same.score >= rival.score * CLOSE_SECOND):
        if same.score >= needed:
            provision, agreed = same.stipulation.provision, same.stipulation.quantity
            yield confirmed(
                quantity.span, f"{provision.opening_name} says {agreed}.", agreed.evidence
            )
        return
    if not rival or _is_excused(case, stated, rival.stipulation.quantity):
        return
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
        if _could_be_misremembered(quantity, rival.stipulation.quantity):
            yield finding if is_sure else as_doubt(finding)


def _could_be_misremembered(stated: Quantity, agreed: Quantity) -> bool:
    """Nobody recalls a term as 67 days, or ten times its length: such a period was counted."""
    if not stated.period or not agreed.period:
        return True
    count = stated.period.count
    if stated.period.unit is Unit.DAY and count > FEW_DAYS and count % 5 and count % 7:
        return False
    shorter, longer = sorted(
        (each.after(date.min) - date.min) for each in (stated.period, agreed.period)
    )
    return longer <= shorter * WIDEST_SLIP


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


def _is_also_given(stated: StatedTerm, stipulation: Stipulation) -> bool:
    """Whether the sentence has this figure too, and so means something else by its other one."""
    sentence, agreed = stated.quantity.passage, stipulation.quantity
    # As in "after 12 days, inside the 14 allowed".
    bare = (
        sentence.wording(span).split()[-1]
        for span in sentence.find_all(_BARE_COUNT)
        if not any(span.overlaps(each.span) for each in sentence.periods)
    )
    counts = {int(word) if word.isdecimal() else number_from_words(word) for word in bare}
    is_counted = agreed.period is not None and agreed.period.count in counts
    return is_counted or any(map(agreed.equals, quantities_in(sentence)))


def _is_excused(case: CaseFile, stated: StatedTerm, agreed: Quantity) -> bool:
    """Whether the letter may rightly give a figure other than the one agreed."""
    quantity = stated.quantity
    if stated.is_observed or any(r.old.quantity.equals(quantity) for r in revisions_of(case)):
        return True
    if quantity.passage.has(_AS_AMENDED) and _is_in_another_source(case, quantity, agreed):
        return True  # That source may be an amendment that was not understood.
    if not stated.clauses and _is_in_letter(case, agreed):
        return True  # The writer knows the agreed figure, and means something else by this one.
    match quantity.value, agreed.value:
        case Period() as ours, Period() as theirs:
            is_shorter = ours.after(date.min) < theirs.after(date.min)
            is_same_step = agreed.sense is Sense.NOTICE or quantity.nearby & agreed.nearby
            return stated.is_own_choice and not (is_shorter and stated.clauses and is_same_step)
        case Rate() as ours, Rate() as theirs:
            is_other = _is_derived(ours, theirs, quantity.passage) or _has_other_base(
                quantity, agreed
            )
            is_multiple = agreed.passage.has(_FOR_EACH) and _is_multiple(ours, theirs)
            return is_other or is_multiple or _is_on_record(case, stated)
    return False


def _is_in_another_source(case: CaseFile, stated: Quantity, agreed: Quantity) -> bool:
    others = (source for source in case.sources if source is not agreed.passage.source)
    passages = (passage for source in others for passage in passages_of(source, case))
    return any(each.equals(stated) for passage in passages for each in quantities_in(passage))


def _has_other_base(stated: Quantity, agreed: Quantity) -> bool:
    """A share of one thing is not a share of another."""
    base = _OF_WHAT.match(stated.passage.after(stated.span))
    theirs = agreed.passage.after(agreed.span) + heading_over(agreed.passage, agreed.span)
    ours = keywords(base[0]) if base else frozenset()
    return bool(ours and keywords(theirs)) and ours.isdisjoint(keywords(theirs))


def _is_derived(rate: Rate, agreed: Rate, sentence: Passage) -> bool:
    """A margin over a base rate, the rest of a whole, or a rate for a different length of time."""
    others = [each.percent for each in sentence.paragraph.rates if each is not rate]
    derived = {100 - agreed.percent, agreed.yearly_percent if rate.per is None else None}
    derived |= {abs(agreed.percent + sign * other) for other in others for sign in (1, -1)}
    return rate.percent in derived


def _is_multiple(rate: Rate, agreed: Rate) -> bool:
    """As three days at 2% for each day come to 6%."""
    return not rate.per and rate.percent > agreed.percent > 0 and not rate.percent % agreed.percent


def _is_on_record(case: CaseFile, stated: StatedTerm) -> bool:
    """A share that a bill, report or message gives may be the one meant."""
    if stated.quantity.sense is Sense.INTEREST:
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
        if (
            score >= RELATED
            and score > max(scores, default=0)
            and not _is_in_letter(case, revision.new.quantity)
        ):
            return revision
    return None


def _is_in_letter(case: CaseFile, agreed: Quantity) -> bool:
    """Whether the letter gives that figure somewhere, of that same thing."""
    return any(
        each.equals(agreed) and (each.sense is Sense.SUM or each.nearby & agreed.nearby)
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
