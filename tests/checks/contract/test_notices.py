import pytest

from reviewapp.checks.contract.addressing import check_address
from reviewapp.checks.contract.notice_periods import check_notice_periods
from reviewapp.checks.contract.service import check_route
from tests.support.disputes import AMENDMENT, CONTRACT, dispute, email, outcome

NOTICE = "This letter is notice of breach under Section 4.1. "


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        (NOTICE + "You must cure within ten days.", ["ten days"]),
        (NOTICE + "Put it right by June 30, 2026.", ["June 30, 2026"]),
        ("Unless you replace the hedge by June 22, we will terminate the Agreement.", ["June 22"]),
        ("You are in breach, and we terminate the Agreement immediately.", ["immediately"]),
        ("We will suspend the services on June 25, 2026.", ["June 25, 2026"]),
        (NOTICE + "You must cure within twenty days.", []),
        (NOTICE + "If it is uncured by July 8, 2026, we will terminate immediately.", []),
        (NOTICE + "Please confirm receipt by June 19, 2026.", []),
        (NOTICE + "Correct the bill by June 19. Cure the breach by July 8.", []),
        ("You are in breach. Fix it within a week, or we will terminate.", ["a week"]),
        ("Please correct your records by June 22. We reserve our rights under Section 4.1.", []),
        (NOTICE + "Please confirm receipt by June 19. You have until July 6, 2026 to cure.", []),
        ("They are in breach. If we walked away on June 30, 2026, a fee would follow.", []),
        (
            "Please pay by June 22. This is notice under Section 4.3, and if we are unpaid after "
            "that date our vans stay home.",
            ["June 22"],
        ),
        (
            "Pay by June 22. If we are unpaid after that date, we will act under Section 4.1.",
            ["June 22"],
        ),
        ("The bank gave notice on May 1 that its Agreement will end on June 20, 2026.", []),
        ("We will not terminate the Agreement on June 22, 2026.", []),
        ("Please reply by June 22. We reserve the right to terminate.", []),
        (
            "Our notice of breach of May 1 went unanswered, so we terminate with immediate effect.",
            [],
        ),
    ],
)
def test_marks_time_that_is_too_short(body, marked):
    assert outcome(check_notice_periods, dispute(body)).marked == marked


@pytest.mark.parametrize(
    ("route", "marked"), [("By hand", []), ("By certified mail", ["July 6, 2026"])]
)
def test_counts_from_deemed_receipt(route, marked):
    case = dispute(NOTICE + "You have until July 6, 2026 to cure.", route=route)
    assert outcome(check_notice_periods, case).marked == marked


def test_business_days_leave_out_public_holidays():
    case = dispute("We will suspend the services on June 29, 2026.")
    assert outcome(check_notice_periods, case).finding.edit.replacement == "June 30, 2026"


def test_uses_the_cure_period_as_amended():
    case = dispute(NOTICE + "You have until July 10, 2026 to cure.", AMENDMENT)
    finding = outcome(check_notice_periods, case).finding
    assert "June 15, 2026 + 40 days = July 25, 2026" in finding.working
    assert finding.evidence[0].file == "source-2.txt"


def test_a_cited_notice_period_holds_whatever_the_step_is_called():
    contract = CONTRACT + "6.5 Customer may replace the foreman on fifteen (15) days' notice.\n"
    body = "This is our notice under Section 6.5 that the foreman must be gone on June 20, 2026."
    assert outcome(check_notice_periods, dispute(body, contract=contract)).marked == [
        "June 20, 2026"
    ]


@pytest.mark.parametrize(
    ("route", "body", "marked"),
    [
        ("By e-mail", NOTICE, ["e-mail"]),
        ("Via first-class mail", NOTICE, ["first-class mail"]),
        ("By e-mail and certified mail", NOTICE, []),
        ("By courier", NOTICE, []),
        ("By e-mail", "Thank you for the new roses. This is not a notice of breach.", []),
    ],
)
def test_marks_a_notice_that_goes_by_the_wrong_route(route, body, marked):
    assert outcome(check_route, dispute(body, route=route)).marked == marked


MOVED = email("March 3, 2026", "Please send all notices to 77 Larch Avenue, Salem, Oregon 97302.")


@pytest.mark.parametrize(
    ("address", "sources", "marked"),
    [
        ("12 Quince Rd., Salem, OR 97301", [], []),
        ("9 Depot Street, Salem, Oregon 97301", [], ["9 Depot Street"]),
        ("12 Quince Road, Salem, Oregon 97301", [MOVED], ["12 Quince Road"]),
        ("77 Larch Avenue, Salem, Oregon 97302", [MOVED], []),
    ],
)
def test_marks_a_notice_that_goes_to_the_wrong_address(address, sources, marked):
    assert outcome(check_address, dispute(NOTICE, *sources, address=address)).marked == marked


def test_a_route_for_bank_details_is_not_one_for_other_notices():
    contract = CONTRACT.replace(
        "A notice sent by e-mail is not effective.",
        "Notice of a change of bank details may be given by e-mail.",
    )
    case = dispute(NOTICE, contract=contract, route="By e-mail")
    assert outcome(check_route, case).marked == ["e-mail"]


@pytest.mark.parametrize(("days", "marked"), [(7, []), (5, ["5 days"])])
def test_each_listed_default_has_its_own_time_to_cure(days, marked):
    contract = CONTRACT.replace(
        "commits a material breach and fails to cure it within",
        "is in any default other than a trivial one and (a) a payment is not made within seven (7)"
        " days after notice that it is unpaid, or (b) the work is not corrected within",
    )
    body = f"{NOTICE}The refund is overdue. You must cure within {days} days."
    assert outcome(check_notice_periods, dispute(body, contract=contract)).marked == marked


@pytest.mark.parametrize(
    "clause",
    [
        "After a default, Customer may give notice allowing at least 25 days after service to"
        " remedy it, and may then terminate.",
        "Either party may terminate if a breach remains uncured 25 days in the case of a failure"
        " to mow, after notice of it.",
        "Either party may terminate for breach, subject to 25 days prior written notice and the"
        " opportunity to cure during such period.",
    ],
)
@pytest.mark.parametrize(("day", "marked"), [("July 3", ["July 3"]), ("July 10", [])])
def test_time_to_cure_however_the_clause_words_it(clause, day, marked):
    contract = CONTRACT.replace(CONTRACT.partition("4.1 ")[2].partition("\n")[0], clause)
    body = f"{NOTICE}Cure it no later than 4:30 p.m. on {day}. If you do not, we may terminate."
    assert outcome(check_notice_periods, dispute(body, contract=contract)).marked == marked


def test_a_letter_that_is_the_notice_sets_its_period_running():
    body = (
        "You wrote on May 4 about the unpaid bill. We're going to suspend the services on"
        " June 19, 2026, and this letter is our notice."
    )
    assert outcome(check_notice_periods, dispute(body)).marked == ["June 19, 2026"]


def test_a_route_for_routine_messages_is_not_one_for_a_notice_of_breach():
    contract = CONTRACT.replace("A mailed", "Routine notices may be sent by fax. A mailed")
    case = dispute(NOTICE, contract=contract, route="By fax")
    assert outcome(check_route, case).marked == ["fax"]


def test_the_day_of_receipt_is_no_deadline():
    body = (
        NOTICE + "You must remedy it, and this letter counts as received on Thursday June 18, 2026."
        " Your time ends on July 8, 2026."
    )
    case = dispute(body, route="By certified mail")
    assert outcome(check_notice_periods, case).marked == []


def test_time_that_is_given_just_before_an_if_not():
    body = "You have two weeks to mow every lawn. If you do not, we will terminate the Agreement."
    assert outcome(check_notice_periods, dispute(body)).marked == ["two weeks"]


@pytest.mark.parametrize(
    ("allowed", "route", "marked"),
    [
        ("delivered by (i) hand or (ii) by certified mail", "By hand", []),
        ("given by delivering them or by certified mail", "By hand", []),
        ("sent by certified mail", "By hand", ["By hand"]),
        ("sent by certified mail", "Submitted through your portal", ["portal"]),
    ],
)
def test_a_clause_may_allow_delivery_without_naming_the_hand(allowed, route, marked):
    contract = CONTRACT.replace("delivered by hand or sent by certified mail", allowed)
    assert outcome(check_route, dispute(NOTICE, contract=contract, route=route)).marked == marked


def test_an_amendment_may_replace_the_address_for_notices():
    change = AMENDMENT + "4. Fernhill's address in Section 6.1 is replaced by 9 Mill Lane, Salem.\n"
    moved = dispute(NOTICE, change, address="9 Mill Lane, Salem, Oregon 97302")
    assert outcome(check_address, moved).marked == []
    assert outcome(check_address, dispute(NOTICE, change)).marked == ["12 Quince Road"]


def test_time_that_is_granted_after_a_declared_notice():
    body = NOTICE + "I can give you a fortnight to get the lawns in order."
    assert outcome(check_notice_periods, dispute(body)).marked == ["a fortnight"]


def test_a_route_for_news_of_a_disaster_is_not_one_for_other_notices():
    rule = CONTRACT[CONTRACT.index("6.1") : CONTRACT.index("6.2")]
    other = "6.1 A party hit by force majeure shall send notice by fax.\n"
    assert (
        outcome(check_route, dispute(NOTICE, contract=CONTRACT.replace(rule, other))).marked == []
    )


@pytest.mark.parametrize(
    "clause",
    [
        "Either party may terminate after twenty (20) days written notice of a breach, if it is "
        "not cured within such twenty (20) day period.",
        "Customer may serve a notice requiring payment within 20 days after service, and may "
        "terminate if payment is not made in that time.",
    ],
)
def test_time_to_cure_that_is_worded_as_a_notice(clause):
    contract = CONTRACT.replace(
        CONTRACT[CONTRACT.index("4.1") : CONTRACT.index("4.2")], f"4.1 {clause}\n"
    )
    body = "Pay by June 25, 2026. If you do not pay in that time we may terminate the Agreement."
    case = dispute(NOTICE + body, contract=contract)
    assert outcome(check_notice_periods, case).marked == ["June 25, 2026"]


def test_leave_to_send_other_papers_by_e_mail_is_no_rule_for_notices():
    rule = CONTRACT[CONTRACT.index("6.1") : CONTRACT.index("6.2")]
    other = "6.1 Notices of nonpayment go by hand. Other correspondence may be e-mailed.\n"
    case = dispute(NOTICE, contract=CONTRACT.replace(rule, other))
    assert outcome(check_route, case).marked == []


def test_the_other_sides_message_sets_no_period_running():
    body = (
        "You wrote on May 2. This letter, delivered today, is notice of breach under Section 4.1. "
        "If it is uncured on June 25, 2026, we will terminate the Agreement on June 26, 2026."
    )
    assert outcome(check_notice_periods, dispute(body)).marked == ["June 26, 2026"]


def test_a_contract_that_runs_until_it_is_ended_on_notice():
    term = CONTRACT[CONTRACT.index("2.1") : CONTRACT.index("3. Charges")]
    runs = "2.1 This Agreement continues until ended by either party on three months' notice.\n"
    body = "We hereby terminate the Agreement with effect from July 15, 2026."
    case = dispute(body, contract=CONTRACT.replace(term, runs))
    assert outcome(check_notice_periods, case).marked == ["July 15, 2026"]
