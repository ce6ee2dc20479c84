from decimal import Decimal

import pytest

from reviewapp.facts.account import Column, column_role, meets_printed_totals, reckonings_in
from tests.support.letters import invoice, source

RUNNING = "Date\tDetails\tDebit\tCredit\tBalance\n2031-01-05\tRent\t900.00\t\t900.00\n"
PRICED = "Item\tQty\tUnit price\tAmount\nBolts\t12\t4.50\t54.00\nNuts\t30\t1.20\t36.00\n"


def wrong(text, name="ledger.txt"):
    found = reckonings_in(source(text, name))
    return [(each.result.value, each.expected) for each in found if not each.holds]


@pytest.mark.parametrize(
    ("heading", "role"),
    [
        ("Invoice", Column.REFERENCE),
        ("Invoice date", Column.DATE),
        ("Invoice total", Column.BILLED),
        ("Amount paid", Column.PAID),
        ("date_paid", Column.PAID_DATE),
        ("Amount due", Column.BALANCE),
        ("Days overdue", Column.DAYS),
        ("Completed to date", Column.OTHER),
    ],
)
def test_a_heading_gives_a_column_its_role(heading, role):
    assert column_role(heading) is role


@pytest.mark.parametrize(
    ("text", "stated", "right"),
    [
        pytest.param("Ref\tBilled\tPaid\tBalance\nA-1\t730.00\t200.00\t630.00", 630, 530, id="row"),
        pytest.param(PRICED + "Pins\t7\t3.00\t12.00", 12, 21, id="quantity-times-price"),
        pytest.param(PRICED + "Total\t\t\t99.00", 99, 90, id="total"),
        pytest.param(
            RUNNING + "2031-01-09\tPaid\t\t400.00\t500.00\n2031-02-05\tRent\t900.00\t\t1,300.00",
            1300,
            1400,
            id="running-balance",
        ),
        pytest.param(
            "Item\tAmount\nBond held\t9,000.00\nGlass\t415.00\nLocks\t130.00\nTotal damage\t565.00",
            565,
            545,
            id="total-of-a-part",
        ),
        pytest.param(
            "Item\tAmount\nWork done\t8,150.00\nLess paid\t2,000.00\nNow due\t6,510.00",
            6510,
            6150,
            id="less",
        ),
    ],
)
def test_finds_the_one_figure_that_does_not_follow(text, stated, right):
    assert wrong(text) == [(Decimal(stated), Decimal(right))]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(PRICED + "Total\t42\t\t90.00", id="right"),
        pytest.param(PRICED + "Subtotal\t\t\t90.00\nFreight\t\t\t8.00\nTotal\t\t\t98.00", id="sub"),
        pytest.param(
            "Line\tAmount\nTotal assets\t800.00\nStock\t90.00\nTotal debts\t700.00", id="apart"
        ),
        pytest.param(
            "Ref\tBilled\tPaid\tWaived\nA\t50.00\t50.00\t0.00\nB\t90.00\t70.00\t20.00\n"
            "C\t80.00\t0.00\t15.00",
            id="a-rule-that-only-a-zero-bears-out",
        ),
        pytest.param("Site\tDays late\nA\t30\nB\t45\nTotal\t60", id="days-are-not-added"),
        pytest.param(
            "Item\tAmount\nA\t33.33\nB\t33.33\nC\t33.33\nD\t33.33\nTotal\t133.34", id="rounding"
        ),
        pytest.param("Ref\tBilled\tPaid\tBalance\nA-1\t-60.00\t-60.00\t0.00", id="negative"),
        pytest.param(
            "Ref\tBilled\tPaid\tBalance\nA-1\t70.00\tsee note\t30.00", id="words-in-a-cell"
        ),
    ],
)
def test_leaves_a_sound_table_alone(text):
    assert wrong(text) == []


def test_an_invoice_whose_lines_miss_its_total():
    text = invoice("OS-11", ("Sign", "840.00"), ("Fitting", "215.00"), total="1,155.00")
    assert wrong(text, "invoice.txt") == [(Decimal(1155), Decimal(1055))]


@pytest.mark.parametrize(("total", "errors"), [("975.00", []), ("995.00", [(995, 975)])])
def test_a_report_that_looks_like_an_invoice_is_still_added_up(total, errors):
    text = (
        "Sales by branch\nJob\tCustomer\tOpened\tClosed\tNet Invoice Value\n"
        "J-14\tAsh Dairy\t01/13/2031\t02/14/2031\t$640.00\n"
        f"J-19\tElm Forge\t01/20/2031\t02/21/2031\t$335.00\nTotal\t\t\t\t${total}"
    )
    assert wrong(text, "sales.txt") == errors


def test_a_gap_that_is_printed_elsewhere_on_an_invoice_is_a_misreading():
    text = invoice("OS-11", ("Sign", "840.00"), total="935.00", note="Includes $95.00 carriage.")
    assert wrong(text, "invoice.txt") == []


@pytest.mark.parametrize(
    ("text", "meets"),
    [(PRICED + "Total\t\t\t90.00", True), (PRICED + "Total\t\t\t99.00", False), (PRICED, False)],
)
def test_meeting_printed_totals_takes_a_total(text, meets):
    assert meets_printed_totals(source(text, "ledger.txt")) is meets
