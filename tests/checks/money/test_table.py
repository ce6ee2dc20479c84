from decimal import Decimal

import pytest

from reviewapp.checks.money.rewriting import edit_to
from reviewapp.checks.money.table import money_rows
from reviewapp.facts.account import figures_in
from tests.support.letters import case_of, invoice, letter, mail, source

SOURCES = {
    "sign": invoice("OS-210", ("Shop sign", "3,480.00")),
    "message": mail("We wired $700 today toward OS-210."),
}
BODY = "Invoice OS-210 is for $3,480.00. We received your payment of $700.00. Please pay {}."


def table(body):
    rows = money_rows(case_of(letter(body), **SOURCES))
    return [(row.label, row.claimed, row.recomputed, row.demanded) for row in rows]


def test_the_demand_comes_last_under_what_it_is_made_of():
    assert table(BODY.format("$2,780.00")) == [
        ("Invoice OS-210", 3480, 3480, False),
        ("Payment", 700, 700, False),
        ("Sum demanded", 2780, 2780, True),
    ]


def test_a_wrong_demand_stands_beside_the_right_one():
    assert table(BODY.format("$2,870.00"))[-1] == ("Sum demanded", 2870, 2780, True)


def test_a_demand_that_cannot_be_traced_is_not_recomputed():
    assert table("Please pay $19,113.07.") == [("Sum demanded", Decimal("19113.07"), None, True)]


@pytest.mark.parametrize(
    ("written", "value", "rewritten"),
    [
        ("$1,900", "2150", "$2,150"),
        ("$1,900", "2150.5", "$2,150.50"),
        ("USD 1900.00", "2150", "USD 2150.00"),
        ("1.900,00 €", "2150.5", "2.150,50 €"),
        ("$1.9 million", "2150000", None),
        ("Nine Hundred Dollars", "950", None),
    ],
)
def test_an_edit_keeps_the_letters_style(written, value, rewritten):
    edit = edit_to(figures_in(source(f"Pay {written} now."))[0], Decimal(value))
    assert (edit and edit.replacement) == rewritten
