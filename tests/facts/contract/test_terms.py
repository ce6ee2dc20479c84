import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewapp.documents.reading import plain_document
from reviewapp.facts.contract import Agreement, TermName, contract_in
from reviewapp.facts.sources import Correction, Kind, Source

FOUND = [
    ("start", "This Agreement takes effect on 4 May 2024.", "2024-05-04"),
    ("start", 'Signed as of May 4, 2024 (the "Effective Date").', "2024-05-04"),
    ("start", "The term begins on the date of first delivery.", None),
    ("term", "This Agreement shall remain in force for two (2) years.", "P2Y"),
    ("term", "The initial term shall expire on June 30, 2027.", "2027-06-30"),
    ("term", "The term of this Lease ends on the third anniversary of its date.", "P3Y"),
    ("renewal", "The Term renews automatically for successive six-month periods.", "P6M"),
    ("renewal", "Thereafter this Agreement shall continue from year to year.", "P1Y"),
    ("renewal", "Tenant has the option to extend the term for five years.", "P5Y"),
    (
        "renewal",
        "This Agreement runs for 3 years and, unless either party gives 90 days' notice, will "
        "then automatically renew for further terms of 12 months.",
        "P12M",
    ),
    (
        "renewal_notice",
        "This Agreement renews each year unless notice is given at least 45 days before it ends.",
        "P45D",
    ),
    (
        "renewal_notice",
        "The term will automatically renew for one year. Either party may cancel by giving "
        "three months' notice.",
        "P3M",
    ),
    (
        "renewal_notice",
        "This Agreement renews annually unless a party gives notice on or before March 15.",
        "--03-15",
    ),
    (
        "termination_for_convenience",
        "Either party may terminate this Agreement upon thirty (30) days' written notice.",
        "P30D",
    ),
    (
        "termination_for_convenience",
        "This Agreement may be terminated:\n(a) by either party for breach; or\n"
        "(b) by the Client without cause on 10 days' notice.",
        "P10D",
    ),
    ("exit_fee", "The Client shall pay an early termination fee of $4,000.", "4000.00"),
    ("exit_fee", "If you cancel, you will pay 40% of the fees for the remaining term.", "40%"),
    ("exit_fee", "If you leave before the end of the term, you must pay a charge of £90.", "90.00"),
    ("liability_cap", "Our total liability shall not exceed £25,000.", "25000.00"),
    ("liability_cap", "Neither party is liable for consequential loss.", None),
    ("governing_law", "THIS AGREEMENT IS GOVERNED BY THE LAWS OF THE STATE OF UTAH.", "Utah"),
    ("governing_law", "Maine law governs, and venue lies in York County.", "Maine"),
    ("holdover", "If Tenant holds over after expiry, rent is 125% of the last rent.", "125%"),
]


@pytest.mark.parametrize(("name", "text", "shown"), FOUND)
def test_a_term_is_found_by_its_wording(source, name, text, shown):
    assert contract_in(source(text)).term(TermName(name)).shown == shown


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("term", "The confidentiality duties of this Agreement shall continue for five years."),
        ("renewal", "5. Automatic Renewal\nThe Supplier shall sweep the yard."),
        ("renewal", "This Agreement shall not be renewed automatically."),
        ("renewal", "The insurance policy shall be renewed automatically each year."),
        ("renewal", "The time for delivery shall be extended for 30 days under this Agreement."),
        (
            "renewal_notice",
            "The insurer shall give 30 days' notice of cancellation or non-renewal.",
        ),
        (
            "termination_for_convenience",
            "A party may terminate this Agreement on 30 days' notice if the other is in breach.",
        ),
        ("termination_for_convenience", "Neither party may terminate for convenience."),
        ("term", "Payment term: 30 days"),
        ("term", "Renewal term: 12 months"),
        ("renewal", "The price list shall be automatically renewed each year."),
        ("exit_fee", "On termination the Client shall pay all fees accrued to that date."),
        ("exit_fee", "The Client may cancel at any time without a cancellation fee."),
        ("liability_cap", "The Supplier shall carry liability insurance of not less than $1,000."),
        ("governing_law", "The Supplier shall comply with the laws of the State of Utah."),
    ],
)
def test_a_near_miss_is_not_a_term(source, name, text):
    assert contract_in(source(text)).terms[TermName(name)] == ()


def test_a_sentence_is_whole_across_a_page_number(source):
    text = "This Agreement will automatically renew for successive periods of\n- 4 -\ntwo years."
    renewal = contract_in(source(text)).term(TermName.RENEWAL)
    assert (renewal.shown, renewal.evidence.quote) == ("P2Y", text)


@pytest.mark.parametrize(
    ("typed", "shown"), [("18 months", ["P18M"]), ("P3Y", ["P3Y"]), ("", [])], ids=repr
)
def test_a_correction_replaces_what_was_read(source, typed, shown):
    corrected = source(FOUND[3][1], corrections=[Correction("terms.term", typed, "ana")])
    terms = contract_in(corrected).terms[TermName.TERM]
    assert [(term.shown, term.corrected_by) for term in terms] == [(s, "ana") for s in shown]


def test_a_correction_can_supply_a_term_that_has_no_passage(source):
    corrected = source("Hello.", corrections=[Correction("terms.start", "2024-05-04", "ana")])
    start = contract_in(corrected).term(TermName.START)
    assert (start.shown, start.evidence) == ("2024-05-04", None)


PIECES = [text for _, text, _ in FOUND] + [
    "\n", "\t", ": ", "1. ", "(a) ", "(i) ", "2.1 ", "ARTICLE IV ", "\nSCHEDULE 1\n", "0. ",
    "x" * 1600,    "The term is 9999 months from May 1, 2099. ",
    "It renews automatically for 0 days. ",
]  # fmt: skip


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_passages_that_can_be_quoted(text):
    contract = contract_in(Source(plain_document(text, "c.txt"), Kind.CONTRACT))
    passages = [term.quote for terms in contract.terms.values() for term in terms]
    assert all(0 < len(quote) <= 1500 and quote in text for quote in passages)
    assert all(evidence.quote in text for evidence in Agreement(contract).timeline.evidence)
