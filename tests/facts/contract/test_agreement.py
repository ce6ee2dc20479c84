from datetime import date

import pytest

from reviewapp.facts.contract import TermName

CONTRACT = """CLEANING AGREEMENT
Made on March 1, 2020 between Alder Tools, Inc. ("Client") and Birch Homes LLC ("Provider").
1. Term. The term of this Agreement begins on March 1, 2020 and continues for one year.
2. Renewal. This Agreement renews automatically for successive terms of two years unless either \
party gives notice at least 30 days before the term ends.
3. Price. The price is $900 a month.
4. Law. Utah law governs this Agreement."""


def amendment(*items):
    numbered = (f"{number}. {item}" for number, item in enumerate(items, start=1))
    return "\n".join(
        [
            "AMENDMENT NO. 1",
            "This Amendment to the Cleaning Agreement dated March 1, 2020 is made on June 5, 2020 "
            "and takes effect on July 1, 2020.",
            *numbered,
            "All other terms remain in full force.",
        ]
    )


@pytest.mark.parametrize(
    ("item", "notice"),
    [
        pytest.param('In Section 2, "30 days" is replaced by "90 days".', "P90D", id="words"),
        pytest.param(
            "The notice period in Section 2 is increased from 30 days to 45 days.", "P45D", id="to"
        ),
        pytest.param(
            "Section 2 is amended to read as follows:\nThis Agreement renews automatically each "
            "year unless a party gives notice at least 60 days before the term ends.",
            "P60D",
            id="restated",
        ),
        pytest.param("Section 2 is deleted.", None, id="deleted"),
        pytest.param("The price in Section 3 is increased to $950.", "P30D", id="other-clause"),
    ],
)
def test_an_amendment_changes_a_term_from_its_effective_date(agreement, item, notice):
    deal = agreement(CONTRACT, amendments=[amendment(item)])
    before, after = (deal.term(TermName.RENEWAL_NOTICE, date(2020, *d)) for d in [(6, 30), (7, 1)])
    assert (before.shown, after and after.shown) == ("P30D", notice)


def test_a_change_names_its_clause_and_its_new_wording(agreement):
    deal = agreement(CONTRACT, amendments=[amendment("The price in Section 3 is reduced to $850.")])
    (change,) = deal.changes_to(deal.contract.outline.find("3"))
    assert (change.new, change.effective) == ("$850", date(2020, 7, 1))
    assert deal.amendments[0].made_on == date(2020, 6, 5)
    assert deal.changes_to(deal.contract.outline.find("2")) == ()


def test_an_amendments_own_choice_of_law_changes_nothing(agreement):
    deal = agreement(CONTRACT, amendments=[amendment("Maine law governs this Amendment.")])
    assert deal.term(TermName.GOVERNING_LAW).shown == "Utah"


@pytest.mark.parametrize(
    "item",
    ["The term is hereby extended until August 31, 2021.", "The term is extended by 6 months."],
)
def test_an_agreed_extension_moves_the_end_and_the_renewals(agreement, item):
    timeline = agreement(CONTRACT, amendments=[amendment(item)]).timeline
    assert timeline.first_end == date(2021, 8, 31)
    assert timeline.stint_on(date(2021, 9, 1)).last_day == date(2023, 8, 31)


def test_one_file_may_hold_several_amendments(agreement):
    text = "CHANGE ORDER 1\nDate: May 1, 2020\nA mat.\nCHANGE ORDER 2\nDate: June 1, 2020\nA bin."
    found = agreement(CONTRACT, amendments=[text]).amendments
    assert [(a.title, a.effective.month) for a in found] == [
        ("CHANGE ORDER 1", 5),
        ("CHANGE ORDER 2", 6),
    ]


def test_a_novation_puts_one_party_in_place_of_another(agreement):
    deed = (
        'Dated May 1, 2020 between Alder Tools, Inc. ("Client") and Cedar Works Ltd ("Buyer").\n'
        "From June 1, 2020 the Buyer shall perform the Cleaning Agreement in place of the Client."
    )
    swap = agreement(CONTRACT, amendments=[deed]).amendments[0].substitution
    assert (swap.outgoing.name, swap.incoming.name, swap.effective) == (
        "Alder Tools, Inc.",
        "Cedar Works Ltd",
        date(2020, 6, 1),
    )


def test_the_contract_that_the_letter_names_comes_first(agreement):
    lease = CONTRACT.replace("CLEANING AGREEMENT", "STORAGE LEASE") + " It is the longer one."
    deal = agreement(lease, CONTRACT, letter="You are in breach of the Cleaning Agreement.")
    assert deal.contract.title == "CLEANING AGREEMENT"
