from decimal import Decimal

import pytest

from reviewapp.matters.display.figures import cost, duration, money


@pytest.mark.parametrize(
    ("amount", "currency", "written"),
    [
        ("1200", "USD", "$1,200.00"),
        ("-5.5", "GBP", "−£5.50"),
        ("0.0425", "EUR", "€0.0425"),
        ("9", "CHF", "CHF\xa09.00"),
        ("9", "", "9.00"),
        ("1" + "0" * 30, "", "1" + ",000" * 10 + ".00"),
    ],
)
def test_money_is_never_rounded(amount, currency, written):
    assert money(Decimal(amount), currency) == written


@pytest.mark.parametrize(
    ("dollars", "written"),
    [(None, "Price unknown"), (Decimal(0), "$0.00"), (Decimal("0.004"), "Under $0.01")],
)
def test_an_unknown_or_tiny_cost_is_not_shown_as_nothing(dollars, written):
    assert cost(dollars) == written


@pytest.mark.parametrize(("seconds", "written"), [(2.34, "2.3 s"), (59.9, "1 min 0 s")])
def test_durations(seconds, written):
    assert duration(seconds) == written
