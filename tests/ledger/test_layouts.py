"""Columns and sections are inferred, so every layout must give the same rows."""

from datetime import date

import pytest

from tests.support.statements import LAYOUTS, ledger_of, month, records


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
@pytest.mark.parametrize(
    "truth",
    [
        pytest.param(month(), id="two-pages-over-the-new-year"),
        pytest.param(month(date(2026, 2, 20), "-40.00", count=9, seed=4), id="short-and-overdrawn"),
    ],
)
def test_gives_every_row_and_balances(layout, truth):
    [statement] = ledger_of({"bank.pdf": layout(truth)}).statements
    assert records(statement) == truth.truth
    assert (statement.extract.closing.amount, statement.balanced) == (truth.closing, True)
    assert statement.causes == ()
