from datetime import date
from decimal import Decimal

import pytest

from reviewapp.facts.sources import Evidence
from reviewapp.ledger.matching import pair_up
from reviewapp.ledger.model import Balance, Entry, Extract, Place
from reviewapp.ledger.settling import settle_by_rules
from reviewapp.ledger.twins import Twins

PLACE = Place(Evidence("bank.pdf", 1, "", 0, 0))


def row(day, words, amount, balance=None):
    return Entry(date(2026, 3, day), words, Decimal(amount), PLACE, balance and Decimal(balance))


def reading(*entries, closing=70):
    return Extract(
        opening=Balance(Decimal(100), PLACE),
        closing=Balance(Decimal(closing), PLACE),
        entries=entries,
    )


def settled(first, second):
    return settle_by_rules(Twins(first, second), scanned=True)


RENT, FUEL = row(2, "Rent", -10), row(9, "Fuel", -20)


def test_readings_that_agree_but_for_spacing_have_no_differences():
    assert settled(reading(RENT, FUEL), reading(row(2, "R ent", -10), FUEL)).differences == ()


@pytest.mark.parametrize(
    ("words", "is_settled"), [("High St", True), ("Cash 8 Mar High St", False)]
)
def test_a_date_inside_a_description_is_not_the_date_of_its_row(words, is_settled):
    first, second = row(9, "Cash 8 Mar High St", -30), row(8, words, -30)
    result = settle_by_rules(Twins(reading(first), reading(second)), scanned=False)
    assert result.extract.entries == (first,)
    assert all(each.settled for each in result.differences) is is_settled


def test_the_running_balance_settles_a_misread_digit_even_in_a_month_that_is_out():
    right, wrong = row(2, "Rent", -10, 90), row(2, "Rent", -70, 90)
    result = settled(reading(wrong, closing=5), reading(right, closing=5))
    assert (result.extract.entries, result.extract.gap) == ((right,), -85)
    assert result.differences[0].settled == "2026-03-02 Rent -10"


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param([row(2, "Rent", -70), FUEL], [RENT, row(9, "Fuel", -28)], id="a-slip-each"),
        pytest.param([FUEL], [RENT, FUEL], id="a-row-missed"),
        pytest.param(
            [RENT, FUEL, row(9, "Total", -30)], [RENT, FUEL], id="a-total-taken-for-a-row"
        ),
        pytest.param([row(2, "Rent", 10), FUEL], [RENT, FUEL], id="a-lost-minus"),
    ],
)
def test_the_printed_balances_choose_between_what_was_read(first, second):
    result = settled(reading(*first), reading(*second))
    assert result.extract.entries == (RENT, FUEL)
    assert all(each.settled for each in result.differences)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        pytest.param([row(2, "Rent", -11), FUEL], [row(2, "Rent", -12), FUEL], id="neither-fits"),
        pytest.param([RENT, FUEL], [row(2, "Rent", -11), row(9, "Fuel", -19)], id="both-fit"),
        pytest.param([RENT, FUEL], [row(3, "Rent", -10), FUEL], id="either-date"),
    ],
)
def test_what_the_statement_does_not_settle_stays_open(first, second):
    result = settled(reading(*first), reading(*second))
    assert result.extract.entries == tuple(first)
    assert [each.blocks for each in result.differences] == [True] * max(len(result.differences), 1)


def test_the_rows_around_it_settle_a_date():
    result = settled(reading(RENT, row(28, "Tea", 0), FUEL), reading(RENT, row(8, "Tea", 0), FUEL))
    assert result.extract.entries[1].date == date(2026, 3, 8)


def test_a_payee_that_recurs_settles_its_spelling():
    again = row(9, "Rent", -20)
    result = settled(reading(row(2, "Pent", -10), again), reading(RENT, again))
    assert result.extract.entries == (RENT, again)


def test_identical_rows_pair_off_and_an_extra_one_keeps_its_position():
    assert pair_up("aac", "aabc", [str]) == [("a", "a"), ("a", "a"), (None, "b"), ("c", "c")]
