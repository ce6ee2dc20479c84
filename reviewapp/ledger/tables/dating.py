"""The period of a statement, and the dates of its rows, which seldom give a year."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from reviewapp.documents.model import Span
from reviewapp.facts.layout import Cell
from reviewapp.facts.mentions import DateMention, DateOrder, dates_in, settle_order
from reviewapp.facts.sheet import Sheet, label
from reviewapp.ledger.tables.vocabulary import BALANCE_ON, CLOSING, OPENING

HALF_A_MONTH = timedelta(days=15)
LONGEST_PERIOD = timedelta(days=400)

_FIGURES = re.compile(r"(\d\d?)(?:[/-](\d\d?)|\.(\d\d?)\.)(?![\d/-]|[.,]\d)")
_COMPACT = re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)$")
_WEEKDAY = re.compile(
    r"^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\W*", re.IGNORECASE
)
_TIME = re.compile(r"(?:[T ]\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?")
_SLASHED_YEAR = re.compile(r"(?<=\b[A-Z][A-Za-z]{2} \d\d)/(?=\d\d(?:\s*[-–]|$))", re.MULTILINE)
_UNTIL = re.compile(r"\s*(?:to|through|thru|until|and|bis|au|al|t/m|[-–—])[:\s]*", re.IGNORECASE)
_DAY_UNTIL = re.compile(r"(?<![\d/.-])(\d\d?)(?:st|nd|rd|th)? ?(?:to|[-–]) ?$")
_UNTIL_DAY = re.compile(r" ?(?:to|through|[-–]) ?(\d\d?), (\d{4})")
_STARTS = label(
    "(?:last|previous) statement(?: date)?|(?:opening|start|from) date"
    "|period (?:from|start(?:ing)?|beginning)"
)
_ENDS = label(
    "(?<!last )(?<!previous )(?<!next )statement date|(?:closing|end|to) date|this statement"
    "|period (?:to|end(?:ing|ed)?)|statement ending|as of"
)


@dataclass(frozen=True, slots=True)
class RowDate:
    """A date as a row prints it, read both ways until the statement shows which is meant."""

    cell: Cell
    day_first: DateMention | None
    month_first: DateMention | None

    def read(self, order: DateOrder) -> DateMention | None:
        return self.day_first if order is DateOrder.DAY_FIRST else self.month_first


@dataclass(frozen=True, slots=True)
class Calendar:
    order: DateOrder
    start: date | None
    end: date | None
    anchor: date | None  # A day in the middle of the statement, to give rows their year.

    def date_of(self, printed: RowDate | None) -> date | None:
        mention = printed and printed.read(self.order)
        if not mention:
            return None
        return mention.nearest(self.anchor) if self.anchor else mention.value


def leading_date(cell: Cell) -> RowDate | None:
    """The date that a cell starts with."""
    text = _WEEKDAY.sub("", cell.text)
    if not re.match(r"\d|[^\W\d]{3,9}\.? ?\d", text):
        return None
    day_first, month_first = (_leading(text, order) for order in DateOrder)
    found = day_first or month_first
    time = found and _TIME.match(text, found.span.end)
    if not time:
        return None
    return RowDate(cell.part(0, len(cell.text) - len(text) + time.end()), day_first, month_first)


def calendar_of(sheet: Sheet, printed: Sequence[RowDate]) -> Calendar:
    order = _order(sheet.text, printed)
    text = _SLASHED_YEAR.sub(", 20", sheet.text)
    mentions = _forced(text, order)
    start, end = next(_ranges(text, mentions), None) or _by_labels(sheet, order)
    if start and end:
        return Calendar(order, start, end, start + (end - start) / 2)
    # A statement's own date may be misprinted, or be the day that it was sent: it gives a year,
    # but no period to hold rows to.
    known = (mention.value or _mid_month(mention) for mention in mentions if mention.year)
    anchor = end - HALF_A_MONTH if end else next(filter(None, known), None)
    return Calendar(order, None, None, anchor)


def period_in(text: str) -> tuple[date, date] | None:
    """The first range of dates in a text, for telling one statement's pages from the next's."""
    return next(_ranges(text, dates_in(text)), None)


def _leading(text: str, order: DateOrder) -> DateMention | None:
    if compact := _COMPACT.match(text):
        year, month, day = map(int, compact.groups())
        found = DateMention(Span(0, compact.end()), year, month, day)
        return found if found.value else None
    if figures := _FIGURES.match(text):
        pair = int(figures[1]), int(figures[2] or figures[3])
        day, month = pair if order is DateOrder.DAY_FIRST else pair[::-1]
        found = DateMention(Span(0, figures.end()), None, month, day)
        return None if found.impossible else found
    for found in _forced(text[:24], order)[:1]:
        if found.span.start == 0 and found.day and not found.impossible:
            both = re.match(r"(\d\d?)[/.-](\d\d?)[/.-]", text)
            return (
                found
                if not both or int(both[1 if order is DateOrder.DAY_FIRST else 2]) == found.day
                else None
            )
    return None


def _forced(text: str, order: DateOrder) -> list[DateMention]:
    """Dates in the given order, whatever the text's own habits suggest."""
    forced = []
    for mention in dates_in(text):
        first = re.match(r"(\d\d?)[/-]\d", mention.span.of(text))
        is_day_first = first and int(first[1]) == mention.day
        if (
            first
            and mention.day
            and mention.day <= 12
            and is_day_first != (order is DateOrder.DAY_FIRST)
        ):
            mention = replace(mention, month=mention.day, day=mention.month)
        forced.append(mention)
    return forced


def _order(text: str, printed: Sequence[RowDate]) -> DateOrder:
    """The order that reads most rows; then the text's own; then the one with fewest months."""
    usual, proven = settle_order(text, None)

    def merit(order: DateOrder) -> tuple[int, bool, int, bool]:
        read = [mention for each in printed if (mention := each.read(order))]
        return (
            len(read),
            proven and order is usual,
            -len({each.month for each in read}),
            order is usual,
        )

    return max(DateOrder, key=merit)


def _ranges(text: str, mentions: Sequence[DateMention]) -> Iterator[tuple[date, date]]:
    """Such as "3 March to 2 April 2026", "1 - 31 March 2026" and "March 1 - 31, 2026"."""
    for first, second in pairwise([*mentions, None]):
        if first and (period := _range_from(text, first, second)):
            start, end = period
            if start and end and _is_a_period(start, end):
                yield start, end


def _range_from(
    text: str, first: DateMention, second: DateMention | None
) -> tuple[date | None, date | None] | None:
    if second and second.value and _UNTIL.fullmatch(text, first.span.end, second.span.start):
        return first.nearest(second.value - HALF_A_MONTH), second.value
    if first.value and (
        day := _DAY_UNTIL.search(text, max(first.span.start - 9, 0), first.span.start)
    ):
        return replace(first, day=int(day[1])).value, first.value
    if not first.year and (rest := _UNTIL_DAY.match(text, first.span.end)):
        start = replace(first, year=int(rest[2]))
        return start.value, replace(start, day=int(rest[1])).value
    return None


def _by_labels(sheet: Sheet, order: DateOrder) -> tuple[date | None, date | None]:
    def dates(*kinds: re.Pattern[str]) -> list[date]:
        cells = (cell for kind in kinds for at in sheet.labelled(kind) for cell in at.places)
        return [found.value for cell in cells for found in _forced(cell.text, order) if found.value]

    starts = dates(OPENING, _STARTS, BALANCE_ON)
    ends = dates(CLOSING, _ENDS) or dates(BALANCE_ON)[-1:]
    start, end = next(iter(starts), None), next(iter(ends), None)
    return start if start and end and _is_a_period(start, end) else None, end


def _is_a_period(start: date, end: date) -> bool:
    return timedelta(0) < end - start < LONGEST_PERIOD


def _mid_month(mention: DateMention) -> date | None:
    return replace(mention, day=15).value
