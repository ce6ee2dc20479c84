"""Periods, rates and sums as one type, so that one comparison serves for any term of a contract."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import Money, Period, Rate, Unit
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import CURE, gap, leading, trailing, words
from reviewapp.facts.sources import Evidence

NEAR = 70  # Characters on each side that say what a quantity is of.


class Sense(Enum):
    """What a quantity is given as. Only like is compared with like."""

    NOTICE = auto()  # "Sixty days' notice".
    LIMIT = auto()  # "Within thirty days".
    DURATION = auto()  # "A three-year term".
    ELAPSED = auto()  # "Eleven days late": a fact, and no term.
    TIME = auto()  # A period whose words do not say which of these it is.
    INTEREST = auto()
    SHARE = auto()  # Any other percentage.
    SUM = auto()


_COMPARABLE = (
    {Sense.NOTICE, Sense.LIMIT},
    {Sense.LIMIT, Sense.DURATION},
    *({Sense.TIME, sense} for sense in (Sense.NOTICE, Sense.LIMIT, Sense.DURATION)),
)
_WARNING = r"(?:notice|warning|notification)"
_ELAPSED_AFTER = trailing(
    "late", "overdue", "past", "ago", "later", "earlier", "early", "old", "left", "remain\\w*",
    "short", "too", "behind", "since", "have (?:now )?(?:passed|elapsed)", "in arrears", "running",
    "(?:a|per|each) (?:day|week)", "at",
    r"of (?!the|its|receipt|invoice|delivery|notice|written|prior)\w+",
)  # fmt: skip
_ELAPSED_BEFORE = leading(
    "nearly", "almost", "about", "roughly", "some", "took", "lasted", "waited", "last", "past",
    "for the", "just", "now", "remaining", "approximately",
)  # fmt: skip
_HAPPENED_BEFORE = leading(
    r"(?:raised|wrote|came|comes|arrived|reached|reported|complained|replied|objected|disputed"
    r"|(?:,|was|were) (?:given|sent|made|served|delivered|paid)|(?:that|which|this) (?:is|was))"
    r"(?: (?:this|it|them|you|us|only|just))*",
    r"(?<=, )(?:given|sent|made|served)",
)
_RELATIVE_AFTER = trailing("after|from|following|before|ahead")
_NOTICE_AFTER = trailing(
    rf"(?:(?:of|prior|advance|previous|written|clear|calendar|minimum),? )*{_WARNING}",
    "(?:before|prior to|in advance|ahead)",
)
_NOTICE_BEFORE = leading(
    rf"{_WARNING}(?: period)?(?: in writing)? (?:of|is)(?: at least| not? less than)?"
)
_LIMIT_BEFORE = leading(
    r"within(?: the| a| that)?(?: (?:further|period of|required|agreed|contractual))?",
    r"(?:later|more|longer) than",
    r"(?:has|have|had|allows?|allowed|gives?|gave|due in|payable in|terms are)"
    r"(?: \w+){0,2}",
    "(?:payment|credit|our|on) terms of",
)
_LIMIT_AFTER = trailing(
    "after", "from", "following", "(?:in which )?to", "of (?:the|its|receipt|invoice|delivery)",
    rf"(?:{CURE}|grace|payment|claims?) (?:period|terms?|window)", "window", "deadline", "terms",
    "(?:time )?limit", "(?:that|which)? ?(?:\\S+ ){0,5}(?:allow|requir|permit)(?:s|es|ed)",
)  # fmt: skip
_DURATION_BEFORE = leading(
    rf"(?:term|period|warranty|guarantee)s?{gap(3)}(?:of|is|was)",
    r"for(?: (?:a|an|another|further|successive|additional|up to|at least))*",
)
_DURATION_AFTER = trailing(r"(?:[\w-]+ ){0,2}(?:terms?|periods?|warranty|guarantee|commitment)")
_ONE_UNIT = words(r"(?<=within )a (?:day|week|month|year)|a (?:week|month|year)(?=['’]s notice)")
_MAY_BE_UNCOUNTED = re.compile(r"[Aa] [DdFfMmWwYy]|[Nn](?:et|ET)[- ]\d|0th")  # Quick.
_FORTNIGHT = words("a fortnight")
_NET_DAYS = words(r"net[- ]\d\d(?! ?days|[.,]\d)")
_NTH_DAY_AFTER_NOTICE = words(rf"\d\d?0th day(?= (?:following|after){gap(3)}notice)")
_NEXT_ITEM = re.compile(r"[,;]| (?:and|or|plus) (?=an? |the )")
_INTEREST = words("interest", r"(?:late|service|finance)(?:[- ]payment)? (?:fee|charge)s?")


@dataclass(frozen=True, eq=False)
class Quantity:
    passage: Passage
    span: Span
    value: Period | Rate | Money
    sense: Sense

    @property
    def wording(self) -> str:
        return self.passage.wording(self.span)

    @property
    def evidence(self) -> Evidence:
        return self.passage.cite_around(self.span)

    @property
    def period(self) -> Period | None:
        return self.value if isinstance(self.value, Period) else None

    @cached_property
    def nearby(self) -> frozenset[str]:
        """The keywords around it, short of those that belong to the next of its kind."""
        passage = self.passage
        fellows = [each.span for each in (passage.periods if self.period else passage.rates)]
        before, after = passage.before(self.span, NEAR), passage.after(self.span, NEAR)
        if any(0 < self.span.start - span.end < NEAR for span in fellows):
            before = _NEXT_ITEM.split(before)[-1]
        if any(0 < span.start - self.span.end < NEAR for span in fellows):
            after = _NEXT_ITEM.split(after)[0]
        return keywords(f"{before} {after}")

    def __str__(self) -> str:
        if isinstance(self.value, Rate):
            per = f" a {self.value.per}" if self.value.per else ""
            return f"{self.value.percent.normalize():f}%{per}"
        return str(self.value) if isinstance(self.value, Period) else self.wording

    def equals(self, other: "Quantity") -> bool:
        match self.value, other.value:
            case Period() as one, Period() as two:
                return one.same_length(two) or _in_round_days(one) == _in_round_days(two)
            case Rate(per=Unit()) as one, Rate(per=Unit()) as two:
                return one.yearly_percent == two.yearly_percent
            case Rate() as one, Rate() as two:
                return abs(one.percent - two.percent) < Decimal("0.005")
            case Money() as one, Money() as two:
                return one.amount == two.amount
        return False

    def is_comparable(self, other: "Quantity") -> bool:
        """Whether one could have been written for the other."""
        if self.period and other.period and _is_hours(self.period) != _is_hours(other.period):
            return self.sense is other.sense
        return self.sense is other.sense or {self.sense, other.sense} in _COMPARABLE


def quantities_in(passage: Passage) -> list[Quantity]:
    return sorted(_quantities(passage), key=lambda quantity: quantity.span)


def _quantities(passage: Passage) -> Iterator[Quantity]:
    for mention in passage.periods:
        yield Quantity(passage, mention.span, mention.period, _sense_of_time(passage, mention.span))
    if passage.has(_MAY_BE_UNCOUNTED):
        yield from _uncounted(passage)
    for rate in passage.rates:
        is_interest = passage.limb(rate.span).has(_INTEREST) or rate.per is Unit.MONTH
        yield Quantity(passage, rate.span, rate, Sense.INTEREST if is_interest else Sense.SHARE)
    for money in passage.money:
        if money.currency:
            yield Quantity(passage, money.span, money, Sense.SUM)


def _uncounted(passage: Passage) -> Iterator[Quantity]:
    for span in passage.find_all(_ONE_UNIT):
        period = Period(1, Unit(passage.wording(span).split()[-1].lower()))
        yield Quantity(passage, span, period, _sense_of_time(passage, span))
    for span in passage.find_all(_FORTNIGHT):
        yield Quantity(passage, span, Period(2, Unit.WEEK), _sense_of_time(passage, span))
    for span in passage.find_all(_NTH_DAY_AFTER_NOTICE):
        days = int(passage.wording(span).partition("th")[0])
        yield Quantity(passage, span, Period(days, Unit.DAY), Sense.NOTICE)
    for span in passage.find_all(_NET_DAYS):
        yield Quantity(passage, span, Period(int(passage.wording(span)[4:]), Unit.DAY), Sense.LIMIT)


def _sense_of_time(passage: Passage, span: Span) -> Sense:
    before, after = passage.before(span, 60), passage.after(span, 60)
    if _HAPPENED_BEFORE.search(before) and _RELATIVE_AFTER.match(after):
        return Sense.ELAPSED
    if _NOTICE_AFTER.match(after) or _NOTICE_BEFORE.search(before):
        return Sense.NOTICE
    if _ELAPSED_AFTER.match(after) and "within" not in before[-8:]:
        return Sense.ELAPSED
    is_stretch = any(
        passage.wording(Span(span.end, d.span.start)) == " from " for d in passage.dates
    )
    if _ELAPSED_BEFORE.search(before) or (is_stretch and not _LIMIT_BEFORE.search(before)):
        return Sense.ELAPSED
    if passage.wording(span).endswith(("year", "month")) and _DURATION_AFTER.match(after):
        return Sense.DURATION
    if _LIMIT_BEFORE.search(before) or _LIMIT_AFTER.match(after):
        return Sense.LIMIT
    if _DURATION_BEFORE.search(before) or _DURATION_AFTER.match(after):
        return Sense.DURATION
    return Sense.TIME


def _in_round_days(period: Period) -> Period:
    """People write "three months" for ninety days, and a rule cannot call that a mistake."""
    return Period(period.count * 30, Unit.DAY) if period.unit is Unit.MONTH else period


def _is_hours(period: Period) -> bool:
    return period.unit is Unit.HOUR
