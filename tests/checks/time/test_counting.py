import pytest

from reviewapp.checks.time.calendar import check_calendar
from reviewapp.checks.time.counts import check_counts
from reviewapp.checks.time.lateness import check_lateness
from tests.support.disputes import dispute, invoice, outcome

INVOICES = (
    invoice("FL-2201", "January 5, 2026", "February 4, 2026"),
    invoice("FL-2388", "May 5, 2026", "June 4, 2026"),
)


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Come on Friday, June 25, 2026.", ["Friday, June 25, 2026"]),
        ("Come on Friday, June 26.", []),
        ("Please pay by June 31, 2026.", ["June 31, 2026"]),
        ("Please pay by June 5, 2026.", ["June 5, 2026"]),
        ("Please explain why the work due by June 5, 2026 is not done.", []),
    ],
)
def test_marks_what_the_calendar_contradicts(body, marked):
    assert outcome(check_calendar, dispute(body)).marked == marked


@pytest.mark.parametrize(
    ("body", "right"),
    [
        ("Pay within 14 days of this letter, that is, by June 22, 2026.", "June 29, 2026"),
        ("Pay by July 20, 2026, which is thirty days from today.", "July 15, 2026"),
        ("You had 30 days from April 2, 2026, which ended on May 12, 2026.", "May 2, 2026"),
        ("Pay within five business days (by June 22, 2026).", "June 23, 2026"),
        ("We were invoiced on May 4. Under Section 3.1 payment was due on May 24.", "June 3, 2026"),
    ],
)
def test_works_out_a_deadline_that_was_miscounted(body, right):
    assert outcome(check_counts, dispute(body)).finding.edit.replacement == right


@pytest.mark.parametrize(
    ("body", "supported"),
    [
        ("Pay within 14 days of this letter, that is, by June 29, 2026.", ["June 29, 2026"]),
        ("Pay within 12 days, by June 29, 2026.", ["June 29, 2026"]),
        ("Pay within 14 days of receipt, that is, by July 1, 2026.", []),
        ("That is the 31 days from May 1, 2026 through May 31, 2026.", ["31 days"]),
        ("Pay by July 20, 2026, more than thirty days from today.", []),
        (
            "The term ends on March 1, 2027. You must clear out within 9 days, by March 10, 2027.",
            [],
        ),
    ],
)
def test_allows_for_weekends_the_post_and_both_ends(body, supported):
    result = outcome(check_counts, dispute(body))
    assert (result.marked, result.supported) == ([], supported)


def test_marks_a_stretch_of_days_that_was_miscounted():
    body = "Nobody came for the 45 days from April 1, 2026 to May 6, 2026."
    assert outcome(check_counts, dispute(body)).marked == ["45 days"]


@pytest.mark.parametrize(
    ("body", "marked", "supported"),
    [
        ("Invoice FL-2388 is 11 days overdue.", [], ["11 days"]),
        ("Invoice FL-2388 is 41 days overdue.", ["41 days"], []),
        ("Invoice FL-2388 is more than 7 days overdue.", [], []),
        ("FL-2201 and FL-2388 are unpaid. The oldest is now 11 days late.", ["11 days"], []),
        ("Invoice FL-2201 was paid on February 14, 2026, 10 days late.", [], ["10 days"]),
        ("Invoice\tSum\tDays late\nFL-2201\t$5.00\t131\nFL-2388\t$5.00\t21", ["21"], ["131"]),
    ],
)
def test_counts_days_overdue_from_the_due_date(body, marked, supported):
    result = outcome(check_lateness, dispute(body, *INVOICES))
    assert (result.marked, result.supported) == (marked, supported)


@pytest.mark.parametrize(("days", "marked"), [(47, []), (77, ["77 days"])])
def test_a_count_from_today_to_a_day_named(days, marked):
    body = f"Today is {days} days before the August 1 opening."
    assert outcome(check_counts, dispute(body)).marked == marked


def test_days_overdue_may_run_from_the_second_of_two_due_dates():
    body = "The fees were due on March 2, 2026 and June 1, 2026.\nThe later is now 14 days late."
    assert outcome(check_lateness, dispute(body)).marked == []


@pytest.mark.parametrize(
    ("words", "right", "wrong"),
    [
        ("The plants were due by May 6, 2026. That was {} ago.", "40 days", "50 days"),
        (
            "You had to plant by May 6, 2026. You came on May 18, 2026, {} late.",
            "12 days",
            "14 days",
        ),
    ],
)
def test_days_that_have_gone_by(words, right, wrong):
    assert outcome(check_counts, dispute(words.format(right))).supported == [right]
    assert outcome(check_counts, dispute(words.format(wrong))).marked == [wrong]


@pytest.mark.parametrize(
    "words",
    [
        "Interest is $9.00 on FL-2388 ({}).",
        "Invoice FL-2388 and others are past due, the oldest by {}.",
    ],
)
def test_days_late_are_not_the_age_of_the_invoice(words):
    bill = invoice("FL-2388", "May 5, 2026", "June 4, 2026")
    assert outcome(check_lateness, dispute(words.format("11 days"), bill)).marked == []
    assert outcome(check_lateness, dispute(words.format("41 days"), bill)).marked == ["41 days"]


def test_days_overdue_of_an_invoice_that_was_not_supplied():
    bill = invoice("FL-2388", "May 5, 2026", "June 4, 2026")
    body = "FL-2310 is 42 days past due and FL-2388 is 11 days past due."
    assert outcome(check_lateness, dispute(body, bill)).marked == []


@pytest.mark.parametrize(("days", "marked"), [("13 days", []), ("23 days", ["23 days"])])
def test_a_stretch_to_today(days, marked):
    body = f"We claim for the {days} from June 2, 2026 to today."
    assert outcome(check_counts, dispute(body)).marked == marked
