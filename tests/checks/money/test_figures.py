from unittest.mock import ANY

import pytest

from reviewapp.checks.money import CHECKS
from reviewapp.documents.edits import apply_edits
from tests.support.letters import (
    case_of,
    contract,
    findings,
    invoice,
    letter,
    mail,
    serious,
    supported,
)

SOURCES = {
    "terms": contract(
        "The Customer shall pay a monthly storage fee of $1,275.00.",
        "Overdue sums bear interest at 9% per year.",
        "The Supplier holds a security deposit of $6,000.",
    ),
    "sign": invoice("OS-210", ("Shop sign", "3,140.00"), ("Crane hire", "347.50")),
    "van": invoice("OS-231", ("Van lettering", "1,862.40"), day="April 2, 2031"),
    "menu": invoice("OS-244", ("Menu boards", "926.15"), day="April 20, 2031"),
}
BOTH = "Invoice OS-210 is for $3,487.50 and invoice OS-231 is for $1,862.40. "
TABLE = (
    "Interest is at 9% per year.\nInvoice\tAmount\tDays late\tInterest\n"
    "OS-210\t$3,487.50\t69\t$59.34\nOS-231\t$1,862.40\t39\t{}\nOS-244\t$926.15\t21\t$4.80\n"
)


def case(body):
    return case_of(letter(body), **SOURCES)


@pytest.mark.parametrize(
    ("body", "kind", "words"),
    [
        pytest.param("Invoice OS-231 is for $1,826.40.", "amount", "$1,826.40", id="transposed"),
        pytest.param("Invoice OS-231 is for $2,050.00.", "amount", "$2,050.00", id="no-slip"),
        pytest.param("Invoice OS-244 is for $1,862.40.", None, "", id="out-of-all-proportion"),
        pytest.param("The monthly storage fee is $1,400.", "amount", "$1,400", id="by-its-name"),
        pytest.param("We hold your $7,000 deposit.", "amount", "$7,000", id="by-one-word"),
        pytest.param(BOTH + "Together they are $5,439.90.", "arithmetic", "$5,439.90", id="sum"),
        pytest.param(
            BOTH + "Together they are $5,710.25.", "arithmetic", "$5,710.25", id="sum-no-slip"
        ),
        pytest.param(
            "The storage fee of $1,275.00 ran for three months, making $5,100.00.",
            "arithmetic",
            "$5,100.00",
            id="miscount",
        ),
        pytest.param(
            "Interest on $3,487.50 at 9% per year for 69 days is $64.12.",
            "arithmetic",
            "$64.12",
            id="interest",
        ),
        pytest.param(
            "Interest is 9% per year on $3,487.50. We last wrote about the $926.15 in May.\n"
            "The interest comes to $68.34 (69 days).",
            "arithmetic",
            "$68.34",
            id="interest-far-from-its-principal",
        ),
        pytest.param(TABLE.format("$23.40"), "arithmetic", "$23.40", id="unlike-the-other-rows"),
        pytest.param(
            "The storage fee is One Thousand Two Hundred Fifty Dollars ($1,275.00).",
            "amount",
            "One Thousand Two Hundred Fifty Dollars",
            id="words-against-figures",
        ),
    ],
)
def test_a_wrong_figure_that_is_not_demanded_is_major(body, kind, words):
    assert serious(CHECKS, case(body)) == ([(kind, "major", words)] if kind else [])


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(BOTH + "Please pay $5,349.90.", id="sum"),
        pytest.param(BOTH + "That is about $5,350 in all.", id="rounded"),
        pytest.param(
            BOTH + "With our costs of $100.00 the total is $5,449.90.", id="unsourced-part"
        ),
        pytest.param("We claim $5,449.90. " + BOTH + "Our costs are $100.00.", id="total-first"),
        pytest.param(BOTH + "We would accept $5,000.00 in settlement.", id="offer"),
        pytest.param("Interest on $3,487.50 at 9% per year for 69 days is $60.16.", id="360-days"),
        pytest.param(
            "The storage fee is $1,275.00, and not the $1,725.00 you cite.", id="disputed"
        ),
        pytest.param(TABLE.format("$17.91"), id="table"),
        pytest.param(BOTH + "They make $5,349.90, not the $5,439.90 printed.", id="disowned"),
        pytest.param(BOTH + "In total we would accept $5,249.90.", id="offer-one-digit-off"),
        pytest.param("Interest on $3,487.50 at 9% per year for 69 days is $59.02.", id="odd-count"),
        pytest.param(
            BOTH + "The total is $5,349.90. A 3% levy applies.\nPlease pay $5,533.17.",
            id="a-demand-with-an-ingredient-that-was-not-followed",
        ),
        pytest.param(BOTH + "The total is $5,349.90. We demand $4,500.00.", id="less-than-is-owed"),
        pytest.param(BOTH + "Please pay $5,349.90. A debt above $5,000 is serious.", id="a-bound"),
    ],
)
def test_what_a_right_letter_does_is_no_finding(body):
    assert serious(CHECKS, case(body)) == []


def test_an_error_is_carried_to_the_demand_and_its_edits_mend_the_letter():
    right = BOTH + "Please pay $5,349.90."
    wrong = case(right.replace("1,862", "1,682").replace("5,349", "5,169"))
    assert serious(CHECKS, wrong) == [
        ("amount", "blocker", "$1,682.40"),
        ("amount", "blocker", "$5,169.90"),
    ]
    found = findings(CHECKS, wrong)
    assert "should be $5,349.90" in found[0].summary
    assert found[0].evidence[0].file == "van.txt"
    assert apply_edits(wrong.letter.text, (each.edit for each in found)) == letter(right)


@pytest.mark.parametrize(("asked", "severity"), [("$5,394.90", "blocker"), ("$5,600.00", "minor")])
def test_a_demand_unlike_the_total_is_a_blocker_only_if_a_slip_explains_it(asked, severity):
    body = BOTH + f"The total is $5,349.90.\nPlease pay {asked} by July 1."
    assert [each.severity for each in findings(CHECKS, case(body))] == [severity]


def test_a_figure_is_supported_for_what_it_is_said_to_be_and_not_for_occurring():
    body = "The monthly storage fee is $1,275.00. Our lawyers have charged us $6,000."
    assert supported(CHECKS, case(body)) == ["$1,275.00"]


def test_a_sum_with_an_unsourced_part_is_not_supported():
    body = BOTH + "With our costs of $137.00 the total is $5,486.90."
    assert supported(CHECKS, case(body)) == ["$3,487.50", "$1,862.40"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("The kiln holds 1,480 tiles.", ["1,480"]),
        ("The kiln holds 1,840 tiles.", []),
        ("We scrapped 1,480 crates.", []),
    ],
)
def test_a_count_is_compared_with_counts_of_the_same_thing(body, words):
    memo = case_of(letter(body), report="Test report\nWhen full, the kiln holds 1,840 tiles.")
    assert [each[2] for each in serious(CHECKS, memo)] == words


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("This leaves $5,476.05.", []),
        ("This leaves $5,206.05.", ["$5,206.05"]),
        ("With a levy of $270.00 waived, this leaves $5,206.05.", []),
    ],
)
def test_what_is_left_of_several_charges_after_a_payment(rest, words):
    body = "We charged $3,487.50, $1,862.40 and $926.15. We have had one cheque for $800.00. "
    assert [each[2] for each in serious(CHECKS, case(body + rest))] == words


@pytest.mark.parametrize(("first", "words"), [("$1,862.40", []), ("$2,017.40", ["$2,017.40"])])
def test_an_invoice_is_known_by_the_credit_set_against_it(first, words):
    body = f"The van bill was originally {first}, before a credit of $112.30."
    credit = mail("We have credited $112.30 against invoice OS-231.")
    credited = case_of(letter(body), **SOURCES, credit=credit)
    assert [each[2] for each in serious(CHECKS, credited)] == words


def test_a_long_table_is_checked_to_its_last_row():
    amounts = {f"OS-{1000 + n}": f"{101 + 37 * n:,}.{n % 100:02}" for n in range(120)}
    rows = "".join(f"{number}\t${amount}\n" for number, amount in amounts.items())
    body = "Invoice\tAmount\n" + rows.replace("$4,504.19", "$4,540.19")
    bills = {number: invoice(number, ("Sign", amount)) for number, amount in amounts.items()}
    assert serious(CHECKS, case_of(letter(body), **bills)) == [("amount", "major", "$4,540.19")]


@pytest.mark.parametrize(
    ("rows", "total"),
    [
        pytest.param("OS-231\t$1,862.40\nLess credit\t($200.00)", "$5,549.90", id="credit-added"),
        pytest.param("OS-231\t$1,862.40\nOS-244\t$926.15", "$5,349.90", id="row-left-out"),
    ],
)
def test_a_total_must_take_its_rows_as_they_are_given(rows, total):
    body = f"Item\tAmount\nOS-210\t$3,487.50\n{rows}\nTotal due\t{total}"
    assert serious(CHECKS, case(body)) == [("arithmetic", "blocker", total)]


def test_a_price_times_a_count_may_be_one_term_of_the_demand():
    body = BOTH + "We add $1,275.00 storage for each of three months. Please pay $9,174.90."
    assert "$9,174.90" in supported(CHECKS, case(body))


def test_the_demand_given_twice_with_a_slip_between():
    body = BOTH + "You owe $5,349.90.\nOur terms allow 9% interest. Please pay $5,349.09 by July 1."
    assert serious(CHECKS, case(body)) == [(ANY, "blocker", "$5,349.09")]


def test_interest_may_be_compounded_without_the_table_saying_so():
    body = (
        "Interest is 1% a month.\nInvoice\tPrincipal\tMonths\tInterest\n"
        "OS-210\t$3,487.50\t4\t$141.61\nOS-231\t$1,862.40\t3\t$56.43"
    )
    terms = contract("Overdue sums bear interest at 1% a month, compounded monthly.")
    compounded = case_of(letter(body), **SOURCES | {"terms": terms})
    assert serious(CHECKS, compounded) == []
    assert {"$141.61", "$56.43"} <= set(supported(CHECKS, compounded))


@pytest.mark.parametrize(
    ("words", "is_wrong"), [("toward an older bill", True), ("for a courier", False)]
)
def test_a_payment_is_not_added_to_the_debt(words, is_wrong):
    body = f"Acme paid $2,000.00 {words}.\n{BOTH}Please pay $7,349.90."
    assert bool(serious(CHECKS, case(body))) is is_wrong


@pytest.mark.parametrize(("second", "wrong"), [("$1,862.40", []), ("$1,682.40", ["$1,682.40"])])
def test_a_sum_belongs_to_the_invoice_that_it_is_said_to_be_on(second, wrong):
    body = f"We charged $3,487.50 on invoice OS-210 and {second} on invoice OS-231."
    assert [words for *_, words in serious(CHECKS, case(body))] == wrong


ACCOUNT = TABLE.format("$17.91") + "Total\t$6,276.05\t\t$82.05\n"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (ACCOUNT + "The total now payable is $6,358.10.", []),
        (ACCOUNT + "The total now payable is $6,440.15.", ["$6,440.15"]),
        (BOTH + "After credit for the $415.00 received, the amount due is $4,934.90.", []),
        (
            BOTH + "After credit for the $415.00 received, the amount due is $5,764.90.",
            ["$5,764.90"],
        ),
        ("For two months, interest on $3,487.50 at 2% per month is $209.25.", ["$209.25"]),
        ("Sign\t$3,487.50\nVan\t$1,862.40\nThe work\t$5,449.90", ["$5,449.90"]),
        ("Sign\t$3,487.50\nOutage credits\t$926.15\nTotal\t$4,413.65", []),
    ],
)
def test_terms_that_are_put_together_wrongly(body, words):
    assert [marked for *_, marked in serious(CHECKS, case(body))] == words


@pytest.mark.parametrize(
    "body",
    [
        "The charges total $2,880.00. Take off our three $600 deposits and we owe $1,080.00.",
        "The first price was $6.35 and interest is 10%.\nCover cost us $6.89 each.",
    ],
)
def test_a_figure_of_few_digits_is_not_a_slip_for_whatever_it_resembles(body):
    assert serious(CHECKS, case(body)) == []


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("After your $1,000.00, there is $2,487.50 left of the shop sign.", []),
        ("We charge the monthly storage fee plus $1,875.00 for the extra bay.", []),
        ("Nine days at $42.47 a day comes, without rounding, to $382.26.", []),
        ("The surcharge is 40% of $1,275.00, or $560.00.", ["$560.00"]),
    ],
)
def test_one_digit_may_differ_for_an_honest_reason(body, words):
    assert [marked for *_, marked in serious(CHECKS, case(body))] == words


@pytest.mark.parametrize(("left", "words"), [("$2,225.00", []), ("$3,225.00", ["$3,225.00"])])
def test_a_difference_is_of_the_sum_just_named_and_one_further_back(left, words):
    body = "We hold $3,500.00 of yours.\nThe fee is $1,275.00 a month. That leaves {}."
    assert [each[2] for each in serious(CHECKS, case(body.format(left)))] == words


def test_a_wrong_result_is_not_vouched_for_by_what_is_worked_from_it():
    body = (
        "Invoice OS-210 is for $3,487.50. With 20% tax that comes to $4,158.00.\n"
        "Less the $926.15 that we hold, you owe $3,231.85."
    )
    assert "$4,158.00" in [each[2] for each in serious(CHECKS, case(body))]


def test_equal_instalments_are_no_subtotal():
    rows = "July 1\t$3,000.00\n" + "".join(f"July {n}\t$1,174.95\n" for n in (8, 15))
    assert serious(CHECKS, case(f"Day\tAmount\n{rows}Total\t$5,349.90")) == []


def test_two_figures_and_their_difference_are_all_meant():
    body = "Invoice OS-231 shows $1,862.40.\nThat is $36.00 too high.\nWe owe $1,826.40 on OS-231."
    assert serious(CHECKS, case(body)) == []


def test_a_fee_for_each_of_several_things_is_not_the_fee_misquoted():
    terms = contract("A single late fee of $45.00 applies to each overdue invoice.")
    assert serious(CHECKS, case_of(letter("You also owe $90.00 in late fees."), terms=terms)) == []


@pytest.mark.parametrize(
    "body",
    [
        "The bill shows $3,847.50, but its lines come to $3,487.50.",
        "That is $12.80 an hour, or $243.20 plus VAT, making $291.84.",
        "Invoice OS-210 is for $3,487.50.\nDay\tPayment\nJuly 1\t$2,000.00\nJuly 8\t$1,487.50\n"
        "Total\t$3,487.50",
    ],
)
def test_a_figure_that_the_letter_corrects_or_bears_out(body):
    assert serious(CHECKS, case(body)) == []
