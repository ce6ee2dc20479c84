from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewapp.facts.mentions import format_money, main_currency, money_in, parse_amount

seeded = settings(derandomize=True, max_examples=80, deadline=None, database=None)
amounts = st.integers(0, 10**11).map(lambda cents: Decimal(cents).scaleb(-2))


@pytest.mark.parametrize(
    ("text", "written", "amount", "currency"),
    [
        ("Pay $1,234.50.", "$1,234.50", "1234.50", "USD"),
        ("Pay $1,234, or else", "$1,234", "1234", "USD"),
        ("a fee of US$ 40 each", "US$ 40", "40", "USD"),
        ("about CAD $40 now", "CAD $40", "40", "CAD"),
        ("about $40 CAD now", "$40 CAD", "40", "CAD"),
        ("Betrag: 1.234,50 € netto", "1.234,50 €", "1234.50", "EUR"),
        ("soit 1 234,50 EUR.", "1 234,50 EUR", "1234.50", "EUR"),
        ("only CHF 1'234.50 left", "CHF 1'234.50", "1234.50", "CHF"),
        ("a fee of NIS 4,200.50 a year", "NIS 4,200.50", "4200.50", "ILS"),
        ("is Rs.1,23,456.00 only", "Rs.1,23,456.00", "123456", "INR"),
        ("some $1.2 million in all", "$1.2 million", "1200000", "USD"),
        ("some £40k in all", "£40k", "40000", "GBP"),
        ("at 27.4p a unit", "27.4p", "0.274", "GBP"),
        ("at six cents a page", "six cents", "0.06", "USD"),
        ("at $0.125 a page", "$0.125", "0.125", "USD"),
        ("a change of -$50.00 here", "-$50.00", "-50", "USD"),
        ("the fee ($50.00) is due", "$50.00", "50", "USD"),
        ("in 2025 $50 was due", "$50", "50", "USD"),
        ("Credit\t($50.00)", "($50.00)", "-50", "USD"),
        ("Credit\t50.00 CR\t", "50.00 CR", "-50", None),
        ("Paper\t12\t1,050.00", "1,050.00", "1050", None),
        ("of twelve hundred and five pounds.", "twelve hundred and five pounds", "1205", "GBP"),
        (
            "Two Thousand Ten and 05/100 Dollars",
            "Two Thousand Ten and 05/100 Dollars",
            "2010.05",
            "USD",
        ),
        ("ninety-one dollars and six cents", "ninety-one dollars and six cents", "91.06", "USD"),
        ("one million, five thousand euros", "one million, five thousand euros", "1005000", "EUR"),
    ],
)
def test_finds_a_sum_and_its_words(text, written, amount, currency):
    [found] = money_in(text)
    assert (found.span.of(text), found.amount, found.currency) == (
        written,
        Decimal(amount),
        currency,
    )


@pytest.mark.parametrize(
    "text",
    ["Section 4.20 applies", "2,000 pounds of sand", "ten pounds of sand", "Rate\t4.25%", "4.20"],
)
def test_other_figures_are_not_money(text):
    assert money_in(text) == ()


@pytest.mark.parametrize("text", ["See invoice NOK-2041.", "NOK-2041\tSigns"])
def test_a_serial_number_that_starts_like_a_currency_is_not_money(text):
    assert money_in(text) == ()


def test_words_and_figures_are_kept_apart_so_that_they_can_be_compared():
    found = money_in("Five Hundred Dollars ($600.00)")
    assert [(money.amount, money.in_words) for money in found] == [(500, True), (600, False)]


def test_a_range_has_no_negative_end():
    assert [money.amount for money in money_in("from $10-$20 each")] == [10, 20]


def test_a_rounded_sum_says_how_round_it_is():
    assert money_in("about $1.2 million")[0].precision == 100_000


def test_the_rest_of_the_text_settles_what_a_lone_dot_means():
    assert money_in("1.250 € und 3,50 €")[0].amount == 1250


@pytest.mark.parametrize("cell", ["", "-", "12 Main", "(12", "1,2,3", "03/04/2026", "5%"])
def test_a_cell_that_is_not_one_amount_gives_none(cell):
    assert parse_amount(cell) is None


@pytest.mark.parametrize(
    ("text", "currency"), [("$5 and $6", "USD"), ("$5, $6. All in AUD.", "AUD"), ("5", None)]
)
def test_main_currency(text, currency):
    assert main_currency(text) == currency


@seeded
@given(
    amounts,
    st.sampled_from([",.", ".,", " ,", "'.", "\u202f,"]),
    st.sampled_from(["{}", "-{}", "({})", "{}-", "{} CR"]),
)
def test_any_grouping_and_sign_reads_back(amount, marks, form):
    cell = form.format(f"{amount:,.2f}".translate(str.maketrans(",.", marks)))
    assert parse_amount(cell) == (amount if form == "{}" else -amount)


@seeded
@given(amounts, st.sampled_from(["USD", "GBP", "EUR", "CHF"]), st.sampled_from([1, -1]))
def test_what_is_formatted_is_found_again(amount, currency, sign):
    [found] = money_in(f"We ask for {format_money(amount * sign, currency)}, in full.")
    assert (found.amount, found.currency) == (amount * sign, currency)
