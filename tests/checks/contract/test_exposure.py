import pytest

from reviewapp.checks.contract.forum import check_forum, check_governing_law
from reviewapp.checks.contract.limits import (
    check_excluded_losses,
    check_liability_cap,
    check_set_off,
)
from reviewapp.checks.contract.time_bars import check_time_bars
from tests.support.disputes import CONTRACT, dispute, email, invoice, outcome

COURTS = "Any suit must be brought in the courts of Marion County."
ARBITRATES = CONTRACT.replace(COURTS, "Any dispute shall be finally settled by arbitration.")
MEDIATES = CONTRACT.replace(COURTS, "The parties shall try mediation before either files suit.")


@pytest.mark.parametrize(
    ("check", "body", "stopped"),
    [
        (check_excluded_losses, "We also claim $9,000.00 in lost profits.", True),
        (check_excluded_losses, "You must compensate us for the bookings we lost.", True),
        (check_excluded_losses, "We do not claim our lost profits.", False),
        (check_excluded_losses, "If we must sue, we will seek our lost profits.", True),
        (check_excluded_losses, "We have suffered lost profits.", False),
        (check_excluded_losses, "We claim the cost of new turf.", False),
        (check_liability_cap, "The flood did great damage. Please pay $31,000.00.", True),
        (check_liability_cap, "The flood did great damage. Please pay $24,000.00.", False),
        (check_liability_cap, "Please refund $31,000.00 that was overcharged.", False),
        (check_set_off, "We will deduct $600.00 from your next invoice.", True),
        (check_set_off, "We are taking the $600.00 off the July payment.", True),
        (check_set_off, "We have deducted the credit note from your invoice.", False),
        (check_set_off, "We will not deduct anything from your next invoice.", False),
        (check_set_off, "Please deduct $600.00 from your next invoice.", False),
        (check_governing_law, "The Agreement is governed by Idaho law.", True),
        (check_governing_law, "The laws of the State of Oregon govern the Agreement.", False),
        (check_forum, "We will file suit in Clatsop County.", True),
        (check_forum, "We stand ready to sue in Clatsop County.", True),
        (check_forum, "We are not prepared to sue in Clatsop County.", False),
        (check_forum, "We will file suit in Marion County, Oregon.", False),
    ],
)
def test_stops_a_step_that_the_contract_bars(check, body, stopped):
    assert bool(outcome(check, dispute(body)).marked) is stopped


def test_an_exclusion_that_protects_only_the_writer_bars_nothing():
    contract = CONTRACT.replace("Neither party is liable", "Customer is not liable")
    case = dispute("We also claim $9,000.00 in lost profits.", contract=contract)
    assert outcome(check_excluded_losses, case).marked == []


@pytest.mark.parametrize(
    ("contract", "body", "stopped"),
    [
        (ARBITRATES, "If you do not pay, we will sue.", True),
        (ARBITRATES, "We will put the whole affair before a judge.", True),
        (ARBITRATES, "If you do not pay, we will begin arbitration.", False),
        (ARBITRATES, "We may go to court for an injunction.", False),
        (CONTRACT + "6.5 Either party may submit a dispute to arbitration.", "We will sue.", True),
        (MEDIATES, "If you do not pay, we will file suit.", True),
        (MEDIATES, "We ask for mediation, and will file suit if it fails.", False),
    ],
)
def test_court_is_closed_by_arbitration_and_put_off_by_mediation(contract, body, stopped):
    assert bool(outcome(check_forum, dispute(body, contract=contract)).marked) is stopped


INVOICES = (
    invoice("FL-2201", "January 5, 2026", "February 4, 2026"),
    invoice("FL-2388", "May 5, 2026", "June 4, 2026"),
)


@pytest.mark.parametrize(
    ("body", "sources", "marked"),
    [
        ("You overcharged $500.00 on each of FL-2201 and FL-2388.", [], ["FL-2201"]),
        ("You overcharged $500.00 on FL-2388. We do not claim the $500.00 on FL-2201.", [], []),
        (
            "You overcharged $500.00 on FL-2201.",
            [email("February 9, 2026", "We note your claim.")],
            [],
        ),
    ],
)
def test_marks_an_invoice_that_is_disputed_too_late(body, sources, marked):
    assert outcome(check_time_bars, dispute(body, *INVOICES, *sources)).marked == marked


@pytest.mark.parametrize(
    "body",
    [
        "We ask for the credit and claim nothing for lost profits.",
        "Our client would release its claim, including the $6,000.00 in lost profits.",
    ],
)
def test_a_loss_that_is_given_up_is_not_claimed(body):
    assert outcome(check_excluded_losses, dispute(body)).marked == []


def test_a_time_bar_that_the_writer_relies_on_is_not_held_against_the_writer():
    contract = CONTRACT + "6.5 A defect claim must be made within 14 days after delivery.\n"
    body = "We delivered the shrubs on March 2. Under Section 6.5 you had 14 days to complain."
    assert outcome(check_time_bars, dispute(body, contract=contract)).marked == []


@pytest.mark.parametrize(
    ("body", "stopped"),
    [("We will commence arbitration.", True), ("We would agree to arbitration.", False)],
)
def test_arbitration_needs_an_agreement_to_it(body, stopped):
    assert bool(outcome(check_forum, dispute(body)).marked) is stopped


@pytest.mark.parametrize(
    ("body", "stopped"),
    [("Please reimburse $780.00 in crane hire.", True), ("Crane hire was needed.", False)],
)
def test_a_loss_that_is_excluded_in_the_contracts_own_words(body, stopped):
    contract = CONTRACT.replace("liable for lost", "liable for crane hire, lost")
    assert bool(outcome(check_excluded_losses, dispute(body, contract=contract)).marked) is stopped


def test_a_question_about_a_loss_is_no_claim_for_it():
    body = "You asked whether we may claim $9,000.00 in lost profits."
    assert outcome(check_excluded_losses, dispute(body)).marked == []


@pytest.mark.parametrize(("party", "stopped"), [("Customer", True), ("Contractor", False)])
def test_a_time_bar_binds_only_the_party_that_it_names(party, stopped):
    bar = f"6.5 {party} must notify damage to plants within 7 days after delivery.\n"
    body = "Under Section 6.5, the plants delivered on May 4, 2026 had damage."
    assert bool(outcome(check_time_bars, dispute(body, contract=CONTRACT + bar)).marked) is stopped
