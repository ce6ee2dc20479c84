"""Whether a misstated term has found its way into the letter's sums or deadlines."""

from decimal import Decimal
from itertools import product

from reviewapp.facts.assertions.dispatch import receipt_of
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import Period, Rate, mentions_of
from reviewapp.facts.prose.quantities import Quantity, Sense
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.sources import CaseFile

ROUNDING = Decimal("0.011")

_ONLY_RESERVED = words(
    r"reserv\w+", "not (?:yet )?(?:added|charged|claimed|claiming)", "waive[ds]?"
)
_INTEREST = words("interest", "late (?:payment )?(?:fees?|charges?)")


def is_relied_on(case: CaseFile, stated: Quantity, agreed: Quantity) -> bool | None:
    """None where the letter does not show."""
    match stated.value, agreed.value:
        case Period() as wrong, Period() as right:
            return _sets_deadline(case, stated, wrong, right)
        case Rate(), Rate() if stated.sense is Sense.INTEREST:
            return _claims_interest(case, stated)
        case Rate() as wrong, Rate() as right:
            return _is_applied(case, wrong) or (False if _is_applied(case, right) else None)
    return None


def _sets_deadline(case: CaseFile, stated: Quantity, wrong: Period, right: Period) -> bool | None:
    today, receipt = send_date(case), receipt_of(case)
    if not today or not receipt:
        return None
    days = {day for each in mentions_of(case.letter, case).dates if (day := each.nearest(today))}

    def joins_two_dates(period: Period) -> list[bool]:
        starts = (*days, today, receipt.on)
        ends = (period.after(start) for start in starts)
        return [end >= today for end in ends if any(abs((end - day).days) <= 1 for day in days)]

    if stated.sense is Sense.NOTICE and max(days, default=today) > today:
        return max(days) < right.after(receipt.on)
    if ends := joins_two_dates(wrong):
        return any(ends) or _claims_interest(case, stated)
    if joins_two_dates(right):
        return False
    return (
        True if stated.sense is Sense.NOTICE and wrong.after(today) < right.after(today) else None
    )


def _claims_interest(case: CaseFile, stated: Quantity) -> bool:
    """Whether a sum is put on it, in a sentence or under a column's heading."""
    if stated.passage.has(_ONLY_RESERVED):
        return False
    mentions, text = mentions_of(case.letter, case), case.letter.text
    return any(
        _INTEREST.search(text, *span)
        and (text.count("\t", *span) or any(span.covers(sum_.span) for sum_ in mentions.money))
        for span in mentions.sentences
    )


def _is_applied(case: CaseFile, rate: Rate) -> bool:
    """Whether one sum in the letter is that share of another, or another raised or cut by it."""
    sums = {abs(money.amount) for money in mentions_of(case.letter, case).money if money.amount}
    factors = (rate.fraction, 1 + rate.fraction, 1 - rate.fraction)
    results = {base * factor for base, factor in product(sums, factors) if factor != 1}
    return any(abs(result - other) < ROUNDING for result, other in product(results, sums))
