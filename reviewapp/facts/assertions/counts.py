"""Where the letter counts time: a period that it ties to the day on which that period ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from reviewapp.documents.model import Span
from reviewapp.facts.assertions.dated import Dated, dated_in
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import Period, PeriodMention, Unit, within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_reported
from reviewapp.facts.prose.vocabulary import gap, leading, trailing, words
from reviewapp.facts.sources import CaseFile, derived

_WEEKDAY = r"(?:\w+day,? )?(?:the )?"
_CLOCK = (
    r"(?:(?:\d\S* ?(?:[ap]\.?m\.?)?|noon|midnight|(?:the )?close of business)(?: \w+ time)? on )?"
)
_THAT_IS = r"(?:that is|i\.e\.|namely|which is|which was|being|so|in other words|meaning)"
_ENDS = r"(?:end|expir|ran|run|f[ae]ll|laps|clos|elaps)\w*(?: out)?"
# Between a period and the date on which it ends.
_THEN_DATE = re.compile(
    rf"(?:[^;]{{0,110}}?(?:[,:(—–] ?(?:and )?(?:{_THAT_IS},? )?(?:by|until|on or before"
    r"|no later than|to)"
    rf"|[,(—–] ?{_THAT_IS},?(?: on)?|(?:which|that|and|period) (?:\w+ ){{0,2}}{_ENDS} "
    r"(?:on|until|to)"
    r"|,? (?:ending|expiring)(?: on)?)|(?: \w+)? (?:ended|expired|ends|expires"
    rf"|ran out) on) {_CLOCK}{_WEEKDAY}",
    re.IGNORECASE,
)
# Between a date and the period that leads to it.
_THEN_PERIOD = re.compile(
    rf",? ?[,(—–] ?(?:{_THAT_IS},? )?(?:exactly |the |a full |only |just |some )?", re.IGNORECASE
)
_COUNTED = trailing("after", "from", "later", "following", "before", "earlier", "of", "prior to")
_BACKWARD = trailing(r"(?:(?:prior |written )*notice )?(?:before|earlier|prior to|ahead of)")
_FROM = leading("from", "between", "period", r"\(")
_TO = re.compile(r",? ?(?:to|through|until|and|up to|to and including|[–-]) ?", re.IGNORECASE)
_JUST_BEFORE = re.compile(r"(?: of \w+)?,? \(?(?:from|between) |,? \(", re.IGNORECASE)
_JUST_AFTER = re.compile(
    r"(?:,? inclusive)?(?:,? ?\(|,? (?:is|was|are|a (?:total|period) of|that is,?|which is|or) "
    r"|, |: )"
)
_STARTS_FROM = re.compile(
    rf"['’]?s?(?: notice)? (?:after|from|of|following|before|prior to){gap(9)}"
)
_SINCE = re.compile(rf"(?: have(?: now)? (?:passed|elapsed))? since{gap(8)}")
_TO_TODAY = trailing(
    "(?:to|through|until) (?:today|now|the date of this letter)(?!,? \\(?\\w+ \\d)"
)
_UNTIL_NOW = words("it is|it has(?: now)? been|have(?: now)? (?:passed|elapsed)")
_TODAY_IS = leading(r"(?:today|this (?:letter|notice)) (?:is|comes)|(?:it is|we are) now")
_WHICH_WAS = re.compile(r"(?:\. That (?:was|is)|,(?: which (?:was|is))?)(?: now)? ")
_AGO, _LATE, _BY = trailing("ago"), trailing("late"), leading("by|due on|no later than")
_ASKS = words("please|kindly|^pay|must|require|demand|you have")
_ROUGHLY = leading(
    "than", "over", "nearly", "almost", "about", "roughly", "approximately", "least", "under",
    "well within", "inside", "outside", "beyond",
)  # fmt: skip
_FROM_NOW = words(
    r"this (?:letter|notice|demand|e-?mail)", "today", "now", "hereof", "receipt", "receive",
    "delivery of this", "service", "then",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Count:
    sentence: Passage
    length: PeriodMention
    end: Dated
    start: Dated | None = None  # Where the sentence gives it.
    is_stretch: bool = False  # "From one date to another", where the period is what is worked out.

    @property
    def period(self) -> Period:
        """Negative where it is counted backward."""
        is_backward = not self.is_stretch and _BACKWARD.match(self.sentence.after(self.length.span))
        return self.length.period * (-1 if is_backward else 1)

    @property
    def origin(self) -> str:
        """The words that say what it runs from; empty if there are none."""
        rest = self.sentence.after(self.length.span)
        return re.split(r"[,;(—–]", rest)[0] if _COUNTED.match(rest) else ""

    @property
    def is_demand(self) -> bool:
        """A period that names no start runs from now only in a request."""
        return self.runs_from_now or self.sentence.has(_ASKS)

    @property
    def runs_from_now(self) -> bool:
        return bool(_FROM_NOW.search(self.origin))


@derived
def counts_in(case: CaseFile) -> tuple[Count, ...]:
    return tuple(
        count
        for sentence in body_sentences(case)
        for length in sentence.periods
        if length.period.unit is not Unit.HOUR
        and not is_reported(sentence, length.span)
        and not _ROUGHLY.search(sentence.before(length.span))
        and (count := next(_readings(case, sentence, length), None))
    )


def _readings(case: CaseFile, sentence: Passage, length: PeriodMention) -> Iterator[Count]:
    dates = within(dated_in(case), sentence.span)

    def between(first: Span, second: Span) -> str:
        return sentence.wording(Span(first.end, second.start)) if first < second else "\n"

    for start, end in pairwise(dates):
        is_range = _FROM.search(sentence.before(start.span)) and _TO.fullmatch(
            between(start.span, end.span)
        )
        is_beside = _JUST_BEFORE.fullmatch(
            between(length.span, start.span)
        ) or _JUST_AFTER.fullmatch(between(end.span, length.span))
        if is_range and is_beside:
            yield Count(sentence, length, end, start, is_stretch=True)
    for since in dates:
        lead = between(length.span, since.span)
        is_to_today = _JUST_BEFORE.fullmatch(lead) and _TO_TODAY.match(sentence.after(since.span))
        if is_to_today or (_SINCE.fullmatch(lead) and sentence.has(_UNTIL_NOW)):
            yield Count(
                sentence,
                length,
                replace(since, day=send_date(case) or since.day),
                since,
                is_stretch=True,
            )
    yield from _gone_by(case, sentence, length)
    beside = within(dates, sentence.limb(length.span).span)
    origin = next((d for d in beside if _STARTS_FROM.fullmatch(between(length.span, d.span))), None)
    if origin and (today := send_date(case)) and _TODAY_IS.search(sentence.before(length.span)):
        first, last = sorted((origin, replace(origin, day=today)), key=lambda each: each.day)
        yield Count(sentence, length, last, first, is_stretch=True)
    for end in dates:
        other_periods = any(length.span < each.span < end.span for each in sentence.periods)
        follows = _THEN_DATE.fullmatch(between(length.span, end.span)) and not other_periods
        precedes = _THEN_PERIOD.fullmatch(between(end.span, length.span)) and _COUNTED.match(
            sentence.after(length.span)
        )
        if follows or precedes:
            yield Count(sentence, length, end, origin if origin is not end else None)


def _gone_by(case: CaseFile, sentence: Passage, length: PeriodMention) -> Iterator[Count]:
    """After a date, "that was 40 days ago"; after a deadline and a date, "12 days late"."""
    earlier = within(dated_in(case), Span(sentence.paragraph.span.start, length.span.start))
    if not earlier or not _WHICH_WAS.fullmatch(
        sentence.paragraph.wording(Span(earlier[-1].span.end, length.span.start))
    ):
        return
    last, after, today = earlier[-1], sentence.after(length.span), send_date(case)
    if today and _AGO.match(after):
        yield Count(sentence, length, replace(last, day=today), last, is_stretch=True)
    elif len(earlier) == 2 and _LATE.match(after):
        deadline = earlier[0]
        if _BY.search(deadline.sentence.before(deadline.span)):
            yield Count(sentence, length, last, deadline, is_stretch=True)
