"""Lengths of time, and counting them from a date."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum

from dateutil.relativedelta import relativedelta

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.numbers import IN_WORDS, SMALL_IN_WORDS, number_from_words
from reviewapp.facts.mentions.scanning import GAP, any_of, ending_at

SATURDAY = 5


class Unit(StrEnum):
    HOUR = "hour"
    DAY = "day"
    BUSINESS_DAY = "business day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


_ISO = {
    Unit.HOUR: "PT{}H", Unit.DAY: "P{}D", Unit.BUSINESS_DAY: "P{}D", Unit.WEEK: "P{}W",
    Unit.MONTH: "P{}M", Unit.YEAR: "P{}Y",
}  # fmt: skip
_IN_SMALLER_UNITS = {
    Unit.YEAR: (12, Unit.MONTH),
    Unit.WEEK: (7, Unit.DAY),
    Unit.DAY: (24, Unit.HOUR),
}


@dataclass(frozen=True, slots=True)
class Period:
    count: int
    unit: Unit

    def __str__(self) -> str:
        return f"{self.count} {self.unit}{'' if self.count == 1 else 's'}"

    def __mul__(self, times: int) -> "Period":
        return Period(self.count * times, self.unit)

    @property
    def iso(self) -> str:
        """As an ISO 8601 duration, which has no way to say that days are business days."""
        return _ISO[self.unit].format(self.count)

    def same_length(self, other: "Period") -> bool:
        """A year is twelve months, but a month is not thirty days."""
        return self._in_smallest_unit() == other._in_smallest_unit()

    def after(self, start: date, holidays: Container[date] = ()) -> date:
        """The day on which it ends, not counting `start`. Holidays matter to business days."""
        match self.unit:
            case Unit.BUSINESS_DAY:
                return _after_business_days(start, self.count, holidays)
            case Unit.YEAR | Unit.MONTH:
                return start + relativedelta(months=self._in_smallest_unit().count)
            case _:
                return start + timedelta(days=int(self._in_smallest_unit().count / 24))

    def before(self, end: date, holidays: Container[date] = ()) -> date:
        return (self * -1).after(end, holidays)

    def _in_smallest_unit(self) -> "Period":
        if self.unit not in _IN_SMALLER_UNITS:
            return self
        factor, unit = _IN_SMALLER_UNITS[self.unit]
        return Period(self.count * factor, unit)._in_smallest_unit()


@dataclass(frozen=True, slots=True)
class PeriodMention:
    span: Span
    period: Period
    # In "thirty (60) days" the words give the period, as they prevail in law; this is the 60.
    conflicting_count: int | None = None


_BUSINESS = ("business", "working", "banking", "trading", "work")
_QUALIFIERS = (
    *_BUSINESS, "calendar", "consecutive", "successive", "additional", "further", "full",
    "clear", "complete", "contract", "lease", "fiscal", "whole", "more",
)  # fmt: skip
_JOIN = rf"(?:{GAP}*[-‐‑]{GAP}*|{GAP}*)"
_UNIT = re.compile(r"(?=[hdwmy])(?:hour|day|week|month|year)s?\b", re.IGNORECASE | re.ASCII)
_COUNT_BEFORE = re.compile(
    rf"(?:(?P<words>{IN_WORDS})(?P<half> and (?:a|one)[ -]half)?"
    rf"(?:{_JOIN}[(\[]{GAP}?(?P<repeated>\d{{1,4}}){GAP}?[)\]])?"
    rf"|(?<![\w.,/$£€])(?P<open>\()?(?P<figures>\d,\d{{3}}|\d{{1,4}}(?:\.\d+)?)(?(open)\))"
    rf"(?:{GAP}?\({SMALL_IN_WORDS}(?: hundred[a-z -]*)?\))?)"
    rf"(?P<qualifiers>(?:{_JOIN}{any_of(_QUALIFIERS)}){{0,3}}){_JOIN}\Z",
    re.IGNORECASE,
)
_ISO_DURATION = re.compile(r"P(\d{1,4})([DWMY])|PT(\d{1,4})(H)")
_ISO_UNITS = {"H": Unit.HOUR, "D": Unit.DAY, "W": Unit.WEEK, "M": Unit.MONTH, "Y": Unit.YEAR}


def periods_in(text: str) -> tuple[PeriodMention, ...]:
    """Such as "thirty (30) business days", "a three-year term" and "48 hours"."""
    return tuple(_periods(text))


def parse_period(written: str) -> Period | None:
    """Read an ISO 8601 duration of one unit, or words that hold one period."""
    if iso := _ISO_DURATION.fullmatch(written.strip().upper()):
        return Period(int(iso[1] or iso[3]), _ISO_UNITS[iso[2] or iso[4]])
    found = periods_in(written)
    return found[0].period if len(found) == 1 else None


def is_business_day(day: date, holidays: Container[date] = ()) -> bool:
    return day.weekday() < SATURDAY and day not in holidays


def _after_business_days(day: date, count: int, holidays: Container[date]) -> date:
    step = timedelta(days=1 if count > 0 else -1)
    for _ in range(abs(count)):
        day += step
        while not is_business_day(day, holidays):
            day += step
    return day


def _periods(text: str) -> Iterator[PeriodMention]:
    for name in _UNIT.finditer(text):
        before = ending_at(_COUNT_BEFORE, text, name.start(), reach=90)
        if not before:
            continue
        unit = Unit(name[0].lower().removesuffix("s"))
        if unit is Unit.DAY and any(word in before["qualifiers"].lower() for word in _BUSINESS):
            unit = Unit.BUSINESS_DAY
        count = _count(before)
        if period := _whole_period(count, unit):
            repeated = int(before["repeated"] or count)
            conflict = None if repeated == int(count) else repeated
            yield PeriodMention(Span(before.start(), name.end()), period, conflict)


def _count(match: re.Match[str]) -> Decimal:
    if match["figures"]:
        return Decimal(match["figures"].replace(",", ""))
    return number_from_words(match["words"]) + Decimal("0.5" if match["half"] else 0)


def _whole_period(count: Decimal, unit: Unit) -> Period | None:
    """1.5 years is 18 months. "The 2026 calendar year" is no period at all."""
    if unit is Unit.YEAR and count > 999:
        return None
    if count == int(count):
        return Period(int(count), unit)
    if unit not in _IN_SMALLER_UNITS:
        return None
    factor, smaller = _IN_SMALLER_UNITS[unit]
    return _whole_period(count * factor, smaller)
