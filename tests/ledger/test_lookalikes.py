"""Figures that look like transactions or control totals and are not, and the other way round."""

import pytest

from tests.support.short_statements import HEADING, PERIOD, ROWS, SUMMARY, rows, statement

PLAIN = [(3, "Rent", -30), (14, "Sale", 40)]
SIGNED = "Date|Text|Amount\n3 Mar|Rent|-30.00\n14 Mar|Sale|40.00"


def rows_of(table):
    return rows(statement(f"{PERIOD}\n{SUMMARY}\n{table}"))


@pytest.mark.parametrize("words", ["total due 75.00", "closing balance", "previous balance 75.00"])
@pytest.mark.parametrize(
    "row", ["3 Mar|Rent\n|{}|30.00", "3 Mar|Rent|30.00\n|{}"], ids=["amount-last", "amount-first"]
)
def test_a_wrapped_line_may_sound_like_a_total(row, words):
    found = rows_of(f"{HEADING}\n{row.format(words)}\n14 Mar|Sale||40.00")
    assert found == [(3, f"Rent {words}", -30), (14, "Sale", 40)]


@pytest.mark.parametrize("day", ["3 Mar", ""], ids=["dated", "sharing-a-date"])
def test_a_payee_may_be_called_total(day):
    table = (
        f"{HEADING}\n3 Mar|Sale||45.00\n{day}|Total Oil purchase|30.00\n4 Mar|Tea|3.00\n|Bun|2.00"
    )
    assert rows_of(table)[1] == (3, "Total Oil purchase", -30)


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(f"{SIGNED}\n|Net so far|10.00", id="adds-up-the-rows"),
        pytest.param(f"{HEADING}\n{ROWS}\n|Turnover|30.00|40.00", id="goes-both-ways"),
        pytest.param(f"{HEADING}\n{ROWS}\n31 Mar|Total withdrawals|30.00", id="dated-total"),
        pytest.param(
            f"{SIGNED}\nAt each close\nDate|Amount|Date|Amount\n3 Mar|70.00|14 Mar|110.00",
            id="daily-balances-side-by-side",
        ),
        pytest.param(
            f"{SIGNED}\nEnd-of-day balances\nDate|Amount\n3 Mar|70.00", id="daily-balances"
        ),
        pytest.param(
            f"{SIGNED}\nChanges to our prices\nDate|Details|Charge\n1 Apr|Wire|9.00", id="prices"
        ),
        pytest.param(
            "Date|Text|Amount|Balance\n3 Mar|Rent|-30.00|70.00|Save with us\n||||25.00\n"
            "14 Mar|Sale|40.00|110.00|Ask us how",
            id="box-beside-the-rows",
        ),
        pytest.param(
            "Value date|Text|Posted|Amount\n2 Mar|Rent|3 Mar|-30.00\n12 Mar|Sale|14 Mar|40.00",
            id="value-date-first",
        ),
    ],
)
def test_what_stands_by_the_rows_is_left_out(table):
    assert rows_of(table) == PLAIN


def test_an_undated_row_that_happens_to_add_up_is_kept():
    table = f"{HEADING}\n3 Mar|Tea||2.00\n4 Mar|Bun||3.00\n|Pie||5.00"
    assert rows_of(table) == [(3, "Tea", 2), (4, "Bun", 3), (4, "Pie", 5)]


def test_an_undated_twin_is_kept_in_a_month_that_is_held():
    found = statement(f"{PERIOD}\n{SUMMARY}\n{HEADING}\n3 Mar|Tea||2.00\n|Tea||2.00")
    assert (len(found.extract.entries), found.balanced) == (2, False)


def test_dates_are_found_under_any_heading():
    found = rows_of(
        "Deposits\nDate|Text|Amount\n14 Mar|Sale|40.00\n"
        "Checks\nItem|Paid|Amount\n101|3 Mar|10.00\n102|4 Mar|20.00"
    )
    assert sorted(found) == [(3, "Check 101", -10), (4, "Check 102", -20), (14, "Sale", 40)]


@pytest.mark.parametrize(
    "summary",
    [
        "Previous||New\n^\n^balance||balance\n100.00||110.00",
        "Balance||Balance\n^\n^last statement||this statement\n100.00||110.00",
        "Balance on 31 March||110.00\nBalance on 28 February||100.00",
        "Your opening balance of 100.00 is below.\nClosing balance||110.00",
        f"Join us with an opening balance of 500.00\n{SUMMARY}",
        f"New balance over 900.00 earns more\n{SUMMARY}",
    ],
)
def test_the_control_totals_are_the_accounts_own(summary):
    assert rows(statement(f"{PERIOD}\n{summary}\n{HEADING}\n{ROWS}")) == PLAIN
