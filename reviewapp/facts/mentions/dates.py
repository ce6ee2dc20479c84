"""Dates, whole or in part."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.date_order import DateOrder, settle_order
from reviewapp.facts.mentions.months import ENGLISH_MONTHS, MONTHS, WEEKDAYS
from reviewapp.facts.mentions.numbers import ORDINAL_IN_WORDS, number_from_words
from reviewapp.facts.mentions.scanning import GAP, any_of, ending_at, without_overlaps

LEAP_YEAR = 2000
LAST_SHORT_YEAR = 69  # As POSIX has it: 68 is 2068, and 69 is 1969.


@dataclass(frozen=True, slots=True)
class DateMention:
    """ "March 3" has no year and "March 2026" no day."""

    span: Span
    year: int | None
    month: int
    day: int | None
    alternative: date | None = None  # The other reading, where day and month may be swapped.
    weekday: int | None = None  # As named just before the date; Monday is 0.

    @property
    def value(self) -> date | None:
        """The date, if it is given in full and there is such a day."""
        return _date(self.year, self.month, self.day) if self.year and self.day else None

    @property
    def ambiguous(self) -> bool:
        return self.alternative is not None

    @property
    def impossible(self) -> bool:
        """Whether it names a day that the month does not have, such as June 31."""
        return self.day is not None and not _date(self.year or LEAP_YEAR, self.month, self.day)

    def matches(self, day: date) -> bool:
        """Whether it could mean that day, in all the parts that it gives."""
        return day == self.alternative or (
            self.month == day.month
            and self.year in (None, day.year)
            and self.day in (None, day.day)
        )

    def nearest(self, anchor: date) -> date | None:
        """The date, taking a missing year as the one that puts it closest to `anchor`."""
        if self.year or not self.day:
            return self.value
        days = (_date(anchor.year + step, self.month, self.day) for step in (-1, 0, 1))
        return min(filter(None, days), key=lambda day: abs(day - anchor), default=None)


_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d|[.,]\d)"
_ORDINAL = r"(?:s ?t|n ?d|r ?d|t ?h|er|º|°)"  # A PDF may set the letters of a superscript apart.
_WORD = re.compile(r"[^\W\d_]{3,10}")
_DAY_BEFORE = re.compile(
    rf"(?:(?<![\w.,:/$£€#])(?P<day>\d\d?)(?:{GAP}?{_ORDINAL}|\.)?"
    rf"(?:(?:{GAP}+day)?{GAP}+(?:of|de){GAP}+|{GAP}{{0,2}}|(?P<mark>[-/]))"
    rf"|(?P<words>{ORDINAL_IN_WORDS})(?: \(\d\d?{_ORDINAL}\))?(?: day)? of )\Z",
    re.IGNORECASE,
)
_DAY_AFTER = re.compile(
    rf"\.?(?:{GAP}{{0,3}}|-)(?P<day>\d\d?)(?:{GAP}?(?:st|nd|rd|th))?"
    rf"(?:(?:{GAP}?,{GAP}{{0,3}}|{GAP}{{1,3}}|-){_YEAR}|(?![\w%]|[.,:/]\d))",
    re.IGNORECASE,
)
_YEAR_AFTER = re.compile(rf"\.?{GAP}?,?(?:{GAP}+(?:of|del?))?(?:{GAP}{{0,3}}|[-/]){_YEAR}")
_SHORT_YEAR_AFTER = re.compile(rf"(?:[-/]|\.?{GAP}['’]?|)(?P<year>\d\d)(?![\w%]|[.,:/]\d)")
_ENDS_CELL = re.compile(r"[\t\n]|\Z")
_NUMERIC = re.compile(
    r"(?=\d)(?<![\w/.])(?<![^\W\d]-)(?:"
    r"(?P<iso_year>(?:19|20)\d\d)(?P<iso_mark>[-/.])(?P<month>\d\d?)(?P=iso_mark)(?P<day>\d\d?)"
    r"|(?P<first>\d\d?)(?P<mark>[-/]|\. ?)(?P<second>\d\d?)(?P=mark)(?P<year>(?:19|20)\d\d|\d\d)"
    r")(?:(?=T\d)|(?![\w/]|[.,]\d))"
)
_WEEKDAY_BEFORE = re.compile(rf"\b({any_of(WEEKDAYS)}),? (?:the )?\Z", re.IGNORECASE | re.ASCII)
_CLAUSE_BEFORE = re.compile(r"(?:section|clause|paragraph|article|version|§)s? ?\Z", re.IGNORECASE)


def dates_in(text: str, order: DateOrder | None = None) -> tuple[DateMention, ...]:
    """`order` is the matter's, and counts only where the text does not settle its own."""
    found = without_overlaps([*_with_month_names(text), *_in_figures(text, order)])
    return tuple(_with_weekday(text, mention) for mention in found)


def parse_date(cell: str, order: DateOrder | None = None) -> date | None:
    """The one full date in a cell. Pass the table's order, since one cell rarely shows it."""
    found = dates_in(cell.strip(), order)
    return found[0].value if len(found) == 1 else None


def format_date(day: date, order: DateOrder | None = None) -> str:
    """For people: "March 3, 2026", or "3 March 2026" where the day comes first."""
    if order is DateOrder.DAY_FIRST:
        return f"{day.day} {day:%B} {day.year}"
    return f"{day:%B} {day.day}, {day.year}"


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _full_year(written: str) -> int:
    year = int(written)
    if len(written) > 2:
        return year
    return year + (2000 if year < LAST_SHORT_YEAR else 1900)


def _with_month_names(text: str) -> Iterator[DateMention]:
    for word in _WORD.finditer(text):
        if word[0].lower() in MONTHS and (mention := _around_month(text, word)):
            yield mention


def _around_month(text: str, name: re.Match[str]) -> DateMention | None:
    readings = (_month_first(text, name), _day_first(text, name), _month_and_year(text, name))
    found = [
        reading
        for reading in readings
        if reading and (reading.day is None or 0 < reading.day <= 31)
    ]
    # "may", "mar" and "ago" are words too: in lower case they need both a day and a year.
    if name[0].islower() and len(name[0]) <= 5:
        found = [reading for reading in found if reading.day and reading.year]
    elif name[0].lower() not in ENGLISH_MONTHS and len(name[0]) <= 3:
        found = [reading for reading in found if reading.day]

    def merit(reading: DateMention) -> tuple[bool, bool, bool]:
        starts_cell = text[reading.span.start - 1 : reading.span.start] in "\t\n"
        return bool(reading.year), bool(reading.day), starts_cell

    return max(found, key=merit, default=None)


def _month_first(text: str, name: re.Match[str]) -> DateMention | None:
    after = _DAY_AFTER.match(text, name.end())
    if not after:
        return None
    year = int(after["year"]) if after["year"] else None
    span = Span(name.start(), after.end())
    return DateMention(span, year, MONTHS[name[0].lower()], int(after["day"]))


def _day_first(text: str, name: re.Match[str]) -> DateMention | None:
    before = ending_at(_DAY_BEFORE, text, name.start(), reach=40)
    if not before:
        return None
    after = _YEAR_AFTER.match(text, name.end())
    # Two digits after the month are a year only in "3-Mar-26" or at the end of a cell.
    short = _SHORT_YEAR_AFTER.match(text, name.end())
    if not after and short and (before["mark"] or _ENDS_CELL.match(text, short.end())):
        after = short
    return DateMention(
        Span(before.start(), (after or name).end()),
        _full_year(after["year"]) if after else None,
        MONTHS[name[0].lower()],
        int(before["day"]) if before["day"] else number_from_words(before["words"]),
    )


def _month_and_year(text: str, name: re.Match[str]) -> DateMention | None:
    after = _YEAR_AFTER.match(text, name.end())
    if not after:
        return None
    span = Span(name.start(), after.end())
    return DateMention(span, int(after["year"]), MONTHS[name[0].lower()], None)


def _in_figures(text: str, matter: DateOrder | None) -> Iterator[DateMention]:
    matches = [match for match in _NUMERIC.finditer(text) if not _is_clause_number(text, match)]
    if not matches:
        return
    order, settled = settle_order(text, matter)
    for match in matches:
        readings = _readings(match, order)
        if readings:
            day, other = readings[0], readings[-1]
            alternative = None if settled or other == day else other
            yield DateMention(Span(*match.span()), day.year, day.month, day.day, alternative)


def _is_clause_number(text: str, match: re.Match[str]) -> bool:
    if match["mark"] not in (".", ". "):
        return False
    unpadded = len(match["year"]) == 2 and len(match["first"] + match["second"]) < 4
    return unpadded or bool(ending_at(_CLAUSE_BEFORE, text, match.start(), reach=12))


def _readings(match: re.Match[str], order: DateOrder) -> list[date]:
    """The days that some figures could mean, the likelier first."""
    if match["iso_year"]:
        year, pairs = int(match["iso_year"]), [(int(match["month"]), int(match["day"]))]
    else:
        year, first, second = _full_year(match["year"]), int(match["first"]), int(match["second"])
        pairs = [(second, first), (first, second)]
        if match["mark"].startswith("."):
            pairs = pairs[:1] if second <= 12 else pairs[1:]  # Dots go with day-first.
        elif order is DateOrder.MONTH_FIRST:
            pairs.reverse()
    return [found for month, day in pairs if (found := _date(year, month, day))]


def _with_weekday(text: str, mention: DateMention) -> DateMention:
    named = ending_at(_WEEKDAY_BEFORE, text, mention.span.start, reach=16)
    return replace(mention, weekday=WEEKDAYS.index(named[1].lower())) if named else mention
