import pytest

from reviewapp.checks.time.dating import check_dates
from tests.support.disputes import AMENDMENT, dispute, email, invoice, outcome

SOURCES = (
    AMENDMENT,
    invoice("FL-2388", "May 5, 2026", "June 4, 2026"),
    email("Tue, 2 Jun 2026", "The sprinkler main burst on May 19, 2026 and flooded the terrace."),
)


@pytest.mark.parametrize(
    ("sentence", "right", "wrong"),
    [
        ("Invoice FL-2388 is dated {}.", "May 5, 2026", "May 15, 2026"),
        ("Your {} invoice, FL-2388, is wrong.", "May 5, 2026", "May 15, 2026"),
        ("Invoice FL-2388 fell due on {}.", "June 4, 2026", "May 5, 2026"),
        ("You have invoice FL-2388. It was payable by {}.", "June 4, 2026", "May 28, 2026"),
        ("Invoice\tDate\tSum\nFL-2388\t{}\t$2,900.00", "May 5, 2026", "April 5, 2026"),
        ("We refer to the Agreement dated {}.", "February 10, 2023", "February 10, 2022"),
        ("We refer to the amendment of {}.", "June 3, 2024", "June 13, 2024"),
        ("You signed the amendment on {}.", "June 3, 2024", "June 13, 2024"),
        ("The sprinkler main flooded the terrace on {}.", "May 19, 2026", "May 9, 2026"),
        ("Your e-mail of {} admits that the terrace flooded.", "June 2, 2026", "June 12, 2026"),
    ],
)
def test_a_date_must_be_that_of_the_thing_named(sentence, right, wrong):
    assert outcome(check_dates, dispute(sentence.format(right), *SOURCES)).supported == [right]
    result = outcome(check_dates, dispute(sentence.format(wrong), *SOURCES))
    assert (result.marked, result.finding.edit.replacement) == ([wrong], right)


@pytest.mark.parametrize(
    "body",
    [
        "I telephoned your office on April 8, 2026.",
        "Please repair the flooded terrace and the sprinkler by July 9, 2026.",
        "We sent a notice about invoice FL-2388. It was due on May 28, 2026.",
        "We met for lunch on May 5, 2026.",
        "On June 9, 2026 you told us that “the terrace sprinkler is mended”.",
        "The sprinkler main left the terrace flooded until May 26, 2026.",
        "Our letter of May 22, 2026 described the flooded terrace and the sprinkler.",
        "I inspected the flooded terrace on May 21, 2026.",
        "We propose to pay thus.\nDate\tInvoice\tSum\nJuly 1, 2026\tFL-2388\t$2,900.00",
        "That is invoice FL-2388, less our $900.00 of June 8.",
    ],
)
def test_says_nothing_of_a_date_that_no_source_speaks_to(body):
    result = outcome(check_dates, dispute(body, *SOURCES))
    assert (result.marked, result.supported) == ([], [])


@pytest.mark.parametrize(("day", "marked"), [("May 25", []), ("May 5", ["May 5, 2026"])])
def test_the_date_of_an_invoice_is_not_that_of_its_payment(day, marked):
    ledger = (
        "Statement of account\nDate\tDetails\tCharges\tPayments\n2026-05-05\tFL-2388\t2,900.00\t\n"
        "2026-05-25\tPayment for FL-2388\t\t2,900.00\n"
    )
    body = f"We paid the May invoice of $2,900.00 in full on {day}, 2026."
    assert outcome(check_dates, dispute(body, *SOURCES, ledger)).marked == marked


@pytest.mark.parametrize(
    "body",
    [
        "Mr. Okoro confirmed on June 4, 2026 that the sprinkler main flooded the terrace.",
        "Your report of June 4, 2026 on the sprinkler main says that the terrace flooded.",
        "We received your $700.00 on May 28, 2026.",
        "Invoice FL-2388 was due June 4, 2026, and the hedge invoice was due June 11, 2026.",
        "The next $700.00 will be paid on June 9, 2027.",
    ],
)
def test_a_date_may_be_that_of_a_paper_that_was_not_supplied(body):
    paid = email("Tue, 9 Jun 2026", "I sent $700.00 and am holding the rest.")
    assert outcome(check_dates, dispute(body, *SOURCES, paid)).marked == []
