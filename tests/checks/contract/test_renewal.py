from datetime import date

import pytest

from reviewapp.checks.contract.exit_fees import check_early_exit, check_freedom_to_leave
from reviewapp.checks.contract.renewal import check_standing
from reviewapp.checks.contract.timeline import timeline_events
from reviewapp.checks.model import Milestone
from tests.support.disputes import AMENDMENT, CONTRACT, dispute, email, outcome

IN_TIME = email("October 1, 2024", "This is our notice of non-renewal of the Agreement.")
TOO_LATE = email("January 20, 2025", "This is our notice of non-renewal of the Agreement.")
FIXED_TERM = "\n".join(
    line for line in CONTRACT.splitlines() if not line.startswith(("2.2", "4.2"))
)


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("The Agreement expired on February 28, 2025.", ["Agreement expired on February 28, 2025"]),
        ("We parted on February 28, 2025, when the contract expired.", ["contract expired"]),
        ("Return the keys on February 28, 2027, when the contract has ended.", []),
        ("On February 28, 2025, when the contract expired, it renewed by itself.", []),
        ("Our contract has lapsed.", ["contract has lapsed"]),
        ("The Agreement now runs month to month.", ["month to month"]),
        ("The Agreement was never renewed.", ["was never renewed"]),
        ("The term ended last year and we are free to go.", ["term ended"]),
        ("The Agreement renewed on March 1, 2025 for one year.", ["one year"]),
        ("The current term ends on August 31, 2026.", ["August 31, 2026"]),
        ("The initial term ended on February 28, 2025.", []),
        ("The Agreement renewed on March 1, 2025 and runs until February 28, 2027.", []),
        ("You say that the Agreement expired last year.", []),
        ("The Agreement has not expired.", []),
        ("The Agreement runs from March 1, 2023.", []),
        ("The Agreement says the warranty runs until May 1, 2027.", []),
        ("We read the Agreement. The credit was carried over on May 1, 2026.", []),
        ("Our previous contract expired in 2022.", []),
        ("Once the Agreement has ended, please return the keys.", []),
        ("We would be happy to move the Agreement to month to month.", []),
        ("The contract is now at an end.", ["contract is now at an end"]),
        (
            "The Agreement leaves us locked in, and we are bound until May 31, 2027.",
            ["May 31, 2027"],
        ),
        (
            "This term's deadline for notice of non-renewal is January 29, 2027.",
            ["January 29, 2027"],
        ),
        ("The warranty under the Agreement expired last year.", []),
        ("The Agreement requires a licence, and your licence expired on May 1, 2026.", []),
        ("If the Agreement had lapsed, we would not be writing.", []),
    ],
)
def test_marks_what_the_timeline_contradicts(body, marked):
    assert outcome(check_standing, dispute(body)).marked == marked


def test_supports_a_renewal_that_took_place():
    result = outcome(check_standing, dispute("The Agreement renewed on March 1, 2025."))
    assert result.supported == ["renewed on March 1, 2025"]


@pytest.mark.parametrize(
    ("body", "notice", "stopped"),
    [
        ("The Agreement ended on February 28, 2025.", IN_TIME, False),
        ("The Agreement ended on February 28, 2025.", TOO_LATE, True),
        ("The Agreement renewed on March 1, 2025.", IN_TIME, True),
        ("The Agreement renewed on March 1, 2025.", TOO_LATE, False),
    ],
)
def test_a_notice_on_file_counts_only_if_it_was_in_time(body, notice, stopped):
    assert bool(outcome(check_standing, dispute(body, notice)).marked) is stopped


def test_a_fixed_term_does_not_renew():
    case = dispute("The Agreement remains in force.", contract=FIXED_TERM)
    assert "ended on February 28, 2025" in outcome(check_standing, case).finding.summary


@pytest.mark.parametrize(
    ("today", "marked"), [("November 2, 2026", []), ("January 4, 2027", ["February 28, 2027"])]
)
def test_notice_of_non_renewal_must_beat_the_deadline(today, marked):
    body = "This is our notice of non-renewal, so your last visit will be on February 28, 2027."
    assert outcome(check_standing, dispute(body, today=today)).marked == marked


def test_a_buried_renewal_leads_with_its_clause_and_prices_the_exit():
    finding = outcome(check_standing, dispute("The Agreement has expired.")).finding
    assert "renews automatically" in finding.evidence[0].quote
    assert "40% × $2,400.00 × 8 = $7,680.00" in finding.working
    assert finding.assumes


def test_the_exit_fee_follows_the_amended_charge():
    case = dispute("We hereby terminate the Agreement effective August 31, 2026.", AMENDMENT)
    assert "40% × $2,650.00 × 6 = $6,360.00" in outcome(check_early_exit, case).finding.working


@pytest.mark.parametrize(
    "body",
    [
        "We hereby terminate the Agreement effective February 28, 2027.",
        "We terminate the Agreement effective August 31, 2026 and will pay the early termination"
        " fee.",
        "Your breach is uncured, so we terminate under Section 4.1 effective August 31, 2026.",
        "We may terminate the Agreement on August 31, 2026.",
        "We will cancel the check on June 18, 2026.",
        "We will leave the gate open on June 22, 2026.",
        "We are moving to a new accounting system on July 1, 2026.",
    ],
)
def test_leaves_an_exit_that_is_provided_for(body):
    assert outcome(check_early_exit, dispute(body)).marked == []


@pytest.mark.parametrize(
    ("check", "body"),
    [
        (check_early_exit, "We are switching to another gardener on July 31, 2026."),
        (check_early_exit, "Please cancel our contract from July 31, 2026."),
        (check_early_exit, "We will exit early, on July 31, 2026."),
        (check_freedom_to_leave, "We may walk away at any time without penalty."),
    ],
)
def test_prices_an_exit_in_plain_words(check, body):
    assert "leaving early costs" in outcome(check, dispute(body)).finding.summary


def test_marks_an_early_exit_that_no_clause_allows():
    body = "We hereby terminate the Agreement effective August 31, 2024."
    case = dispute(body, contract=FIXED_TERM, today="May 6, 2024")
    assert "runs until February 28, 2025" in outcome(check_early_exit, case).finding.summary


def test_the_timeline_runs_through_renewals_to_the_letter():
    events = timeline_events(dispute("We write about the hedge.", TOO_LATE))
    assert [(event.kind, event.on) for event in events] == [
        (Milestone.START, date(2023, 3, 1)),
        (Milestone.NOTICE_DEADLINE, date(2024, 11, 30)),
        (Milestone.NOTICE_SENT, date(2025, 1, 20)),
        (Milestone.RENEWAL, date(2025, 3, 1)),
        (Milestone.LETTER, date(2026, 6, 15)),
        (Milestone.NOTICE_DEADLINE, date(2026, 11, 30)),
        (Milestone.END, date(2027, 2, 28)),
    ]


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("The Agreement will renew automatically.", ["will renew"]),
        ("The Agreement will renew only if we both agree.", []),
    ],
)
def test_an_option_to_renew_is_not_a_renewal(body, marked):
    contract = FIXED_TERM.replace(
        "3. Charges",
        "2.2 The parties may renew this Agreement for one year by mutual agreement.\n3. Charges",
    )
    case = dispute(body, contract=contract, today="May 6, 2024")
    assert outcome(check_standing, case).marked == marked


def test_the_letters_own_word_for_a_notice_is_neither_faulted_nor_vouched_for():
    body = "Our notice of non-renewal was sent on October 1, 2024. The Agreement has expired."
    result = outcome(check_standing, dispute(body))
    assert (result.marked, result.supported) == ([], [])


def test_finds_an_exit_fee_that_is_addressed_to_the_customer():
    contract = FIXED_TERM + "\n6.5 If you leave before the term is out, you must pay $900.00."
    body = "We hereby terminate the Agreement effective August 31, 2024."
    case = dispute(body, contract=contract, today="May 6, 2024")
    assert "costs $900.00" in outcome(check_early_exit, case).finding.summary


def with_term(clause):
    before, _, rest = CONTRACT.partition("2.1 ")
    return f"{before}2.1 {clause}\n3. Charges{rest.partition('3. Charges')[2]}"


FIXED = with_term(
    "The term is four years from and including March 1, 2023 to and including February 28, 2027."
)
OPEN = with_term("This Agreement remains in force in perpetuity until terminated by notice.")


@pytest.mark.parametrize(
    ("contract", "body", "stopped"),
    [
        (CONTRACT, "The first term of our Agreement ended on February 28, 2025.", False),
        (CONTRACT, "This is our notice of claim. The current term ends February 28, 2027.", False),
        (CONTRACT, "This is our notice of claim. The current term ends February 28, 2028.", True),
        (FIXED, "The term ends on February 28, 2027.", False),
        (FIXED, "The Agreement will in any case renew automatically next March.", True),
        (OPEN, "The Agreement expired on February 28, 2025.", True),
        (OPEN, "The Agreement remains in force.", False),
    ],
)
def test_each_kind_of_term_ends_in_its_own_way(contract, body, stopped):
    assert bool(outcome(check_standing, dispute(body, contract=contract)).marked) == stopped


@pytest.mark.parametrize(
    ("contract", "body"),
    [
        (CONTRACT, "Our Agreement finished its first two years in February 2025."),
        (
            CONTRACT,
            "We give notice under the Agreement dated February 10, 2023 that we will not renew."
            " It rolled over last year.",
        ),
        (
            with_term(
                "This Agreement runs from March 1, 2023 to February 28, 2025 and then continues"
                " until either party ends it by notice."
            ),
            "The Agreement ended on April 30, 2026.",
        ),
    ],
)
def test_leaves_a_true_account_of_the_contracts_life(contract, body):
    assert outcome(check_standing, dispute(body, contract=contract)).marked == []


def test_a_contract_may_continue_for_successive_years_without_the_word_renew():
    contract = with_term(
        "The term runs from March 1, 2023 through February 29, 2024. The Agreement then continues"
        " for successive contract years unless either party gives notice."
    )
    case = dispute("The Agreement lapsed on February 29, 2024.", contract=contract)
    assert "until February 28, 2027" in outcome(check_standing, case).finding.summary


@pytest.mark.parametrize("words", ["We're terminating", "We are using our right to terminate"])
def test_an_exit_in_everyday_words_still_carries_its_fee(words):
    case = dispute(f"{words} the Agreement, effective August 31, 2026.")
    assert "$5,760.00" in outcome(check_early_exit, case).finding.summary


@pytest.mark.parametrize(
    "body",
    [
        "Any suggestion that the contract ran out in February 2025 is misconceived.",
        "The Agreement was terminated on May 20, 2026 by our notice.",
    ],
)
def test_an_end_that_is_denied_or_put_down_to_a_notice_is_not_tested_by_the_term(body):
    assert outcome(check_standing, dispute(body)).marked == []


@pytest.mark.parametrize(
    ("clause", "body", "stopped"),
    [
        ("It does not renew by itself.", "Our agreement renewed itself last year.", True),
        ("It does not renew by itself.", "The agreement was automatically extended.", True),
        ("Failing word from either side it rolls over for a Season.", "It has renewed.", False),
        ("It renews automatically for a further Season.", "The Agreement has renewed.", False),
    ],
)
def test_a_renewal_that_was_not_understood_is_no_lapse(clause, body, stopped):
    contract = with_term(f"This Agreement runs from March 1, 2023 to February 28, 2025. {clause}")
    assert bool(outcome(check_standing, dispute(body, contract=contract)).marked) == stopped


def test_advice_to_let_the_contract_run_out_does_not_say_that_it_has():
    assert outcome(check_standing, dispute("Let the contract run out.")).marked == []


@pytest.mark.parametrize(
    "body",
    [
        "I once wrote “we are month to month now” of the Agreement.",
        "He seems to believe that the Agreement is month to month.",
    ],
)
def test_a_mistake_that_is_quoted_or_reported_is_not_the_letters(body):
    assert outcome(check_standing, dispute(body)).marked == []


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("The Agreement will renew unless we give notice, that is, by November 30, 2026.", []),
        ("The Agreement renews on March 1, 2027 and runs through February 28, 2029.", []),
        ("The Agreement renews on March 1, 2027 and runs through May 31, 2030.", ["May 31, 2030"]),
    ],
)
def test_the_dates_of_a_coming_renewal(body, marked):
    assert set(outcome(check_standing, dispute(body)).marked) == set(marked)


def test_a_term_may_be_told_in_the_past_tense():
    contract = CONTRACT.replace("begins on", "began on").replace("continues for", "continued for")
    case = dispute("The Agreement expired on February 28, 2025.", contract=contract)
    assert outcome(check_standing, case).marked


def test_leaving_under_the_clause_that_charges_for_it_is_not_free():
    body = "We can terminate under Section 4.2 at no cost."
    assert outcome(check_freedom_to_leave, dispute(body)).marked
