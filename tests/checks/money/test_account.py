import pytest

from reviewapp.checks.money import CHECKS
from reviewapp.facts.account import account_of
from tests.support.letters import (
    BUYER,
    SELLER,
    case_of,
    contract,
    findings,
    invoice,
    letter,
    mail,
    serious,
)

SIGN = invoice("OS-210", ("Shop sign", "3,480.00"))
VAN = invoice("OS-231", ("Van lettering", "1,862.40"), day="April 2, 2031")
PAID = mail("We wired $700 today toward OS-210.")
ROWS = "Invoice\tAmount\nOS-210\t$3,480.00\nOS-231\t$1,862.40\n"
MISCAST = invoice("OS-250", ("Banner", "640.00"), ("Poles", "185.00"), total="852.00")


def outcome(body, **sources):
    found = serious(CHECKS, case_of(letter(body), sign=SIGN, van=VAN, **sources))
    return {(kind, words) for kind, severity, words in found if severity == "blocker"}


@pytest.mark.parametrize(
    ("body", "wrong"),
    [
        pytest.param("Invoice OS-210 is overdue. Please pay $3,480.00.", "$3,480.00", id="one"),
        pytest.param(ROWS + "Total\t$5,342.40\nPlease pay $5,342.40.", "$5,342.40", id="table"),
        pytest.param("Your account is overdue. Please pay $5,342.40.", "$5,342.40", id="unnamed"),
        pytest.param(
            "Thank you for your payment of $700 on invoice OS-210. Please pay $3,480.00.",
            "$3,480.00",
            id="thanked-but-not-deducted",
        ),
        pytest.param("Invoice OS-210 is overdue. Please pay $2,780.00.", None, id="netted"),
        pytest.param(ROWS + "Less paid\t$700.00\nNow due\t$4,642.40", None, id="deducted"),
        pytest.param("Invoice OS-231 is overdue. Please pay $1,862.40.", None, id="other-invoice"),
    ],
)
def test_a_payment_left_out_of_the_demand(body, wrong):
    assert outcome(body, message=PAID) == ({("payment", wrong)} if wrong else set())


def test_a_denial_of_payment_is_marked_with_the_sum():
    body = "Invoice OS-210 is for $3,480.00 and nothing has been paid. Please send it by July 1."
    assert outcome(body, message=PAID) == {("payment", "$3,480.00 and nothing has been paid")}


def test_another_customers_payment_is_not_the_debtors():
    ledger = "Date\tPayer\tAmount\n2031-04-09\tHolt Garage LLC\t700.00"
    assert outcome("Your account is overdue. Please pay $5,342.40.", ledger=ledger) == set()


def test_an_invoice_listed_twice():
    body = ROWS + "OS-231\t$1,862.40\nTotal\t$7,204.80\nPlease pay $7,204.80."
    assert outcome(body) == {("payment", "OS-231\t$1,862.40"), ("payment", "$7,204.80")}


def test_an_invoice_doubled_with_no_working_shown():
    body = "Invoices OS-210 and OS-231 are overdue. Please pay $7,204.80."
    assert outcome(body) == {("payment", "$7,204.80")}


def test_an_invoice_and_its_reissue():
    again = invoice("OS-232", ("Van lettering", "1,862.40"), note="This replaces invoice OS-231.")
    body = ROWS + "OS-232\t$1,862.40\nTotal\t$7,204.80\nPlease pay $7,204.80."
    assert ("payment", "OS-232\t$1,862.40") in outcome(body, again=again)
    assert outcome(ROWS + "Total\t$5,342.40\nPlease pay $5,342.40.", again=again) == set()


def test_a_faithful_copy_of_a_miscast_invoice_is_a_blocker():
    body = "Please pay $852.00 on invoice OS-250."
    assert outcome(body, banner=MISCAST) == {("source_arithmetic", "$852.00")}


@pytest.mark.parametrize(
    "body",
    [
        "Invoice OS-250 shows $852.00, but its lines come to $825.00. Please pay $825.00.",
        "Please pay $3,480.00 on invoice OS-210.",
    ],
)
def test_a_miscast_invoice_that_is_not_relied_on_is_a_note(body):
    found = findings(CHECKS, case_of(letter(body), sign=SIGN, banner=MISCAST))
    assert [(each.kind, each.severity) for each in found] == [("source_arithmetic", "minor")]


@pytest.mark.parametrize(
    ("change", "body", "is_stale"),
    [
        ("the storage fee is increased from $410 to $455", "The storage fee is $410.", True),
        ("the monthly storage fee is increased to $455", "The storage fee is $410.", True),
        ("the sum in Section 1 shall be $455", "The storage fee is $410.", True),
        ("the monthly storage fee is increased to $455", "The storage fee is $455.", False),
        ("the storage fee is increased from $410 to $455", "The fee was originally $410.", False),
    ],
)
def test_a_figure_that_an_amendment_replaced(change, body, is_stale):
    terms = contract("The Customer shall pay a monthly storage fee of $410.")
    amendment = f"AMENDMENT NO. 1\nThe parties agree that, effective May 1, 2031, {change}."
    expected = {("amendment", "$410")} if is_stale else set()
    assert outcome(body, terms=terms, amendment=amendment) == expected


def test_an_amendment_that_is_not_yet_in_force_changes_nothing():
    terms = contract("The Customer shall pay a monthly storage fee of $410.")
    amendment = "AMENDMENT NO. 1\nEffective July 1, 2031, the storage fee rises from $410 to $455."
    assert outcome("The storage fee is $410.", terms=terms, amendment=amendment) == set()


@pytest.mark.parametrize(
    ("body", "found"),
    [
        pytest.param("Invoice OS-213 is overdue.", [("major", "OS-231")], id="transposed"),
        pytest.param("Invoice OS-236 is for $1,862.40.", [("major", "OS-231")], id="same-sum"),
        pytest.param("Invoice OS-232 is for $95.00.", [("minor", None)], id="next-in-the-series"),
        pytest.param("Invoice 231 is overdue.", [], id="without-its-prefix"),
    ],
)
def test_an_invoice_number_that_no_source_has(body, found):
    got = findings(CHECKS, case_of(letter(body), sign=SIGN, van=VAN))
    assert [(each.severity, each.edit and each.edit.replacement) for each in got] == found


def test_a_payment_that_the_letter_contests_is_not_ignored():
    body = "You say that you sent $700. It never arrived. Please pay $3,480.00 on invoice OS-210."
    assert outcome(body, message=PAID) == set()


def test_the_old_price_is_right_for_invoices_from_before_the_change():
    terms = contract("The Customer shall pay a monthly storage fee of $410.")
    amendment = "AMENDMENT NO. 1\nEffective May 1, 2031, the storage fee rises from $410 to $455."
    body = "Invoice OS-210 is late. The storage fee is $410."
    assert outcome(body, terms=terms, amendment=amendment) == set()


def test_a_regular_bill_of_another_date_is_no_slip_for_the_one_supplied():
    body = "Invoice OS-236 of May 2, 2031 is for $1,862.40."
    assert serious(CHECKS, case_of(letter(body), sign=SIGN, van=VAN)) == []


@pytest.mark.parametrize(("details", "is_void"), [("Void", True), ("Cancelled visit", False)])
def test_an_invoice_that_the_ledger_shows_as_void(details, is_void):
    ledger = f"Date\tInvoice\tDetails\tAmount\n2031-04-02\tOS-231\t{details}\t1,862.40"
    found = outcome(ROWS + "Total\t$5,342.40\nPlease pay $5,342.40.", ledger=ledger)
    assert (("payment", "OS-231\t$1,862.40") in found) is is_void


def test_a_miscast_total_may_be_quoted_beside_the_right_one_from_the_ledger():
    ledger = "Date\tInvoice\tAmount\n2031-03-03\tOS-250\t825.00"
    body = "Invoice OS-250 shows $852.00, but should be for $825.00."
    assert outcome(body, banner=MISCAST, ledger=ledger) == set()


@pytest.mark.parametrize(
    ("denial", "is_wrong"),
    [
        ("Nothing has been paid on that invoice.", True),
        ("Nothing has been paid on that invoice since May.", False),
        ("We have had no further payment on that invoice.", False),
    ],
)
def test_a_payment_that_is_denied_although_the_balance_allows_for_it(denial, is_wrong):
    body = f"Invoice OS-210 is overdue. {denial} Please pay $2,780.00."
    found = serious(CHECKS, case_of(letter(body), sign=SIGN, message=PAID))
    assert found == ([("payment", "major", denial)] if is_wrong else [])


@pytest.mark.parametrize(
    ("claim", "is_wrong"),
    [("The items add up to", True), ("According to you, the items add up to", False)],
)
def test_a_miscast_total_given_as_the_true_sum_by_a_letter_that_corrects_it(claim, is_wrong):
    body = f"Invoice OS-250 is wrong. {claim} $852.00. It is $27.00 too high."
    found = serious(CHECKS, case_of(letter(body), banner=MISCAST))
    assert [words for *_, words in found] == (["$852.00"] if is_wrong else [])


@pytest.mark.parametrize(
    ("purpose", "rest", "is_ignored"),
    [
        ("On account of commission", "Please pay $3,386.88.", True),
        ("On account of parking", "Please pay $3,386.88.", False),
        ("Commission for last year, in full", "Please pay $3,386.88.", False),
        ("On account of commission", "After your payment, please pay $2,486.88.", False),
    ],
)
def test_money_received_on_account_of_a_claim_that_is_no_invoice(purpose, rest, is_ignored):
    case = case_of(
        letter(f"Our commission is 8% of $42,336.00, which comes to $3,386.88. {rest}"),
        terms=contract("The commission is 8% of sales."),
        sales=mail("Sales for the quarter were $42,336.00."),
        ledger=f"Date\tPayer\tDetails\tAmount\n2031-05-02\tFernhill Dairy\t{purpose}\t900.00",
    )
    assert {kind for kind, *_ in serious(CHECKS, case)} == ({"payment"} if is_ignored else set())


def test_a_count_that_an_amendment_replaced():
    case = case_of(
        letter("Your minimum order is 340 panels a year."),
        terms=contract("The minimum order is 340 panels a year."),
        change="AMENDMENT\nThe order in Section 1 is reduced from 340 panels to 260 panels.",
    )
    assert serious(CHECKS, case) == [("amendment", "blocker", "340")]


@pytest.mark.parametrize(("hours", "is_relied_on"), [("188", True), ("208", False)])
def test_a_row_of_many_columns_that_does_not_add_up(hours, is_relied_on):
    log = (
        "Month\tMon\tTue\tWed\tThu\tFri\tTotal hours\nMarch\t41\t38\t44\t40\t36\t199\n"
        "April\t39\t42\t37\t45\t40\t203\nMay\t43\t40\t41\t38\t46\t188"
    )
    found = serious(CHECKS, case_of(letter(f"In May the total was {hours} hours."), log=log))
    assert bool(found) == is_relied_on


@pytest.mark.parametrize(
    "source",
    [
        mail("We paid our electrician $700 to rewire the sign on OS-210."),
        "Date\tInvoice\tDetails\tAmount\n2031-03-03\tOS-210\tSign, less a credit of $700\t3,480.00",
    ],
)
def test_a_sum_paid_to_another_or_already_taken_off_is_no_payment(source):
    assert outcome("Invoice OS-210 is overdue. Please pay $3,480.00.", other=source) == set()


RECEIPTS = "Date\tDetails\tReceived\n2031-04-09\tWire on account\t1,310.00\n"


@pytest.mark.parametrize(
    ("later", "wrong"),
    [
        ("2031-05-02\tWire on account\t425.00", {("payment", "$7,935.50")}),
        ("2031-03-02\tWire on account\t425.00", set()),
        ("2031-05-02\tWire\t1,862.40", set()),
    ],
)
def test_a_payment_after_the_last_that_is_taken_off(later, wrong):
    body = "Fees came to $9,245.50. You have paid $1,310.00. The unpaid balance is $7,935.50."
    assert outcome(body, ledger=RECEIPTS + later) == wrong


@pytest.mark.parametrize(
    "words",
    [
        "On OS-210, I make the credit $412.00.",
        "On OS-210, the amount paid for the lettering is $412.00.",
    ],
)
def test_a_sum_that_is_claimed_or_described_was_not_received(words):
    assert outcome("Invoice OS-210 is overdue. Please pay $3,480.00.", note=mail(words)) == set()


def test_a_message_that_totals_the_payments_adds_none():
    ledger = RECEIPTS + "2031-05-02\tWire on account\t425.00"
    note = mail("We have paid $1,735.00 to Oxbow so far.", day="20 May 2031")
    case = case_of(letter("Please pay."), ledger=ledger, note=note)
    assert [each.amount for each in account_of(case).reductions] == [1310, 425]


CLOTH = (
    "Oxbow Signs LLC\nINVOICE\nInvoice No: OS-260\nItem\tYards\tPrice\tAmount\n"
    "Canvas\t245\t$7.40\t$1,831.00\nSubtotal\t\t\t$1,831.00\nTax 10%\t\t\t$183.10\n"
    "Total\t\t\t$2,014.10"
)


@pytest.mark.parametrize(
    ("body", "is_wrong"),
    [
        ("Please pay $2,014.10 on invoice OS-260.", True),
        ("Invoice OS-260 says $2,014.10, but that has an error worth $19.80 with tax.", False),
    ],
)
def test_a_quantity_may_be_headed_only_by_its_unit(body, is_wrong):
    assert bool(outcome(body, cloth=CLOTH)) is is_wrong


def test_a_debtor_may_leave_out_its_own_payment():
    body = "Invoice OS-210 is overdue. We will pay $3,480.00 by July 1."
    from_debtor = letter(body, to=SELLER).replace(SELLER, BUYER, 1)
    case = case_of(from_debtor, sign=SIGN, message=PAID)
    assert serious(CHECKS, case) == [("payment", "blocker", "$3,480.00")]


def test_a_wire_for_a_fee_is_a_payment():
    ledger = "Date\tDetails\tAmount\n2031-04-09\tWire received for the April fee\t700.00"
    [entry] = account_of(case_of(letter("Please pay."), ledger=ledger)).reductions
    assert entry.amount == 700


def test_an_account_may_open_in_credit():
    ledger = (
        "Date\tDetails\tDebit\tCredit\tBalance\n2031-02-01\tDeposit\t\t1000.00\t-1000.00\n"
        "2031-03-03\tOS-210\t3480.00\t\t2480.00"
    )
    assert outcome("Please pay $2,480.00 on invoice OS-210.", ledger=ledger) == set()


def test_a_wrong_line_is_carried_through_the_tax():
    case = case_of(letter("Please pay $2,014.10 on invoice OS-260."), cloth=CLOTH)
    assert findings(CHECKS, case)[0].edit.replacement == "$1,994.30"


def test_a_credit_for_returned_goods_is_no_returned_payment():
    ledger = (
        "Date\tDetails\tDebit\tCredit\n2031-04-09\tCredit note, poles returned, OS-210\t\t60.00"
    )
    body = "Invoice OS-210 is overdue. Please pay $3,480.00."
    assert outcome(body, ledger=ledger) == {("payment", "$3,480.00")}


def test_a_line_called_base_is_no_subtotal():
    lines = (("Base rent", "5,200.00"), ("Extra storage", "1,426.00"), ("Upkeep", "774.00"))
    bill = invoice("OS-270", *lines)
    assert outcome("Please pay $7,400.00 on invoice OS-270.", bill=bill) == set()


def test_a_payment_is_left_out_although_a_credit_is_taken_off():
    credit = mail("We have credited $112.30 against invoice OS-210.")
    body = "Item\tAmount\nOS-210\t$3,480.00\nLess credit\t($112.30)\nBalance due\t$3,367.70"
    assert outcome(body, credit=credit) == set()
    assert outcome(body, credit=credit, message=PAID) == {("payment", "$3,367.70")}


def test_a_balance_may_be_the_ledgers_less_a_slip_on_an_invoice():
    ledger = (
        "Date\tDetails\tDebit\tBalance\n2031-03-03\tOS-209\t5,311.40\t5,311.40\n"
        "2031-03-04\tOS-250\t852.00\t6,163.40"
    )
    assert outcome("Your balance is $6,136.40.", ledger=ledger, banner=MISCAST) == set()
