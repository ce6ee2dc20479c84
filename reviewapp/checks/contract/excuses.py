"""The honest reasons for which a letter may give a period or a rate other than the contract's."""

from datetime import date

from reviewapp.facts.assertions.terms import StatedTerm
from reviewapp.facts.mentions import Period, Rate, Unit, any_of, number_from_words
from reviewapp.facts.mentions.numbers import CARDINALS
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.quantities import Quantity, Sense, quantities_in
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.tables import heading_over
from reviewapp.facts.prose.vocabulary import AMENDMENT, trailing, words
from reviewapp.facts.provisions.index import governing_sources
from reviewapp.facts.provisions.revisions import (
    Stipulation,
    revisions_of,
)
from reviewapp.facts.sources import CaseFile

FEW_DAYS = 3
WIDEST_SLIP = 4  # Times longer or shorter.
_FOR_EACH = words("each|every|per")
_AS_AMENDED = words("amended|varied|modified|revised|agreed on", AMENDMENT)
_BARE_COUNT = words(
    rf"(?:the|your|our|its|gave|of|allows|requires|says) "
    rf"(?:\d{{1,3}}|{any_of(CARDINALS)})(?=[ ,.;](?!\d)|$)"
)
_OF_WHAT = trailing(r"of(?: \w+){1,4}")


def could_be_misremembered(stated: Quantity, agreed: Quantity) -> bool:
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


def is_also_given(stated: StatedTerm, stipulation: Stipulation) -> bool:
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


def is_excused(case: CaseFile, stated: StatedTerm, agreed: Quantity) -> bool:
    """Whether the letter may rightly give a figure other than the one agreed."""
    quantity = stated.quantity
    if stated.is_observed or any(r.old.quantity.equals(quantity) for r in revisions_of(case)):
        return True
    if quantity.passage.has(_AS_AMENDED) and _is_in_another_source(case, quantity, agreed):
        return True  # That source may be an amendment that was not understood.
    if not stated.clauses and is_in_letter(case, agreed):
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


def is_in_letter(case: CaseFile, agreed: Quantity) -> bool:
    """Whether the letter gives that figure somewhere, of that same thing."""
    return any(
        each.equals(agreed) and (each.sense is Sense.SUM or each.nearby & agreed.nearby)
        for passage in passages_of(case.letter, case)
        for each in quantities_in(passage)
    )
