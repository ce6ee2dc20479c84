"""Dates that the calendar alone shows to be wrong."""

from collections.abc import Iterator
from datetime import date

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.sentences import all_sentences
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.mentions import DateMention
from reviewapp.facts.mentions.months import WEEKDAYS
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_reported
from reviewapp.facts.prose.vocabulary import gap, leading, words
from reviewapp.facts.sources import CaseFile

_ASKS = words(r"please|kindly|(?:we|i) (?:\w+ )?(?:demand|require|request|ask)|demand is made")
_BY = leading(
    r"(?:by|no later than|on or before)(?: (?:\d\S*|[ap]\.?m\.?|noon|close of business) ?)*"
    rf"(?:{gap(1)}on)?"
)
_ALREADY = words("was", "were", "had", "due", "promised", "issued", "incurred", "accrued")


def check_calendar(case: CaseFile) -> Iterator[Finding]:
    today = send_date(case)
    for sentence in all_sentences(case):
        for mention in sentence.dates:
            day = mention.nearest(today) if today else mention.value
            if is_reported(sentence, mention.span):
                continue
            if mention.impossible:
                yield _impossible(sentence, mention)
            elif day and mention.weekday not in (None, day.weekday()) and not mention.ambiguous:
                yield _wrong_weekday(case, sentence, mention, day)
            elif day and today and day < today and _is_deadline(sentence, mention):
                yield _already_past(case, mention, today)


def _is_deadline(sentence: Passage, mention: DateMention) -> bool:
    before = sentence.limb(mention.span).before(mention.span)
    return bool(_ASKS.search(before) and _BY.search(before) and not _ALREADY.search(before))


def _impossible(sentence: Passage, mention: DateMention) -> Finding:
    return Finding(
        kind=Family.DATE,
        severity=Severity.MAJOR,
        span=mention.span,
        summary=f"There is no such day as {sentence.wording(mention.span)}.",
        fix="Give the date that is meant.",
        arithmetic=True,
    )


def _wrong_weekday(case: CaseFile, sentence: Passage, mention: DateMention, day: date) -> Finding:
    named = WEEKDAYS[mention.weekday or 0].title()
    before = sentence.before(mention.span).lower()
    start = mention.span.start - len(before) + before.rfind(named.lower())
    return Finding(
        kind=Family.DATE,
        severity=Severity.MAJOR,
        span=Span(start, mention.span.end),
        summary=f"{in_letters_style(case, day)} is a {day:%A}, not a {named}.",
        fix="Correct the weekday or the date, whichever is wrong.",
        arithmetic=True,
    )


def _already_past(case: CaseFile, mention: DateMention, today: date) -> Finding:
    return Finding(
        kind=Family.DATE,
        severity=Severity.BLOCKER,
        span=mention.span,
        summary="This deadline has passed before the letter goes out on"
        f" {in_letters_style(case, today)}.",
        fix="Set a deadline that the reader can still meet.",
        arithmetic=True,
    )
