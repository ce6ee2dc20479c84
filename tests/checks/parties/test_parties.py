import pytest

from reviewapp.checks.parties import CHECKS
from tests.support.letters import (
    BUYER,
    case_of,
    contract,
    invoice,
    letter,
    mail,
    serious,
    supported,
)

BANK = "Pay to Tidewater Bank, routing number 123456780, account number 55019284."
SOURCES = {
    "terms": contract("The Customer shall pay within 30 days."),
    "sign": invoice("OS-210", ("Shop sign", "3,480.00"), note=BANK),
    "message": mail("Our neighbours, Holt Garage LLC, liked the sign."),
}


def marked(text, **more):
    return [each[1:] for each in serious(CHECKS, case_of(text, **SOURCES, **more))]


@pytest.mark.parametrize(
    "name",
    ["Fernhill Dairy LLC", "Fernhil Dairy, Inc.", "Fernhill Holdings, Inc.", "Holt Garage LLC"],
)
def test_a_letter_to_the_wrong_entity_is_stopped(name):
    assert marked(letter("Please pay invoice OS-210.", to=name)) == [("blocker", name)]


@pytest.mark.parametrize("name", [BUYER, "FERNHILL DAIRY INC", "Fernhill Dairy Incorporated"])
def test_a_name_may_be_spelt_in_other_ways(name):
    assert marked(letter("Please pay invoice OS-210.", to=name)) == []


@pytest.mark.parametrize(
    ("body", "found"),
    [
        ("We have asked Marsh Recoveries LLC to collect.", []),
        ("We have copied your parent, Fernhill Holdings, Inc., on this letter.", []),
        ("We represent Oxbow Roofing LLC in this.", [("major", "Oxbow Roofing LLC")]),
        ("The ladder was lent by Oxbow Roofing LLC in March.", []),
        ("All work was done by Oxbow Signs Inc. in March.", [("major", "Oxbow Signs Inc.")]),
    ],
)
def test_other_names_in_the_body(body, found):
    assert marked(letter(body)) == found


def test_an_invoice_to_a_sister_company_among_the_debtors():
    other = invoice("OS-215", ("Sign", "910.00"), to="Fernhill Farms LLC")
    text = letter("Please pay invoices OS-210 and OS-215.")
    assert marked(text, other=other) == [("blocker", "OS-215")]


def test_a_street_number_that_the_sources_give_otherwise():
    text = letter("Please pay.").replace("52 Creamery", "25 Creamery")
    assert marked(text) == [("major", "25 Creamery Lane")]


def test_bank_details_are_compared_one_by_one():
    case = case_of(letter(BANK.replace("55019284", "55012984")), **SOURCES)
    assert serious(CHECKS, case) == [("party", "blocker", "55012984")]
    assert "123456780" in supported(CHECKS, case)


def test_a_customers_account_number_is_no_bank_detail():
    assert marked(letter("This concerns your account number 77120456.")) == []


def test_a_law_firm_may_ask_for_payment_to_its_own_account():
    assert marked(letter("Pay to our client account at Moor Bank, account number 31877402.")) == []


def test_a_letter_may_go_to_an_agent_if_it_names_the_debtor():
    assert marked(letter("Fernhill must pay invoice OS-210.", to="Holt Garage LLC")) == []


def test_a_letter_may_go_to_a_successor():
    notice = mail("The business has been acquired by Holt Garage LLC.")
    assert marked(letter("Please pay invoice OS-210.", to="Holt Garage LLC"), notice=notice) == []


def test_a_party_released_by_novation_is_not_the_debtor():
    deed = (
        "NOVATION AGREEMENT\nThe parties agree that from May 1, 2031 Moss Creamery LLC (the "
        f"Incoming Party) is bound by the Agreement in place of {BUYER} (the Outgoing Party)."
    )
    assert marked(letter("Please pay $90.00."), deed=deed) == [("blocker", BUYER)]


def test_a_third_party_may_share_a_first_word():
    assert marked(letter("We bank with Fernhill Savings Corp. nearby.")) == []


def test_an_affiliate_that_the_contract_names_is_still_no_party():
    terms = contract("Goods may be delivered to Fernhill Farm Cafe, LLC, an affiliate.")
    case = case_of(letter("Please pay.", to="Fernhill Farm Cafe, LLC"), terms=terms)
    assert serious(CHECKS, case) == [("party", "blocker", "Fernhill Farm Cafe, LLC")]


@pytest.mark.parametrize(
    ("body", "is_wrong"),
    [
        ("We demand that Fernhill Holdings, Inc. put this right.", True),
        ("Fernhill Holdings, Inc. (the “Customer”) is in breach.", True),
        ("Fernhill Holdings, Inc. has been told of this.", False),
    ],
)
def test_a_parent_is_not_told_to_perform_or_given_the_partys_role(body, is_wrong):
    parent = mail("We belong to Fernhill Holdings, Inc. as you know.")
    assert bool(marked(letter(body), parent=parent)) is is_wrong
