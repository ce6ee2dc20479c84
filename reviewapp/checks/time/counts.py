"""A period and the dates that the letter puts at its ends agree with each other."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from reviewapp.checks.claims import recomputed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.checks.time.starts import Start, known_days, possible_starts, start_named, start_of
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.counts import Count, counts_in
from reviewapp.facts.assertions.dated import Dated, Role, dated_in
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.mentions import Period, Unit, is_business_day
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.quantities import Quantity, Sense
from reviewapp.facts.prose.vocabulary import trailing, words
from reviewapp.facts.provisions.calendars import holidays_in
from reviewapp.facts.provisions.index import provisions_in_force
from reviewapp.facts.provisions.revisions import stipulations_in_force
from reviewapp.facts.records import dates_on_record
from reviewapp.facts.sources import CaseFile, derived

_RUNS_FROM = trailing(r"(?:after|of|from|following) (?P<event>[^,;.]{3,70})")
_EXCLUDES_HOLIDAYS = words(r"(?:business|working) day.{0,200}holidays?")

Outcomes = Iterator[Finding | Claim]


def check_counts(case: CaseFile) -> Outcomes:
    today = send_date(case)
    if not today:
        return
    for count in counts_in(case):
        if count.start and count.is_stretch:
            yield from _check_stretch(case, count, count.start.day)
        else:
            yield from _check_end(case, count, today)
    for dated in dated_in(case):
        if dated.role is Role.DUE and not dated.sentence.periods:
            yield from _check_due_under_clause(case, dated, today)


def _check_stretch(case: CaseFile, count: Count, start: date) -> Outcomes:
    period, end = count.period, count.end.day
    if period.unit not in (Unit.DAY, Unit.BUSINESS_DAY) or end < start:
        return
    days = [start + timedelta(days=step) for step in range(1, (end - start).days + 1)]
    if period.unit is Unit.BUSINESS_DAY:
        days = [day for day in days if is_business_day(day, holidays_in(case))]
    since, until = in_letters_style(case, start), in_letters_style(case, end)
    working = f"From {since} to {until} is {Period(len(days), period.unit)}"
    if period.count - len(days) in (0, 1):
        both = ", or one more counting both days" if period.count > len(days) else ""
        yield recomputed(count.length.span, f"{working}{both}.")
    elif abs(period.count - len(days)) > 1:
        yield Finding(
            kind=Family.DATE,
            severity=Severity.BLOCKER if count.sentence.paragraph.money else Severity.MAJOR,
            span=count.length.span,
            summary=f"{working} (one more if both days count), not {period}.",
            fix="Correct the count, and any sum that is worked out from it.",
            arithmetic=True,
        )


def _check_end(case: CaseFile, count: Count, today: date) -> Outcomes:
    start, period = start_of(case, count, today), count.period
    if not start:
        return
    if count.end.day in _ends(case, period, start.day):
        yield recomputed(count.end.span, _working(case, start.day, period), *start.evidence)
    elif not _is_reached(case, period, possible_starts(case, count, today), count.end.day):
        agreed = [each for each in _limits_cited(case, count.sentence) if each.period == period]
        start = replace(start, evidence=(*(each.evidence for each in agreed[:1]), *start.evidence))
        first, last = sorted((count.end.span, count.length.span))
        finding = _wrong_end(case, count.end, start, period, today)
        yield replace(finding, span=Span(first.start, last.end))


def _check_due_under_clause(case: CaseFile, due: Dated, today: date) -> Outcomes:
    """Where the letter leaves the period to the clause, as in "under clause 4 it was due on"."""
    limits = _limits_cited(case, due.sentence)
    if len(limits) != 1 or not (period := limits[0].period):
        return
    runs_from = _RUNS_FROM.match(limits[0].passage.after(limits[0].span))
    start = start_named(case, runs_from["event"], due) if runs_from else None
    if not start:
        return
    is_on_record = any(each.day == due.day for each in dates_on_record(case))
    if due.day in _ends(case, period, start.day):
        yield recomputed(due.span, _working(case, start.day, period), limits[0].evidence)
    elif not is_on_record and not _is_reached(case, period, known_days(case, today), due.day):
        yield _wrong_end(case, due, Start(start.day, (limits[0].evidence,)), period, today)


def _limits_cited(case: CaseFile, sentence: Passage) -> list[Quantity]:
    clauses = clauses_cited(case, sentence)
    limits = (each for each in stipulations_in_force(case) if each.quantity.sense is Sense.LIMIT)
    return [each.quantity for each in limits if any(map(each.is_in, clauses))]


def _ends(case: CaseFile, period: Period, start: date) -> set[date]:
    """The day on which it ends, or the next business day where that is none."""
    end = period.after(start, holidays_in(case))
    ends = {end, end if is_business_day(end) else Period(1, Unit.BUSINESS_DAY).after(end)}
    return ends if _excludes_holidays(case) else {*ends, period.after(start)}


@derived
def _excludes_holidays(case: CaseFile) -> bool:
    return any(provision.has(_EXCLUDES_HOLIDAYS) for provision in provisions_in_force(case))


def _is_reached(case: CaseFile, period: Period, starts: Iterable[date], end: date) -> bool:
    """Counting the first day, or not, moves the end of a period of calendar time by one."""
    slack = 0 if period.unit is Unit.BUSINESS_DAY else 1
    ends = (day for start in set(starts) for day in _ends(case, period, start))
    return any(abs((end - day).days) <= slack for day in ends)


def _wrong_end(case: CaseFile, end: Dated, start: Start, period: Period, today: date) -> Finding:
    right_day = period.after(start.day, holidays_in(case))
    since, right = in_letters_style(case, start.day), in_letters_style(case, right_day)
    return Finding(
        kind=Family.DATE,
        severity=Severity.BLOCKER if max(right_day, end.day) >= today else Severity.MAJOR,
        span=end.span,
        summary=f"Counted from {since}, the period ends on {right},"
        f" not {end.sentence.wording(end.span)}.",
        working=_working(case, start.day, period),
        fix=f"Say {right}, or correct the period.",
        evidence=start.evidence,
        edit=Edit(end.span, right),
    )


def _working(case: CaseFile, start: date, period: Period) -> str:
    end = period.after(start, holidays_in(case))
    length = f"+ {period}" if period.count > 0 else f"− {period * -1}"
    return f"{in_letters_style(case, start)} {length} = {in_letters_style(case, end)}."
