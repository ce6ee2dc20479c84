"""A claim is made within the time that the contract allows for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.model import Span
from reviewapp.facts.account import account_of
from reviewapp.facts.account.direction import is_from_the_biller
from reviewapp.facts.account.numbering import known_tokens
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.sentences import all_sentences, body_sentences, letter_says
from reviewapp.facts.letter import dateline, in_letters_style, send_date
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.calendars import holidays_in
from reviewapp.facts.provisions.index import rarity_in
from reviewapp.facts.provisions.sides import is_of_other_side
from reviewapp.facts.provisions.time_bars import TimeBar, time_bars
from reviewapp.facts.sources import CaseFile, Evidence, Kind

SAME_SUBJECT = 1.5  # Telling words in common, where the letter does not cite the clause.

_DISPUTES_BILLS = words(
    r"over(?:charg|bill|pa)\w+", r"refund\w*", "billing errors?", r"(?:we|i|client) disputes?"
)
_CONCEDES = words(
    rf"(?:not|no|nor|nothing){gap(4)}(?:claim|seek|ask|disput|includ|pursu|question)\w*",
    r"(?:time[- ])?barred", "out of time", "too (?:late|old)", "outside", "left out", r"exclud\w+",
    r"omit\w*", "aside", r"appl(?:y|ied|ying)", "accepts?", "correct(?:ly)?",
)  # fmt: skip
_MUST = words("must|shall|may|has to|agrees to")
_COMPLAINS = words(
    r"disput\w+", r"object\w*", r"claim\w*", r"reject\w*", r"notif\w+", "notice", r"report\w*"
)


@dataclass(frozen=True, slots=True)
class Item:
    """Something claimed for, and the day from which time ran."""

    span: Span
    name: str
    since: date
    evidence: tuple[Evidence, ...] = ()


def check_time_bars(case: CaseFile) -> Iterator[Finding]:
    today = send_date(case)
    if not today:
        return
    for bar in time_bars(case):
        if _binds_other_side(case, bar):
            continue
        for item in _invoices(case, bar) if bar.runs_from_invoice else _events(case, bar, today):
            last_day = bar.period.after(item.since, holidays_in(case))
            if last_day < today and not _was_raised(case, item, last_day):
                yield _barred(case, bar, item, last_day)


def _binds_other_side(case: CaseFile, bar: TimeBar) -> bool:
    provision = bar.stipulation.provision
    bound = provision.find(_MUST)
    return bool(bound and is_of_other_side(case, provision.before(bound)))


def _invoices(case: CaseFile, bar: TimeBar) -> Iterator[Item]:
    invoices = account_of(case).invoices
    if not letter_says(case, _DISPUTES_BILLS) or is_from_the_biller(case):
        return
    places: dict[str, list[tuple[Passage, Span]]] = {}
    for sentence in body_sentences(case):
        for token in known_tokens(sentence.text, invoices):
            places.setdefault(token.key, []).append(
                (sentence, token.span.shifted(sentence.span.start))
            )
    for key, mentions in places.items():
        entry = invoices[key]
        priced = [span for sentence, span in mentions if sentence.money]
        if entry.date and priced and not any(sentence.has(_CONCEDES) for sentence, _ in mentions):
            evidence = entry.figure.source.cite(entry.figure.passage)
            yield Item(priced[0], f"Invoice {entry.number}", entry.date, (evidence,))


def _events(case: CaseFile, bar: TimeBar, today: date) -> Iterator[Item]:
    """Dates that the letter gives to the very event from which the bar runs."""
    provision = bar.stipulation.provision
    said = frozenset().union(*(sentence.keywords for sentence in all_sentences(case)))
    is_cited = any(map(provision.is_in, clauses_cited(case)))
    stated = (each.period for sentence in body_sentences(case) for each in sentence.periods)
    if bar.period in stated:
        return  # A writer who gives the limit is relying on it, or has an answer to it.
    if not is_cited and rarity_in(case).shared(said, keywords(provision.text)) < SAME_SUBJECT:
        return
    for sentence in body_sentences(case):
        for mention in sentence.dates:
            day, limb = mention.nearest(today), sentence.limb(mention.span)
            if day and day < today and limb.keywords & bar.event and not sentence.has(_CONCEDES):
                yield Item(sentence.span, "This claim", day)


def _was_raised(case: CaseFile, item: Item, last_day: date) -> bool:
    """Whether the file or the letter shows a complaint that could have come in time."""
    messages = [s for s in case.of_kind(Kind.CORRESPONDENCE) if _COMPLAINS.search(s.text)]
    days = [written.value for source in messages if (written := dateline(source, case))]
    days += [
        mention.nearest(last_day)
        for sentence in body_sentences(case)
        for mention in sentence.dates
        if not sentence.is_row
        and not item.span.covers(mention.span)
        and _COMPLAINS.search(sentence.before(mention.span, 60) + sentence.after(mention.span, 30))
    ]
    return any(day and item.since < day <= last_day for day in days)


def _barred(case: CaseFile, bar: TimeBar, item: Item, last_day: date) -> Finding:
    since, last = in_letters_style(case, item.since), in_letters_style(case, last_day)
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=item.span,
        summary=f"{item.name} is out of time: {bar.stipulation.provision.name} allows"
        f" {bar.period}, which ended on {last}.",
        working=f"{since} + {bar.period} = {last}.",
        fix="Take it out of the claim and the total, or refer to a notice that was given in time.",
        assumes=("No earlier claim is missing from the file.",),
        evidence=(bar.stipulation.quantity.evidence, *item.evidence),
    )
