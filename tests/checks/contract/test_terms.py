import pytest

from reviewapp.checks.contract.sums import check_limits_stated
from reviewapp.checks.contract.terms import check_terms
from reviewapp.checks.model import Family, Severity
from tests.support.disputes import AMENDMENT, CONTRACT, dispute, email, outcome


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Section 3.1 gives us 45 days to pay.", ["45 days"]),
        ("Our contract allows a markup of 10% on materials.", ["10%"]),
        ("Interest runs at 2% a month.", ["2% a month"]),
        ("Section 4.3 requires ten days' notice.", ["ten days"]),
        ("Interest runs at 12% a year.", []),
        ("The statute allows interest at 9% a year.", []),
        ("You billed a markup of 20%, although Section 3.3 allows 12%.", []),
        ("You say that Section 3.1 gives only 14 days to pay.", []),
        ("Under Section 3.1 the invoice is 41 days late.", []),
        ("Please reply within 7 days.", []),
        ("Under Section 2.2 your notice came only 40 days before the end of the term.", []),
        ("Under Section 3.3 the markup will rise to 15% in August.", []),
        ("This comes under Section 2.2 with 131 days in hand.", []),
        ("Under Section 4.1 that was seven days' notice.", []),
        ("Ninety days' notice stops a renewal; Section 4.3 is about suspension.", []),
        ("We make no claim for the other 40% of the markup on materials.", []),
        ("We paid the invoice within 10 days.", []),
        ("Our bank charges us interest at 7% a year.", []),
        ("We offer to pay 50% of the materials bill.", []),
        ("Invoices are payable within 45 days.", ["45 days"]),
        ("We give you 30 days to cure under Section 4.1.", []),
    ],
)
def test_marks_periods_and_rates_that_are_not_the_contracts(body, marked):
    assert outcome(check_terms, dispute(body)).marked == marked


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Section 3.3 allows a markup of 12%.", ["12%"]),
        ("The monthly fee is $2,400.00.", ["$2,400.00"]),
        ("Section 4.1 allows you 20 days to cure.", ["20 days"]),
        ("Section 3.3 allows a markup of 8%.", []),
        ("The amendment cut the markup from 12% to 8%.", []),
        ("The markup was originally 12%.", []),
    ],
)
def test_marks_terms_that_an_amendment_replaced(body, marked):
    result = outcome(check_terms, dispute(body, AMENDMENT))
    assert result.marked == marked
    assert all(finding.kind is Family.AMENDMENT for finding in result.findings)


def test_an_amendment_counts_only_from_its_own_date():
    case = dispute("Section 3.3 allows a markup of 12%.", AMENDMENT, today="May 1, 2024")
    assert outcome(check_terms, case).supported == ["12%"]


@pytest.mark.parametrize(
    ("message", "marked"),
    [
        ("As agreed, the markup on materials is 9% instead of 12%.", ["12%"]),
        ("We would like a markup on materials of 15% instead of 12%.", []),
    ],
)
def test_a_message_changes_a_term_only_by_agreement(message, marked):
    case = dispute("Section 3.3 allows a markup of 12%.", email("May 5, 2025", message))
    assert outcome(check_terms, case).marked == marked


@pytest.mark.parametrize(
    ("sums", "severity"),
    [
        ("On $1,000.00 of mulch that is $100.00.", Severity.BLOCKER),
        ("On $1,000.00 of mulch that is $120.00.", Severity.MAJOR),
    ],
)
def test_a_wrong_rate_blocks_the_letter_when_its_sums_use_it(sums, severity):
    case = dispute(f"Section 3.3 allows a markup of 10%. {sums}")
    assert outcome(check_terms, case).finding.severity is severity


@pytest.mark.parametrize(
    "body",
    [
        "The 60 days under Section 3.5 have not run out.",
        "The planting is under warranty for two years under Section 1.2.",
    ],
)
def test_a_likely_misstatement_is_only_a_note(body):
    finding = outcome(check_terms, dispute(body)).finding
    assert (finding.severity, finding.edit) == (Severity.MINOR, None)


@pytest.mark.parametrize("place", ["in Section 3.3", "wherever it appears in Section 3.3"])
@pytest.mark.parametrize(("rate", "marked"), [("8%", []), ("12%", ["12%"])])
def test_an_amendment_may_name_the_clause_after_the_old_figure(place, rate, marked):
    amendment = AMENDMENT.replace(
        'In Section 3.3, "twelve percent (12%)"', f'The figure "twelve percent (12%)" {place}'
    )
    case = dispute(f"Our contract allows a markup of {rate} on materials.", amendment)
    assert outcome(check_terms, case).marked == marked


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Section 6.5 lets us refuse a delivery when more than 4% of the plants are dead.", ["4%"]),
        ("Under Section 6.5 we refuse the delivery, as the dead plants were more than 9%.", []),
    ],
)
def test_a_threshold_is_a_term_and_a_measurement_is_not(body, marked):
    clause = "6.5 Customer may refuse a delivery if more than 6% of the plants are dead.\n"
    assert outcome(check_terms, dispute(body, contract=CONTRACT + clause)).marked == marked


def test_a_figure_said_to_be_amended_is_not_faulted_if_another_source_has_it():
    note = email("June 3, 2024", "Let us make the markup 7% and leave it there.")
    case = dispute("Under Section 3.3, as amended, the markup on materials is 7%.", note)
    assert outcome(check_terms, case).marked == []


@pytest.mark.parametrize(
    "body",
    [
        "We disputed the invoice 40 days after its date, inside the 120 allowed by Section 3.5.",
        "This claim under Section 3.5, made 40 days after the invoice date, is in time.",
        "You mention 45 days, but Section 3.1 allows thirty from the invoice date.",
    ],
)
def test_time_that_has_passed_or_is_disputed_is_no_term(body):
    assert outcome(check_terms, dispute(body)).findings == []


def test_a_rate_for_a_year_is_not_that_rate_for_a_month():
    contract = CONTRACT.replace("(1%) per month", "(1%) per annum")
    case = dispute("Overdue amounts bear interest at 1% a month.", contract=contract)
    assert outcome(check_terms, case).marked == ["1% a month"]


@pytest.mark.parametrize(
    "title",
    [
        "ADDENDUM B TO GROUNDS MAINTENANCE CONTRACT",
        "MODIFICATION No. 2 TO AGREEMENT No. 77-04",
        "Variation of our agreement dated 10 February 2023",
    ],
)
def test_an_amendment_is_known_under_other_titles(title):
    change = f"{title}\nThe parties agree that the markup in Section 3.3 is 9% instead of 12%."
    case = dispute("Section 3.3 allows a markup of 12% on materials.", change)
    assert outcome(check_terms, case).marked == ["12%"]


@pytest.mark.parametrize(
    "body",
    [
        "Under Section 6.1 this notice takes effect on June 18 and gives you 67 days.",
        "The cure period in Section 4.1 used to be twenty days.",
        "You were three days late, for which Section 6.5 gives us 9%.",
    ],
)
def test_a_figure_that_was_counted_or_is_history_is_no_misstated_term(body):
    contract = CONTRACT + "6.5 Contractor shall credit 3% of the fee for each day of delay.\n"
    assert outcome(check_terms, dispute(body, AMENDMENT, contract=contract)).marked == []


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Section 2.2 requires sixty days' notice of non-renewal.", ["sixty days"]),
        ("The Agreement renews for one-year terms unless notice is given.", ["one-year"]),
    ],
)
def test_tells_the_length_of_a_renewal_from_the_notice_that_stops_it(body, marked):
    assert outcome(check_terms, dispute(body)).marked == marked


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Section 5.2 caps your liability at $40,000.", ["$40,000"]),
        ("Section 5.2 caps your liability at $25,000.", []),
        ("Our claim of $9,000 is well inside Section 5.2.", []),
    ],
)
def test_marks_a_limit_that_is_not_the_clauses(body, marked):
    assert outcome(check_limits_stated, dispute(body)).marked == marked


def test_an_amendment_that_deletes_one_rate_and_substitutes_another():
    change = 'AMENDMENT\nSection 3.2 is amended by deleting "1%" and substituting "0.75%".'
    case = dispute("Overdue amounts bear interest at 1% a month.", change)
    assert outcome(check_terms, case).marked == ["1% a month"]


def test_either_tier_of_one_clause_may_apply():
    tiers = CONTRACT + "6.5 A late visit earns a credit of 10% of the fee. If missed, it is 25%.\n"
    body = "The credit for a late visit is 25% of the fee."
    assert outcome(check_terms, dispute(body, contract=tiers)).marked == []


@pytest.mark.parametrize(("most", "marked"), [("$4,500", []), ("$5,000", ["$5,000"])])
def test_a_limit_among_other_figures_of_its_clause(most, marked):
    bonus = "6.5 The bonus is 3% of savings over $20,000, up to a maximum of $4,500 per year.\n"
    case = dispute(f"Section 6.5 sets a maximum of {most}.", contract=CONTRACT + bonus)
    assert outcome(check_limits_stated, case).marked == marked
