"""Whether 03/04/2026 is in March or in April."""

import re
from collections.abc import Iterable
from enum import StrEnum

from reviewapp.facts.mentions.months import ENGLISH_MONTHS
from reviewapp.facts.mentions.scanning import any_of

SAMPLE = 30_000  # Characters in which a text shows its habits.


class DateOrder(StrEnum):
    DAY_FIRST = "day_first"
    MONTH_FIRST = "month_first"


_NUMERIC = re.compile(
    r"(?=\d)(?<![\w./-])(\d\d?)([/.-])(\d\d?)\2(?:(?:19|20)\d\d|\d\d)(?![\w/-]|\.\d)"
)
_MONTH = any_of(name.title() for name in ENGLISH_MONTHS)
_HABITS = {
    DateOrder.DAY_FIRST: re.compile(
        rf"(?=[£€₹\dA-Zs])(?:[£€₹]|\d(?:st|nd|rd|th)? {_MONTH} \d{{4}}"
        r"|\b(?:VAT|GST|ABN|IBAN|EUR|GBP|CHF|INR|AUD|NZD|MwSt|TVA|BTW|IVA|[Ss]ort [Cc]ode)\b)"
    ),
    DateOrder.MONTH_FIRST: re.compile(
        rf"(?=[$A-Z])(?:\$|{_MONTH}\.? \d\d?, \d{{4}}|\b[A-Z]{{2}} \d{{5}}\b)"
    ),
}


def proven_order(text: str) -> DateOrder | None:
    """The order that a text's own dates prove, as 25/03/2026 does. None if they prove both."""
    proven = set()
    for first, mark, second in _NUMERIC.findall(text):
        if 12 < int(first) <= 31 and 0 < int(second) <= 12:
            proven.add(DateOrder.DAY_FIRST)
        elif 12 < int(second) <= 31 and 0 < int(first) <= 12 and mark != ".":
            proven.add(DateOrder.MONTH_FIRST)
    return proven.pop() if len(proven) == 1 else None


def likely_order(text: str) -> DateOrder | None:
    """The order that a text's currency, addresses and spelt-out dates suggest."""
    counts = {order: len(habit.findall(text, 0, SAMPLE)) for order, habit in _HABITS.items()}
    day_first, month_first = counts[DateOrder.DAY_FIRST], counts[DateOrder.MONTH_FIRST]
    if day_first == month_first:
        return None
    return DateOrder.DAY_FIRST if day_first > month_first else DateOrder.MONTH_FIRST


def shared_order(texts: Iterable[str]) -> DateOrder | None:
    """The order of a matter: the one that its documents prove, else the one they all suggest."""
    texts = list(texts)
    for evidence in (proven_order, likely_order):
        if orders := {order for text in texts if (order := evidence(text))}:
            return orders.pop() if len(orders) == 1 else None
    return None


def settle_order(text: str, matter: DateOrder | None) -> tuple[DateOrder, bool]:
    """The order in which to read a text, and whether that is more than a guess."""
    if proven := proven_order(text):
        return proven, True
    likely = likely_order(text)
    return likely or matter or DateOrder.MONTH_FIRST, bool(matter) and likely in (matter, None)
