"""Rates, references, quotations, names and sentences."""

from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewapp.documents.model import Span
from reviewapp.facts import mentions
from reviewapp.facts.mentions import Mentions, Unit


@pytest.mark.parametrize(
    ("written", "percent", "per"),
    [
        ("8%", "8", None),
        ("19,5 %", "19.5", None),
        ("1½% a month", "1.5", Unit.MONTH),
        ("1-1/2% per month", "1.5", Unit.MONTH),
        ("one and one-half percent (1.5%) per month", "1.5", Unit.MONTH),
        ("one-half of one percent", "0.5", None),
        ("eighteen per cent per annum", "18", Unit.YEAR),
        ("two point five percent", "2.5", None),
    ],
)
def test_rates(written, percent, per):
    text = f"Interest runs at {written} from then."
    [rate] = mentions.rates_in(text)
    assert (rate.span.of(text), rate.percent, rate.per) == (written, Decimal(percent), per)
    assert rate.conflicting_percent is None


def test_a_rate_whose_words_and_figures_disagree_keeps_both():
    [rate] = mentions.rates_in("five percent (6%)")
    assert (rate.percent, rate.conflicting_percent) == (5, 6)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("under Section 4.2(b)(ii).", ["4.2(b)(ii)"]),
        ("Sections 4, 5.1 and 9(b) apply", ["4", "5.1", "9(b)"]),
        ("§7 and Article IV and paragraph C.2", ["7", "IV", "C.2"]),
        ("under clause 8, 30 days is the limit", ["8"]),
        ("this Section shall survive; the schedule is tight", []),
    ],
)
def test_clause_references(text, numbers):
    assert [found.number for found in mentions.clause_references_in(text)] == numbers


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Invoice No. 1041.", [("invoice", "1041")]),
        ("invoices A-17 and A-18", [("invoice", "A-17"), ("invoice", "A-18")]),
        ("credit memo #77, and ZX/2210", [("credit note", "77"), ("", "ZX/2210")]),
        ("we invoice 30 days ahead; invoice 03/04/2026; bill 1,200.00", []),
    ],
)
def test_document_references(text, found):
    assert [(each.label, each.number) for each in mentions.document_references_in(text)] == found


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('It says “pay in full” and "at once".', [("pay in full", False), ("at once", False)]),
        ("It says ‘the buyer’s risk’.", [("the buyer’s risk", False)]),
        ('Acme (the "Supplier") agrees', [("Supplier", True)]),
        ("the tenants' and owners' 12\" pipes", []),
    ],
)
def test_quotations(text, found):
    assert [(each.text, each.defines_term) for each in mentions.quotations_in(text)] == found


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "Dear Acme Tool & Die, Inc. and Birch (Leeds) Limited:",
            ["Acme Tool & Die, Inc.", "Birch (Leeds) Limited"],
        ),
        ("BETWEEN ACME COMPANY, LLC AND BIRCH GMBH", ["ACME COMPANY, LLC", "BIRCH GMBH"]),
        ("The Company is a Delaware Limited Liability Company", []),
    ],
)
def test_party_names(text, names):
    assert [party.name for party in mentions.parties_in(text)] == names


def test_spellings_of_one_name_share_a_stem():
    assert mentions.name_stem("ACME Tool & Die, Inc.") == mentions.name_stem("Acme Tool and Die")


@pytest.mark.parametrize(
    "sentences",
    [
        ["Acme, Inc. owes $4.20 under Section 4.2.", "Invoice No. 7 is late."],
        ["We act for Acme, Inc.", "You owe it money."],
        ["4. Mr. J. Doe wrote on Jan. 5 at 9 a.m. Eastern time.", "He said “no.”", "Why?"],
        ["It says “pay . . . Buyer in full”."],
    ],
)
def test_sentences(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in mentions.sentences_in(text)] == sentences


def test_within_picks_the_mentions_of_one_sentence():
    found = Mentions("Pay $5. Then pay $6 and $7. Not $8.")
    sentence = mentions.sentence_at(found.sentences, 10)
    assert [money.amount for money in mentions.within(found.money, sentence)] == [6, 7]


PIECES = [*"0123456789 \t\n.,-/()$€%\"'“”½", "May", "days", "one ", "Section ", " Inc.", "dollars"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_spans_in_order_and_inside_it(text):
    found = Mentions(text)
    for kind in (
        found.money,
        found.dates,
        found.periods,
        found.rates,
        found.clause_references,
        found.document_references,
        found.quotations,
        found.parties,
    ):
        spans = [mention.span for mention in kind]
        assert all(Span(0, len(text)).covers(span) and span.start < span.end for span in spans)
        assert all(first.end <= second.start for first, second in pairwise(spans))


@pytest.mark.parametrize("address", ["Main Street, Adare, Co. Limerick", "Denver, CO 80202"])
def test_an_address_is_no_company(address):
    assert mentions.parties_in(address) == ()
