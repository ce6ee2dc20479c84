"""Each bank's small habits, on statements short enough to read."""

from datetime import date
from decimal import Decimal

import pytest

from tests.support.short_statements import HEADING, PERIOD, ROWS, SUMMARY, rows, statement


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(f"{HEADING}\nTue 3 Mar|Rent|30.00\nSat 14 Mar|Sale||40.00", id="weekdays"),
        pytest.param(f"When|Details|Paid out|Paid in\n{ROWS}", id="odd-date-heading"),
        pytest.param(f"Date|Details|Spend|Paid in\n{ROWS}", id="odd-heading-beside-its-opposite"),
        pytest.param("Date|Text|Amount\n3 Mar|Rent|30.00 S\n14 Mar|Sale|40.00 H", id="soll-haben"),
        pytest.param("Date|Text|Amount\n3 Mar|Rent|30.00-\n14 Mar|Sale|40.00+", id="signs-after"),
        pytest.param("Date|Text|Amount\n3 Mar|Rent|30.00\n14 Mar|Sale|40.00 CR", id="only-credits"),
        pytest.param(
            "Date|Text|Amount\n3 Mar|Rent|-30.00\n3 Mar|Balance|70.00\n14 Mar|Sale|40.00",
            id="a-balance-after-each-day",
        ),
        pytest.param(
            f"{HEADING}\n3 Mar|Rent|30.00\n2026\n14 Mar|Sale||40.00\n2026", id="year-below"
        ),
        pytest.param(
            "Date|Text|Amount\n3 Mar|Rent|-30.00\n14 Mar|Sale|40.00\n"
            "Card items not yet posted\nDate|Text|Amount\n31 Mar|Fuel|-9.00",
            id="not-yet-posted",
        ),
        pytest.param(f"{HEADING}\n{ROWS}\n|Continued on next page", id="continued"),
        pytest.param(
            "Payments from your account\nDate|Details|Amount\n3 Mar|Rent|30.00\n"
            "Payments into your account\nDate|Details|Amount\n14 Mar|Sale|40.00",
            id="from-and-into",
        ),
    ],
)
def test_tables(table):
    assert rows(statement(f"{PERIOD}\n{SUMMARY}\n{table}")) == [(3, "Rent", -30), (14, "Sale", 40)]


@pytest.mark.parametrize(
    "summary",
    [
        "Opening|Closing\n100.00|110.00",
        "Balance forward||100.00\nCurrent balance||110.00",
        "Balance brought forward||100.00\nBalance carried forward||110.00",
    ],
)
@pytest.mark.parametrize(
    ("foot", "head"),
    [
        ("Carried forward", "Brought forward"),
        ("Continued overleaf", "Balance from previous page"),
        ("Subtotal carried over", "Carried over from page 1"),
    ],
)
def test_a_balance_that_turns_the_page_is_no_control_total(summary, foot, head):
    found = statement(
        f"{PERIOD}\n{summary}\n{HEADING}\n3 Mar|Rent|30.00\n|{foot}|||70.00",
        f"{HEADING}\n|{head}|||70.00\n14 Mar|Sale||40.00",
    )
    assert rows(found) == [(3, "Rent", -30), (14, "Sale", 40)]


@pytest.mark.parametrize("heading", [f"{HEADING}\n", ""], ids=["headed", "unheaded"])
def test_a_day_that_runs_over_the_page_keeps_its_date(heading):
    found = statement(
        f"{PERIOD}\n{SUMMARY}\n{HEADING}\n14 Mar|Rent|30.00", f"{PERIOD}\n{heading}|Sale||40.00"
    )
    assert rows(found) == [(14, "Rent", -30), (14, "Sale", 40)]


def test_a_payee_that_sounds_like_a_balance_is_a_payee():
    found = statement(
        f"{PERIOD}\nBalance on 1 March||100.00\nBalance on 31 March||110.00\n{HEADING}\n"
        "3 Mar|Sale||40.00\n|NEW BALANCE SHOES 12|30.00"
    )
    assert rows(found) == [(3, "Sale", 40), (3, "NEW BALANCE SHOES 12", -30)]


def test_a_description_may_end_in_the_word_balance():
    table = f"{HEADING}\n3 Mar|Rent\n|balance|30.00\n14 Mar|Sale||40.00"
    found = statement(f"{PERIOD}\n{SUMMARY}\n{table}")
    assert rows(found) == [(3, "Rent balance", -30), (14, "Sale", 40)]


def test_figures_may_stand_level_with_the_middle_of_a_description():
    found = statement(
        f"{PERIOD}\n{SUMMARY}\n{HEADING}\n3 Mar|Rent|30.00\n|Sale of\n^14 Mar|||40.00\n^|old stock"
    )
    assert rows(found) == [(3, "Rent", -30), (14, "Sale of old stock", 40)]


def test_thousands_may_be_grouped_by_spaces():
    found = statement(
        f"{PERIOD}\nOpening balance||2 000,00\nClosing balance||765,50\n{HEADING}\n"
        "3 Mar|Rent|1 234,50"
    )
    assert rows(found) == [(3, "Rent", Decimal("-1234.50"))]


def test_a_purchase_abroad_does_not_give_the_currency():
    found = statement(
        f"{PERIOD}\nOpening balance||£100.00\n{HEADING}\n"
        "3 Mar|Inn EUR 35.00 Lyon|30.00||70.00\n4 Mar|Inn EUR 35.00 Nice|30.00||40.00"
    )
    assert found.extract.currency == "GBP"


@pytest.mark.parametrize(
    "dates",
    ["Last statement date|28 February 2026\nStatement date|31 March 2026", "FEB 28/26 - MAR 31/26"],
)
def test_periods(dates):
    found = statement(f"{dates}\n{SUMMARY}\n{HEADING}\n{ROWS}")
    assert found.dates == (date(2026, 2, 28), date(2026, 3, 31))


@pytest.mark.parametrize(
    ("footer", "missing"), [("Sheet 1 of 2", 2), ("1 of 2", 2), ("2/2", 1), ("PAGE 2", 1)]
)
def test_pages_that_balance_among_themselves_do_not_balance_the_month(footer, missing):
    found = statement(
        f"{PERIOD}\n{HEADING}\n|Brought forward|||100.00\n{ROWS}\n|Carried forward|||110.00\n"
        f"||||{footer}"
    )
    assert not found.balanced
    assert found.causes[0].startswith(f"Page {missing} is missing")


@pytest.mark.parametrize("footer", ["Page 1", "1/1", "Our fees are on page 4"])
def test_a_whole_statement_misses_no_page(footer):
    assert statement(f"{PERIOD}\n{SUMMARY}\n{HEADING}\n{ROWS}\n{footer}").causes == ()
