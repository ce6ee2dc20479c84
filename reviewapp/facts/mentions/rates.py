"""Percentages, with the time that they run for."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.numbers import IN_WORDS, SMALL_IN_WORDS, number_from_words
from reviewapp.facts.mentions.periods import Unit
from reviewapp.facts.mentions.scanning import GAP, any_of, ending_at, without_overlaps


@dataclass(frozen=True, slots=True)
class Rate:
    span: Span
    percent: Decimal
    per: Unit | None = None
    # In "five percent (6%)" the words give the rate, as they prevail in law; this is the 6.
    conflicting_percent: Decimal | None = None

    @property
    def fraction(self) -> Decimal:
        return self.percent / 100

    @property
    def yearly_percent(self) -> Decimal | None:
        """Without compounding: 1.5% a month is 18."""
        return self.percent * _IN_A_YEAR[self.per] if self.per else None


_IN_A_YEAR = {Unit.DAY: 365, Unit.WEEK: 52, Unit.MONTH: 12, Unit.YEAR: 1}
_PER = {
    "annum": Unit.YEAR, "year": Unit.YEAR, "annually": Unit.YEAR, "annual": Unit.YEAR,
    "yearly": Unit.YEAR, "p.a.": Unit.YEAR, "apr": Unit.YEAR, "month": Unit.MONTH,
    "monthly": Unit.MONTH, "mo": Unit.MONTH, "week": Unit.WEEK, "weekly": Unit.WEEK,
    "day": Unit.DAY, "diem": Unit.DAY, "daily": Unit.DAY,
}  # fmt: skip
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "eighth": 8, "tenth": 10}
_FIGURES = r"(?:(?:\d{1,3}[ -])?\d/[1-9]\d?|\d{0,3} ?[½¼¾]|\d{1,4}(?:[.,]\d+)?|\.\d+)"
_PART = rf"(?P<share>{SMALL_IN_WORDS}|a)[ -](?P<part>{any_of(_PARTS)})s?"
_SIGN = re.compile(r"(?=[%p])(?:%|\bper ?cent(?:um|age points?)?\b)", re.IGNORECASE)
_NUMBER_BEFORE = re.compile(
    rf"(?:(?<![\w.,])(?P<figures>{_FIGURES})"
    rf"|(?P<words>{IN_WORDS})(?: point(?P<decimals>(?: {SMALL_IN_WORDS})+))?"
    rf"|(?:(?P<whole>{SMALL_IN_WORDS}) and |\b){_PART}(?: of (?:one|a))?)"
    rf"(?: \((?P<repeated>{_FIGURES})\))?(?:{GAP}{{0,2}}|-)\Z",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"(?:{GAP}?\((?P<repeated>{_FIGURES}){GAP}?%\))?"
    rf"(?:(?: simple| interest)*(?: (?:per|a|each|for each|every)(?: calendar)? | ?/ ?)"
    rf"(?P<noun>annum|year|month|mo|week|day|diem)\b"
    rf"| (?P<adverb>annually|yearly|monthly|weekly|daily|p\.a\.|apr)(?!\w))?",
    re.IGNORECASE | re.ASCII,
)
_ADJECTIVE_BEFORE = re.compile(
    r"\b(annual|yearly|monthly|daily) (?:interest |percentage )?rate (?:of |equal to )?\Z",
    re.IGNORECASE | re.ASCII,
)


def rates_in(text: str) -> tuple[Rate, ...]:
    """Such as "8%", "1½% a month" and "one and one-half percent (1.5%) per month"."""
    return without_overlaps(_rates(text))


def _rates(text: str) -> Iterator[Rate]:
    for sign in _SIGN.finditer(text):
        before = ending_at(_NUMBER_BEFORE, text, sign.start(), reach=70)
        after = _AFTER.match(text, sign.end())
        if not before or not after:
            continue
        percent = _from_figures(before["figures"]) if before["figures"] else _from_words(before)
        repeated = before["repeated"] or after["repeated"]
        again = _from_figures(repeated) if repeated else percent
        adjective = ending_at(_ADJECTIVE_BEFORE, text, before.start(), reach=40)
        per = after["noun"] or after["adverb"] or (adjective[1] if adjective else "")
        yield Rate(
            Span(before.start(), after.end()),
            percent,
            _PER.get(per.lower()),
            again if abs(again - percent) >= Decimal("0.01") else None,
        )


def _from_figures(written: str) -> Decimal:
    if written[-1] in "½¼¾":
        return int(written[:-1].strip() or 0) + Decimal(unicodedata.numeric(written[-1]))
    if "/" in written:
        *whole, share, parts = map(int, re.split("[ /-]", written))
        return sum(whole) + Decimal(share) / parts
    return Decimal(written.replace(",", "."))


def _from_words(match: re.Match[str]) -> Decimal:
    if match["part"]:
        share = Decimal(number_from_words(match["share"]) or 1)
        return number_from_words(match["whole"] or "") + share / _PARTS[match["part"].lower()]
    decimals = "".join(str(number_from_words(word)) for word in (match["decimals"] or "").split())
    return Decimal(f"{number_from_words(match['words'])}.{decimals}")
