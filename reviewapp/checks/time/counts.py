"""A period and the dates that the letter puts at its ends agree with each other."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from reviewapp.checks.claims import recomputed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.counts import Count, counts_in
from reviewapp.facts.assertions.dispatch import receipt_of
from reviewapp.facts.assertions.sentences import all_sentences, body_sentences
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.mentions import DateMention, Period, Unit, is_business_day
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.quantities import Sense
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import leading, trailing, words
from reviewapp.facts.provisions.calendars import holidays_in
from reviewapp.facts.provisions.index import provisions_in_force, rarity_in
from reviewapp.facts.provisions.revisions import stipulations_in_force
from reviewapp.facts.records import dates_on_record
from reviewapp.facts.sources import CaseFile, Evidence

DAY = timedelta(days=1)
IN_THE_POST = 5  # Days that a writer may allow for delivery, where the contract does not say.
SAME_EVENT = 0.6  # Telling words in common.

_FALLS_DUE = leading(
    r"(?:due|payable|deadline \w+|expired?s?|ran out)(?: on| by| no later than)?(?: \w+day)?"
)
_RUNS_FROM = trailing(r"(?:after|of|from|following) (?P<event>[^,;.]{3,70})")
_ON_RECEIPT = words("receipt", "receive", "service", "given", "then", "delivery")
_EXCLUDES_HOLIDAYS = words(r"(?:business|working) day.{0,200}holidays?")


@dataclass(frozen=True, slots=True)
class Start:
    day: date
    evidence: tuple[Evidence, ...] = ()


def check_counts(case: CaseFile) -> Iterator[Finding | Claim]:
    today = send_date(case)
    if not today:
        return
    for count in counts_in(case):
        yield from (
            _check_stretch(case, count, today)
            if count.is_stretch
            else _check_end(case, count, today)
        )
    for sentence in body_sentences(case):
        yield from _check_due_under_clause(case, sentence, today)


def _check_stretch(case: CaseFile, count: Count, today: date) -> Iterator[Finding | Claim]:
    end = count.end.nearest(today)
    start = count.start.nearest(end) if count.start and end else None
    period = count.length.period
    if not start or not end or period.unit not in (Unit.DAY, Unit.BUSINESS_DAY):
        return
    days = [start + DAY * step for step in range(1, (end - start).days + 1)]
    if period.unit is Unit.BUSINESS_DAY:
        days = [day for day in days if is_business_day(day, holidays_in(case))]
    right = Period(len(days), period.unit)
    working = f"From {in_letters_style(case, start)} to {in_letters_style(case, end)} is {right}"
    if period.count in (right.count, right.count + 1):
        both = ", or one more counting both days" if period != right else ""
        yield recomputed(count.length.span, f"{working}{both}.")
    elif abs(period.count - right.count) > 1:
        yield Finding(
            kind=Family.DATE,
            severity=Severity.BLOCKER if count.sentence.paragraph.money else Severity.MAJOR,
            span=count.length.span,
            summary=f"{working} (one more if both days count), not {period}.",
            fix="Correct the count, and any sum that is worked out from it.",
            arithmetic=True,
        )


def _check_end(case: CaseFile, count: Count, today: date) -> Iterator[Finding | Claim]:
    end = count.end.nearest(today)
    period = count.period
    if not end:
        return
    start = _start_of(case, count, today)
    if start and end in _ends(case, period, start.day):
        yield recomputed(count.end.span, _working(case, start.day, period), *start.evidence)
    elif start and not any(
        _is_near(case, period, day, end) for day in _other_starts(case, count, today)
    ):
        agreed = [
            s.quantity
            for s in stipulations_in_force(case)
            if s.quantity.period == count.length.period
        ]
        cited = [
            q.evidence
            for q in agreed
            if any(c.span.covers(q.span) for c in clauses_cited(case, count.sentence))
        ]
        span = Span(
            min(count.end.span.start, count.length.span.start),
            max(count.end.span.end, count.length.span.end),
        )
        yield _wrong_end(
            case, span, count.end, Start(start.day, (*cited[:1], *start.evidence)), period
        )


def _start_of(case: CaseFile, count: Count, today: date) -> Start | None:
    if count.start:
        day = count.start.nearest(today)
        return Start(day) if day else None
    receipt, end = receipt_of(case), count.end.nearest(today)
    if count.runs_from_now and end and end >= today:
        if receipt and receipt.transit and _ON_RECEIPT.search(count.origin):
            return Start(receipt.on, (receipt.transit.provision.evidence,))
        return Start(today)
    start = _event(case, count.origin, count.end, today) or _date_before(count, today)
    return start or _likeliest(case, count, today)


def _likeliest(case: CaseFile, count: Count, today: date) -> Start | None:
    """Of the letter's dates, the one from which the period ends closest to the date given."""
    end, period = count.end.nearest(today) or today, count.period
    misses = {day: abs(period.after(day) - end) for day in _dates_given(case, today) if day != end}
    day = min(misses, key=lambda day: misses[day], default=None)
    return Start(day) if day and misses[day] < abs(period.after(day) - day) / 2 else None


def _date_before(count: Count, today: date) -> Start | None:
    """In "on May 2, ten days later", the count runs from the last date mentioned."""
    earlier = [each for each in count.sentence.paragraph.dates if each.span < count.end.span]
    day = earlier[-1].nearest(today) if earlier and "later" in count.origin else None
    return Start(day) if day else None


def _event(case: CaseFile, origin: str, besides: DateMention, today: date) -> Start | None:
    """The date that the letter gives elsewhere to the event that some words name."""
    named = keywords(origin)
    dated = [
        (rarity_in(case).shared(named, keywords(sentence.before(mention.span, 60))), day)
        for sentence in all_sentences(case)
        for mention in sentence.dates
        if mention is not besides
        and mention.span != besides.span
        and (day := mention.nearest(today))
    ]
    score, day = max(dated, default=(0, today))
    return (
        Start(day)
        if score and score >= min(SAME_EVENT, rarity_in(case).shared(named, named))
        else None
    )


def _other_starts(case: CaseFile, count: Count, today: date) -> list[date]:
    """Days from which the writer may have meant to count, where the words leave room for doubt."""
    if count.start:
        return [day for day in [count.start.nearest(today)] if day]
    days = _dates_given(case, today)
    receipt = receipt_of(case)
    if not count.runs_from_now or not receipt:
        days += [each.day for each in dates_on_record(case)]
        return days + [day.replace(day=1) - DAY for day in days]
    if not _ON_RECEIPT.search(count.origin):
        return [today, receipt.on]
    in_paragraph = [day for each in count.sentence.paragraph.dates if (day := each.nearest(today))]
    in_post = [] if receipt.transit else [today + DAY * step for step in range(IN_THE_POST + 1)]
    return [receipt.on, *in_post, *in_paragraph]


def _dates_given(case: CaseFile, today: date) -> list[date]:
    mentions = (mention for sentence in all_sentences(case) for mention in sentence.dates)
    return [today, *(day for mention in mentions if (day := mention.nearest(today)))]


def _ends(case: CaseFile, period: Period, start: date) -> set[date]:
    """The day on which it ends, or the next business day where that is none."""
    end = period.after(start, holidays_in(case))
    ends = {end, end if is_business_day(end) else Period(1, Unit.BUSINESS_DAY).after(end)}
    if not any(each.has(_EXCLUDES_HOLIDAYS) for each in provisions_in_force(case)):
        ends.add(period.after(start))
    return ends


def _is_near(case: CaseFile, period: Period, start: date, end: date) -> bool:
    """Counting the first day, or not, moves the end of a period of calendar time by one."""
    slack = 0 if period.unit is Unit.BUSINESS_DAY else 1
    return any(abs((end - day).days) <= slack for day in _ends(case, period, start))


def _check_due_under_clause(
    case: CaseFile, sentence: Passage, today: date
) -> Iterator[Finding | Claim]:
    """ "Under clause 4 it was due on May 1" leaves the period to the clause."""
    clauses = clauses_cited(case, sentence)
    due = next((m for m in sentence.dates if _FALLS_DUE.search(sentence.before(m.span))), None)
    end = due.nearest(today) if due else None
    limits = [
        each.quantity
        for each in stipulations_in_force(case)
        if each.quantity.sense is Sense.LIMIT and any(map(each.is_in, clauses))
    ]
    if (
        sentence.periods
        or not due
        or not end
        or len(limits) != 1
        or not (period := limits[0].period)
    ):
        return
    runs_from = _RUNS_FROM.match(limits[0].passage.after(limits[0].span))
    start = _event(case, runs_from["event"], due, today) if runs_from else None
    if start and end in _ends(case, period, start.day):
        yield recomputed(due.span, _working(case, start.day, period), limits[0].evidence)
    elif start:
        known = _dates_given(case, today) + [each.day for each in dates_on_record(case)]
        if end not in known[len(_dates_given(case, today)) :] and not any(
            _is_near(case, period, d, end) for d in known
        ):
            yield _wrong_end(case, due.span, due, Start(start.day, (limits[0].evidence,)), period)


def _wrong_end(
    case: CaseFile, span: Span, end: DateMention, start: Start, period: Period
) -> Finding:
    today = send_date(case) or start.day
    right_day = period.after(start.day, holidays_in(case))
    right = in_letters_style(case, right_day)
    is_ahead = max(right_day, end.nearest(today) or right_day) >= today
    return Finding(
        kind=Family.DATE,
        severity=Severity.BLOCKER if is_ahead else Severity.MAJOR,
        span=span,
        summary=f"The date and the period disagree. Counted from {in_letters_style(case, start.day)},"
        f" it comes to {right}, not {end.span.of(case.letter.text)}.",
        working=_working(case, start.day, period),
        fix=f"Say {right}, or correct the period.",
        evidence=start.evidence,
        edit=Edit(end.span, right),
    )


def _working(case: CaseFile, start: date, period: Period) -> str:
    end = period.after(start, holidays_in(case))
    length = f"+ {period}" if period.count > 0 else f"− {period * -1}"
    return f"{in_letters_style(case, start)} {length} = {in_letters_style(case, end)}."
