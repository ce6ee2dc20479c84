"""The period, date, sum or place that a sentence gives for a term."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.statements import Statement
from reviewapp.facts.contract.wording import phrase, says
from reviewapp.facts.mentions import (
    DateMention,
    Money,
    Period,
    PeriodMention,
    Rate,
    Unit,
    money_in,
    number_from_words,
    rates_in,
)


@dataclass(frozen=True, slots=True)
class DayOfYear:
    """A deadline that falls on the same day each year."""

    month: int
    day: int

    def last_before(self, end: date) -> date:
        day = 28 if (self.month, self.day) == (2, 29) else self.day
        this_year = date(end.year, self.month, day)
        return this_year if this_year <= end else this_year.replace(year=end.year - 1)


Value = Period | date | DayOfYear | Money | Rate | str

_NOTICE_AFTER = (
    r"^(?:'s?|s')?\)? ?(?:(?:prior|advance|advanced|written|previous|calendar|clear|of|in) ){0,4}"
    r"(?:notice|notification|prior|before|in advance|advance|preceding|ahead|earlier)"
)
_NOTICE_BEFORE = r"NOTICE (?:[\w,'-]+ ){0,4}(?:of|least|less than|later than) $"
_AT_LEAST = r"(?:least|(?:less|later|fewer) than) $"
_WINDOW = re.compile(r"(\d+)\)? (?:and|to|(?:and |but )?no[rt]? (?:more|less) than) $")
_RENEWS_BEFORE = r"RENEW|renewals?\b|extension|FURTHER|thereafter|BY_ITSELF"
_OLD_TERM_BEFORE = (
    r"(?:(?:end|expir\w+) of|after|following) (?:\w+ ){1,2}$|(?:within|up to|exceed|beyond|than) $"
)
_UNCOUNTED = {
    r"half a year": Period(6, Unit.MONTH),
    r"month[ -]to[ -]month|monthly (?:basis|periods?|terms?)": Period(1, Unit.MONTH),
    r"ROLLING|FURTHER (?:calendar |contract )?years?\b|for a year": Period(1, Unit.YEAR),
}
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
)  # fmt: skip
_ANNIVERSARY = re.compile(r"(\w+?)(?:(?<=\d)(?:st|nd|rd|th))?\)? (?:year )?anniversary")
_ENDS_BEFORE = (
    r"(?:FINISH|until|through|\bto|(?<!from and )including|<date> [–-]"
    r"|(?:expir\w+|end) date\W*(?:is|means)?)"
    r"(?: (?:on|at|midnight|the|of|automatically|as|close|business|[\d:]+ ?[ap]\.?m\.?,?))* ?$"
)
_NAME = r"[A-Z][\w'’.-]*(?: (?:(?:and|of|&) )?[A-Z][\w'’]*){0,3}"
_LAW_OF = re.compile(
    r"(?i:(?:laws?|legislation)\b[^.;]{0,60}? (?:of|in) (?:the )?"
    rf"(?:(?:state|commonwealth|province) of )?)(?P<place>{_NAME})"
)
_NAMED_LAW = re.compile(rf"(?P<place>{_NAME}) (?i:laws?)\b")
_AFTER_PLACE = re.compile(
    r"(?i)\.$| (?:without|applicable|and the|excluding|as|shall|will|that|regardless|govern\w*)\b.*"
)
_NOT_A_PLACE = re.compile(
    r"(?i)\b(?:governing|applicable|choice|the|this|such|laws?|by|with|state|internal|is|be|under)\b"
)


def value_of(name: TermName, statement: Statement) -> Value | None:
    return _READERS[name](statement)


def full_date(mention: DateMention) -> date | None:
    """A date that could be read two ways is left unknown: deadlines are counted from it."""
    return None if mention.ambiguous else mention.value


def last_day(statement: Statement) -> date | None:
    """The date until which the sentence says that something runs."""
    ends = (m for m in statement.dates if says(statement.before(m.span)[-70:], _ENDS_BEFORE))
    return next((day for mention in ends if (day := full_date(mention))), None)


def notice_period(statement: Statement) -> Period | None:
    """Of a window for notice, the nearer end, since that is the deadline."""
    notices = [mention for mention in statement.periods if _is_notice(statement, mention)]
    if not notices:
        return None
    first = notices[0]
    if other_end := _WINDOW.search(statement.before(first.span)):
        return Period(min(int(other_end[1]), first.period.count), first.period.unit)
    if says(statement.before(first.span), r"(?:more|earlier) than $"):
        least = (m for m in statement.periods if says(statement.before(m.span), _AT_LEAST))
        return next(least, first).period
    return first.period


def _is_notice(statement: Statement, mention: PeriodMention) -> bool:
    before, after = statement.before(mention.span), statement.after(mention.span)
    return says(after, _NOTICE_AFTER) or says(before[-80:], _NOTICE_BEFORE)


def _lengths(statement: Statement) -> list[PeriodMention]:
    return [mention for mention in statement.periods if not _is_notice(statement, mention)]


def _first_term(statement: Statement) -> Period | date | None:
    for mention in _lengths(statement):
        before = statement.before(mention.span)
        if not says(before, r"(?:FURTHER|RENEW) ~ $|(?:after|within) (?:the first )?$"):
            return mention.period
    if (ends := last_day(statement)) or not (nth := _ANNIVERSARY.search(statement.wording)):
        return ends
    if nth[1] in _ORDINALS:
        return Period(_ORDINALS.index(nth[1]) + 1, Unit.YEAR)
    years = int(nth[1]) if nth[1].isdecimal() else number_from_words(nth[1])
    return Period(years, Unit.YEAR) if 0 < years < 100 else None


def _renewal(statement: Statement) -> Period | None:
    """The period that follows the words of renewal, and not the first term's or the notice."""
    lengths = [
        (mention.period, before)
        for mention in _lengths(statement)
        if says(before := statement.before(mention.span), _RENEWS_BEFORE)
        and not says(before[-40:], _OLD_TERM_BEFORE)
    ]
    named = [period for period, before in lengths if says(before[-60:], r"FURTHER|\bfor\b")]
    uncounted = [period for words, period in _UNCOUNTED.items() if says(statement.wording, words)]
    return next(iter([*named, *uncounted, *(period for period, _ in lengths)]), None)


def _renewal_notice(statement: Statement) -> Period | DayOfYear | date | None:
    if period := notice_period(statement):
        return period
    for mention in statement.dates:
        if mention.day and says(statement.before(mention.span), r"(?:before|by|than|prior to) $"):
            if mention.year or mention.impossible:
                return full_date(mention)
            return DayOfYear(mention.month, mention.day)
    after_notice = (m for m in statement.periods if says(statement.before(m.span), r"NOTICE ~ $"))
    in_days = (m for m in statement.periods if m.period.unit is Unit.DAY)
    return next((mention.period for mention in (*after_notice, *in_days)), None)


def _extension(statement: Statement) -> Period | date | None:
    return last_day(statement) or next((mention.period for mention in _lengths(statement)), None)


def _fee(statement: Statement) -> Money | Rate | None:
    """Only a fee that is one figure has a value; a formula has to be read."""
    figures: list[Money | Rate] = [*rates_in(statement.text), *_sums(statement)]
    is_formula = says(statement.wording, r"(?:greater|lesser|higher|lower) of")
    return figures[0] if len(figures) == 1 and not is_formula else None


def _cap(statement: Statement) -> Money | None:
    limit = phrase(r"exceed|limited to|capped at|(?:more|greater) than|in excess of")
    limits = list(limit.finditer(statement.text.lower()))
    for sum_ in _sums(statement):
        if any(0 <= sum_.span.start - words.end() <= 30 for words in limits):
            return sum_
    return None


def _sums(statement: Statement) -> list[Money]:
    return [sum_ for sum_ in money_in(statement.text) if sum_.currency and not sum_.in_words]


def _law(statement: Statement) -> str | None:
    matches = [*_LAW_OF.finditer(statement.text), *_NAMED_LAW.finditer(statement.text)]
    for match in sorted(matches, key=lambda match: match.start("place")):
        place = _AFTER_PLACE.sub("", match["place"])
        if not _NOT_A_PLACE.search(place):
            return place.title() if place.isupper() and len(place) > 3 else place
    return None


def _nothing(statement: Statement) -> None:
    return None


_READERS: dict[TermName, Callable[[Statement], Value | None]] = {
    TermName.START: _nothing,  # It takes the whole contract: see `dating`.
    TermName.TERM: _first_term,
    TermName.RENEWAL: _renewal,
    TermName.RENEWAL_NOTICE: _renewal_notice,
    TermName.TERMINATION_FOR_CONVENIENCE: notice_period,
    TermName.EXIT_FEE: _fee,
    TermName.LIABILITY_CAP: _cap,
    TermName.GOVERNING_LAW: _law,
    TermName.HOLDOVER: _fee,
    TermName.EXTENSION: _extension,
}
