import pytest

from reviewapp.facts.account import account_of, demands_in
from tests.support.letters import case_of, invoice, letter, mail

SIGN = invoice("OS-210", ("Shop sign", "3,480.00"))
LEDGER = "Date\tDetails\tAmount\n2031-03-03\tInvoice OS-210\t3,480.00\n"


def reductions(**sources):
    account = account_of(case_of(letter("Please call."), sign=SIGN, **sources))
    return [(each.kind, int(each.amount), each.against) for each in account.reductions]


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("We wired $700 today toward OS-210.", [("payment", 700, ("OS210",))]),
        ("Our check for $700 went out on Monday.", [("payment", 700, ())]),
        ("I have credited $85 against OS-210.", [("credit", 85, ("OS210",))]),
        ("We will have paid $700 by Friday.", []),
        ("We have not sent the $700 yet.", []),
        ("Have you received $700?", []),
        ("You sent an invoice for $3,480.", []),
    ],
)
def test_a_message_counts_only_what_was_done(words, found):
    assert reductions(message=mail(words)) == found


def test_one_payment_in_two_sources_is_one_payment():
    ledger = LEDGER + "2031-04-17\tPayment received\t-700.00"
    found = reductions(ledger=ledger, message=mail("We wired $700 today toward OS-210."))
    assert found == [("payment", 700, ("OS210",))]


def test_equal_payments_in_one_ledger_are_two():
    ledger = LEDGER + "2031-04-17\tPayment\t-700.00\n2031-04-18\tPayment\t-700.00"
    assert len(reductions(ledger=ledger)) == 2


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(
            "2031-04-17\tCheck 88\t-700.00\n2031-04-22\tCheck 88 returned\t700.00", id="back"
        ),
        pytest.param("2031-06-11\tPayment\t-700.00", id="after-the-letter"),
    ],
)
def test_a_payment_that_does_not_stand_is_left_out(rows):
    assert reductions(ledger=LEDGER + rows) == []


@pytest.mark.parametrize(
    ("body", "asked"),
    [
        ("We billed $900. You paid $200. Please send $700 by July 1.", {700}),
        ("Thank you for your payment of $200. You now owe $700.", {700}),
        ("That leaves $700 unpaid. Interest runs at $2 a day.", {700}),
        ("We claim $200 for parts. The total due is $700. Please pay it promptly.", {700}),
        ("Your email puts the balance at $650. What we need is $700.", {700}),
        ("Please pay $40 a month from now on.", set()),
        ("The machine costs $900.", set()),
    ],
)
def test_the_sum_demanded(body, asked):
    assert {each.value for each in demands_in(case_of(letter(body)))} == asked


@pytest.mark.parametrize(
    "ledger",
    [
        "Received\tPayer\tApplied to\tAmount\n2031-04-17\tFernhill\tOS-210\t700.00",
        "Date\tCustomer\tCheck\tInvoice\tAmount\n2031-04-17\tFernhill\t8812\tOS-210\t700.00",
    ],
)
def test_a_list_of_receipts_is_known_by_its_headings(ledger):
    assert reductions(ledger=ledger) == [("payment", 700, ("OS210",))]


def test_prepaid_freight_is_a_charge_and_no_payment():
    assert reductions(van=invoice("OS-231", ("Van", "900.00"), ("Freight prepaid", "45.00"))) == []
