from datetime import date
from decimal import Decimal

import pytest

from reviewapp.review.calculation import NotComputable, agrees, calculate


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("0.1 + 0.2", Decimal("0.3")),
        (
            'round(1200.00 * 0.08 * (date("2031-03-01") - date("2031-01-15")) / 365, 2)',
            Decimal("11.84"),
        ),
        ("round(2.345, 2)", Decimal("2.35")),
        ("max(100, 1000 * 1.01 ** 2) - -1", Decimal("1021.1")),
        ('date("2031-01-31") + months(1)', date(2031, 2, 28)),
        ('date("2031-01-15") + years(1) - days(1)', date(2032, 1, 14)),
        ('date("2031-03-07") + business_days(1)', date(2031, 3, 10)),
        ('date("2031-03-10") - business_days(6)', date(2031, 2, 28)),
    ],
)
def test_recomputes_sums_and_dates(expression, value):
    assert calculate(expression) == value


@pytest.mark.parametrize(
    "expression",
    [
        "open('x')",
        "(1).real",
        "1 / 0",
        "9 ** 9 ** 9",
        "1,200.00 + 1",
        "$5",
        "True + 1",
        "days(3)",
        'date("2031-02-30")',
        'date("2031-01-01") + 3',
        'date("2031-01-01") + business_days(99999999)',
        "",
    ],
)
def test_refuses_all_else(expression):
    with pytest.raises(NotComputable):
        calculate(expression)


@pytest.mark.parametrize(
    ("stated", "right"),
    [("1,234.57", True), ("1235", True), ("1234.56", True), ("1234.50", False), ("much", False)],
)
def test_a_result_is_judged_at_the_precision_stated(stated, right):
    assert agrees(Decimal("1234.567"), stated) is right
