"""Finds the day from which the letter counts a period."""

from dataclasses import dataclass
from datetime import date, timedelta

from reviewapp.facts.assertions.counts import Count
from reviewapp.facts.assertions.dated import Dated, dated_in
from reviewapp.facts.assertions.dispatch import receipt_of
from reviewapp.facts.mentions import within
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.provisions.index import rarity_in
from reviewapp.facts.provisions.standing import standing_of
from reviewapp.facts.records import dates_on_record
from reviewapp.facts.sources import CaseFile, Evidence

DAY = timedelta(days=1)
IN_THE_POST = 5  # Days that a writer may allow for delivery, where the contract does not say.
SAME_EVENT = 0.6  # Telling words in common.

_ON_RECEIPT = words("receipt|receive|service|given|then|delivery")


@dataclass(frozen=True, slots=True)
class Start:
    day: date
    evidence: tuple[Evidence, ...] = ()


def start_of(case: CaseFile, count: Count, today: date) -> Start | None:
    """The likeliest reading."""
    if count.start:
        return Start(count.start.day)
    if (count.runs_from_now or not count.origin) and count.end.day >= today and count.is_demand:
        receipt = receipt_of(case)
        if receipt and receipt.transit and _ON_RECEIPT.search(count.origin):
            return Start(receipt.on, (receipt.transit.provision.evidence,))
        return Start(today)
    named = start_named(case, count.origin, count.end)
    return named or _last_mentioned(case, count)


def start_named(case: CaseFile, event: str, end: Dated) -> Start | None:
    """The date that the letter gives elsewhere to the event that some words name."""
    rarity, named = rarity_in(case), keywords(event)
    scores = [
        (rarity.shared(named, keywords(each.sentence.before(each.span, reach=60))), each.day)
        for each in dated_in(case)
        if each is not end
    ]
    score, day = max(scores, default=(0, end.day))
    return Start(day) if score and score >= min(SAME_EVENT, rarity.shared(named, named)) else None


def possible_starts(case: CaseFile, count: Count, today: date) -> list[date]:
    """Every day from which the writer could have meant to count."""
    receipt = receipt_of(case)
    if count.start:
        return [count.start.day]
    if not count.runs_from_now or not receipt:
        return [*known_days(case, today), *(today + DAY * step for step in range(IN_THE_POST + 1))]
    if not _ON_RECEIPT.search(count.origin):
        return [today, receipt.on]
    nearby = [each.day for each in within(dated_in(case), count.sentence.paragraph.span)]
    in_post = [] if receipt.transit else [today + DAY * step for step in range(IN_THE_POST + 1)]
    return [receipt.on, *in_post, *nearby]


def known_days(case: CaseFile, today: date) -> list[date]:
    """The dates in the letter, its sources and the timeline, and the ends of their months."""
    days = [today, *(each.day for each in dated_in(case))]
    days += [each.day for each in dates_on_record(case)]
    if standing := standing_of(case):
        days += [stint.last_day for stint in standing.stints]
    return [*days, *(day.replace(day=1) - DAY for day in days)]


def _last_mentioned(case: CaseFile, count: Count) -> Start | None:
    """In "on May 2, ten days later", the count runs from the date before."""
    nearby = within(dated_in(case), count.sentence.paragraph.span)
    earlier = [each for each in nearby if each.span < count.end.span]
    return Start(earlier[-1].day) if earlier and "later" in count.origin else None
