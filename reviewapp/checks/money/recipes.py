"""The calculations that letters make, and the words that announce them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from operator import truediv

from reviewapp.facts.account import Column, Figure, Formula, Measure, column_role, cue
from reviewapp.facts.account.working import PERCENT_OF, SAME, TIMES, sum_formula

LONGEST_COMPOUNDING = 400  # Periods.

RESULT = cue(
    r"total(?:s|l?ing|l?ed)?|in all|altogether|together|combined|aggregate|leav(?:es|ing)|balance"
    r"|(?:comes?|came|coming|amounts?|amounting|adds? up) to|mak(?:es?|ing)|bring(?:s|ing)|net"
    r"|therefore|difference|remain(?:s|ing|der)|owes?|owed|owing|due|outstanding|shortfall|excess"
    r"|over(?:paid|charged?|payments?|billed)|giv(?:es|ing)|equals?|that is|which is|=|saving"
)
INTEREST = cue(r"interest|late (?:payment )?(?:fee|charge)s?|(?:finance|service) charges?|per diem")
_REDUCTION = cue(
    r"(?:(?:your|a|part|partial) payments? of|(?:you|have|has|and) paid(?: us| only)?|received|less"
    r"|credit(?: note| memo)?(?: \S+)? (?:of|for)|credited(?: the)?|deduct(?:ed|ing)"
    r"|(?:had|received)(?: \w+){1,3} (?:check|cheque|payment|transfer),? (?:of|for)"
    r"|(?:sent|mailed)(?: \w+){0,2} (?:check|cheque)(?: \S+)? for)"
    r"(?: the| only)? ?\Z"
)
_REDUCTION_AFTER = re.compile(
    r" (?:you paid|payment|from you|(?:was )?(?:paid|received)|credit|came in)\b"
)
_PAID, _TOWARD = cue(r"paid(?: us| only)? ?\Z"), re.compile(r" (?:towards?|on account(?! of))\b")
_TAX = cue(r"vat|tax|[gh]st")
_PRO_RATA = cue(r"pro[ -]?rat\w+|apportion\w+|unused|unexpired|remaining|days|share")
_FOR_EACH = cue("for each|for every|per")


def is_reduction(figure: Figure) -> bool:
    """Whether the letter speaks of it as a payment or a credit."""
    if figure.column is not None and column_role(figure.tail) in (Column.PAID, Column.CREDIT):
        return True
    if _PAID.search(figure.lead) and _TOWARD.match(figure.tail):
        return True
    return bool(_REDUCTION.search(figure.lead) or _REDUCTION_AFTER.match(figure.tail))


@dataclass(frozen=True, slots=True)
class Recipe:
    """`takes` has a letter for each operand.

    m: money; n: a count; d: days; k: months; q: a count of anything but days;
    r: a percentage; y: a yearly one; o: a monthly one.
    """

    takes: str
    formula: Formula
    weight: int = 1  # How unusual it is.
    needs: re.Pattern[str] | None = None  # Words that must be in the paragraph.
    unordered: tuple[int, int] | None = None  # Two operands that may change places.


def _recipe(
    takes: str,
    template: str,
    compute: Callable[..., Decimal],
    weight: int = 1,
    needs: re.Pattern[str] | None = None,
) -> Recipe:
    return Recipe(takes, Formula(template, compute), weight, needs)


def _sums(kind: str) -> tuple[Recipe, ...]:
    return (
        Recipe(kind, SAME),
        Recipe(kind * 2, sum_formula((1, 1)), unordered=(0, 1)),
        Recipe(kind * 2, sum_formula((1, -1))),
    )


def _daily_interest(kind: str, days: int, weight: int, times: int = 1) -> tuple[Recipe, ...]:
    rate = "{1}" if times == 1 else f"{{1}} × {times}"
    return (
        _recipe(
            f"m{kind}d",
            f"{{0}} × {rate} × {{2}} days ÷ {days}",
            lambda principal, rate, late: principal * rate * times * late / (100 * days),
            weight,
            INTEREST,
        ),
        _recipe(
            f"m{kind}",
            f"{{0}} × {rate} ÷ {days}",
            lambda principal, rate: principal * rate * times / (100 * days),
            weight,
            INTEREST,
        ),
    )


def _compounded(principal: Decimal, rate: Decimal, periods: Decimal) -> Decimal:
    return principal * (1 + rate / 100) ** min(int(periods), LONGEST_COMPOUNDING)


_INTEREST = (
    *_daily_interest("y", 365, 1),
    *_daily_interest("y", 360, 2),
    *_daily_interest("y", 366, 4),
    *_daily_interest("o", 30, 1),
    *_daily_interest("o", 365, 2, times=12),
    _recipe("myk", "{0} × {1} × {2} months ÷ 12", lambda m, r, k: m * r * k / 1200, 2, INTEREST),
    _recipe("mok", "{0} × {1} × {2} months", lambda m, r, k: m * r * k / 100, 1, INTEREST),
    _recipe("mrq", "{0} × (1 + {1})^{2}", _compounded, 3, INTEREST),
    _recipe(
        "mrq", "{0} × ((1 + {1})^{2} − 1)", lambda m, r, n: _compounded(m, r, n) - m, 2, INTEREST
    ),
    _recipe(
        "myk",
        "{0} × ((1 + {1} ÷ 12)^{2} − 1)",
        lambda m, r, k: _compounded(m, r / 12, k) - m,
        2,
        INTEREST,
    ),
    _recipe(
        "myd",
        "{0} × ((1 + {1} ÷ 365)^{2} − 1)",
        lambda m, r, d: m * (1 + r / 36500) ** int(d) - m,
        3,
        INTEREST,
    ),
)
_MONEY = (
    *_sums("m"),
    Recipe("mmm", sum_formula((1, 1, 1)), unordered=(0, 1)),
    Recipe("mmm", sum_formula((1, 1, -1)), 2, unordered=(0, 1)),
    Recipe("mmm", sum_formula((1, -1, -1)), 2, unordered=(1, 2)),
    Recipe("mn", TIMES),
    Recipe("mr", PERCENT_OF),
    _recipe("mn", "{0} ÷ {1}", truediv, 3),
    _recipe("mr", "{0} plus {1}", lambda m, r: m * (100 + r) / 100, 2),
    _recipe("mr", "{0} less {1}", lambda m, r: m * (100 - r) / 100, 3),
    _recipe("mr", "{0} ÷ (1 + {1})", lambda m, r: m * 100 / (100 + r), 2, _TAX),
    _recipe("mr", "{0} − {0} ÷ (1 + {1})", lambda m, r: m * r / (100 + r), 3, _TAX),
    _recipe("mmn", "({0} − {1}) × {2}", lambda a, b, n: (a - b) * n, 2),
    _recipe("mmr", "({0} − {1}) × {2}", lambda a, b, r: (a - b) * r / 100, 4),
    _recipe("mnn", "{0} × ({1} − {2})", lambda m, a, b: m * (a - b), 4),
    _recipe("mrr", "{0} × ({1} − {2})", lambda m, a, b: m * (a - b) / 100, 4),
    _recipe("mnn", "{0} × {1} × {2}", lambda m, a, b: m * a * b, 3),
    _recipe("mrq", "{0} × {1} × {2}", lambda m, r, n: m * r * n / 100, 3),
    _recipe("mnr", "{0} × {1} plus {2}", lambda m, n, r: m * n * (100 + r) / 100, 3, _TAX),
    _recipe("mnm", "{0} × {1} + {2}", lambda a, n, b: a * n + b, 4),
    _recipe("mnm", "{0} × {1} − {2}", lambda a, n, b: a * n - b, 4),
    _recipe("mmn", "{0} − {1} × {2}", lambda a, b, n: a - b * n, 3),
    _recipe("mnn", "{0} × {1} ÷ {2}", lambda m, a, b: m * a / b, 3, _PRO_RATA),
    _recipe("mmm", "{0} × {1} ÷ {2}", lambda a, b, c: a * b / c, 4, _FOR_EACH),
    *_INTEREST,
)
_PERCENTAGES = (
    Recipe("rr", sum_formula((1, 1)), unordered=(0, 1)),
    Recipe("rr", sum_formula((1, -1))),
    _recipe("o", "{0} × 12", lambda rate: rate * 12),
    _recipe("y", "{0} ÷ 12", lambda rate: rate / 12),
    *(_recipe(k * 2, "{0} ÷ {1}", lambda part, whole: 100 * part / whole) for k in "mn"),
    *(_recipe(k * 2, "({0} − {1}) ÷ {1}", lambda a, b: 100 * (a - b) / b) for k in "mn"),
    *(_recipe(k * 2, "({1} − {0}) ÷ {1}", lambda a, b: 100 * (b - a) / b) for k in "mn"),
)
_COUNTS = (
    *_sums("n")[1:],
    Recipe("nn", TIMES, unordered=(0, 1)),
    Recipe("nr", PERCENT_OF),
    Recipe("nnn", sum_formula((1, 1, 1)), 2, unordered=(0, 1)),
    _recipe("nn", "{0} ÷ {1}", truediv, 2),
    _recipe("mm", "{0} ÷ {1}", truediv, 3),
)

RECIPES = {Measure.MONEY: _MONEY, Measure.PERCENT: _PERCENTAGES, Measure.COUNT: _COUNTS}
