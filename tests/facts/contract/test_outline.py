import pytest

from reviewapp.documents.model import Span
from reviewapp.facts.contract import cited, outline_of

PAY = "The Buyer shall pay for the goods."


def lines(*numbers):
    return "\n".join(f"{number} {PAY}" for number in numbers)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        pytest.param(lines("1.", "1.1", "1.2", "2.", "2.1"), "1 1.1 1.2 2 2.1", id="decimal"),
        pytest.param(lines("1.1", "1.2", "2.1"), "1 1.1 1.2 2 2.1", id="parents-implied"),
        pytest.param(
            lines("1.", "(a)", "(b)", "(i)", "(ii)", "(c)", "2."),
            "1 1(a) 1(b) 1(b)(i) 1(b)(ii) 1(c) 2",
            id="letters-then-romans",
        ),
        pytest.param(
            lines("1.", *(f"({letter})" for letter in "abcdefghij")),
            "1 " + " ".join(f"1({letter})" for letter in "abcdefghij"),
            id="i-as-a-letter",
        ),
        pytest.param(
            lines("1.", "A.", "1.", "2.", "B.", "2."), "1 1(A) 1(A)(1) 1(A)(2) 1(B) 2", id="nested"
        ),
        pytest.param(lines("1.", "A.", "B.", "D."), "1 1(A) 1(B) 1(D)", id="deleted-item"),
        pytest.param(
            lines("ARTICLE I", "Section 1.01.", "ARTICLE II", "Section 2.01."),
            "I 1.01 II 2.01",
            id="articles",
        ),
        pytest.param(
            lines("ARTICLE I", "Section 1.", "Section 2.", "ARTICLE II", "Section 3."),
            "I 1 2 II 3",
            id="sections-run-through-articles",
        ),
        pytest.param(lines("ITEM 100.", "ITEM 110.", "ITEM 200."), "100 110 200", id="items"),
        pytest.param(lines("§ 1.1", ".1", ".2"), "1 1.1 1.1.1 1.1.2", id="pointed"),
        pytest.param(lines("(1)", "(2)") + "\n1. Goods\n" + lines("1.1"), "1 1.1", id="parties"),
        pytest.param(lines("A.", "B.") + "\n1. Goods\n2. Price", "1 2", id="recitals"),
        pytest.param(
            f"1. Goods. {PAY} 1.1 Price. {PAY} See Section 4.2. It applies. 2. Term 2.1 {PAY}",
            "1 1.1 2 2.1",
            id="line-breaks-lost",
        ),
        pytest.param(
            f"1. Goods\t2\n2. Price\t3\n3. Term\t4\n1. Goods\n{PAY}\n2. Price\n{PAY}",
            "1 2",
            id="contents",
        ),
        pytest.param(lines("1.") + "\nwithin thirty\n(30) days.", "1", id="wrapped-figure"),
        pytest.param(
            lines("1.") + "\nSection 7.2 of the Act applies.", "1", id="wrapped-reference"
        ),
        pytest.param("Exhibit 10.4\n" + lines("1.", "2."), "1 2", id="filed-as-an-exhibit"),
        pytest.param(lines("1.") + "\nExhibit A\n" + lines("2."), "1 2", id="annex-only-named"),
    ],
)
def test_a_number_opens_a_clause_only_in_sequence(source, text, numbers):
    assert " ".join(clause.number for clause in outline_of(source(text)).clauses) == numbers


CONTRACT = """ARTICLE I - GOODS
Section 1.01. The Seller shall (a) pack the goods, and (b) ship them within two (2) days.
ARTICLE II - PRICE
Section 2.01. Price.
(a) It is fixed.
(b) It includes tax.
IN WITNESS WHEREOF the parties have signed.
EXHIBIT 1: RATES
1. Pallets cost more.
2. Crates cost less."""


@pytest.mark.parametrize(
    ("reference", "text"),
    [
        (("2.01(b)",), "(b) It includes tax."),
        (("2.1(B)",), "(b) It includes tax."),
        (("II.1(a)",), "(a) It is fixed."),
        (("1.01(a)",), "(a) pack the goods, and "),
        (("2", "paragraph", "Exhibit 1"), "2. Crates cost less."),
        (("I", "exhibit"), CONTRACT[CONTRACT.index("EXHIBIT") :]),
        (("1.01(2)",), None),
        (("2.01(c)",), None),
        (("3",), None),
        (("1", "schedule"), None),
    ],
)
def test_a_reference_finds_its_clause_however_it_is_spelt(source, reference, text):
    clause = outline_of(source(CONTRACT)).find(*reference)
    assert (clause and clause.text) == text


@pytest.mark.parametrize(
    ("words", "name"),
    [("includes tax", "Section 2.01(b)"), ("Crates", "paragraph 2 of Exhibit 1"), ("signed", "")],
)
def test_a_passage_is_cited_by_its_deepest_clause(source, words, name):
    start = CONTRACT.index(words)
    assert cited(source(CONTRACT), Span(start, start + len(words))) == name


def test_a_clause_with_no_label_is_called_what_the_contract_calls_it(source):
    text = lines("1.", "2.") + " This is subject to clause 1."
    assert outline_of(source(text)).find("2").name == "clause 2"
