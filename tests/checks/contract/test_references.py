import pytest

from reviewapp.checks.contract.references import check_references
from tests.support.disputes import AMENDMENT, CONTRACT, dispute, outcome


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("Section 3.9 adds interest to overdue amounts.", ["Section 3.9"]),
        ("You are in breach of Section 9.1.", ["Section 9.1"]),
        ("Section 5.3 lets materials be billed at a markup of 12%.", ["Section 5.3"]),
        ('Section 3.2 has you "mow, prune and irrigate the grounds".', ["Section 3.2"]),
        ("Section 1 lets materials be billed at cost plus a markup of 12%.", ["Section 1"]),
        ("Section 1.2 warrants the new planting against die-back.", []),
        ("We claim interest at 1% a month under Section 1.1.", ["Section 1.1"]),
        ("Sections 3.1 and 3.2 fix the monthly fee and the interest on it.", []),
        ("We rely on section 9.1 of the Unfair Trade Practices Act.", []),
        ("See Oregon Revised Statutes § 82.010.", []),
        ("Paragraph 9 of your letter is mistaken.", []),
        ("You cite Section 3.9, which does not exist.", []),
        ("Item 9 on the bill is for mulch.", []),
        ("Photographs are attached as Exhibit C.", []),
        ("This offer is privileged under N.M.S.A. § 4-1-8.", []),
        ("Sections 1.1 and 6.2 survive any termination for breach.", []),
        ("Allow three days under Section 6.1, and twenty days to cure the breach.", []),
    ],
)
def test_marks_clauses_that_are_missing_or_off_the_subject(body, marked):
    assert outcome(check_references, dispute(body)).marked == marked


def test_offers_the_clause_that_was_meant():
    finding = outcome(
        check_references, dispute("Section 3.9 adds interest to overdue amounts.")
    ).finding
    assert finding.edit.replacement == "3.2"
    assert "bear interest" in finding.evidence[0].quote


def test_supports_a_citation_only_when_its_subject_was_matched():
    body = "Section 1.2 warrants the new planting against die-back. We also rely on Section 6.2."
    assert outcome(check_references, dispute(body)).supported == ["Section 1.2"]


def test_counts_an_amendment_as_part_of_its_clause():
    body = "Section 3.3 limits the markup on materials to 8%."
    assert outcome(check_references, dispute(body, AMENDMENT)).supported == ["Section 3.3"]


@pytest.mark.parametrize(
    ("heading", "number"),
    [("ARTICLE {roman}. TERMS", "Section {n}01."), ("PART {letter} - TERMS", "{letter}1")],
)
def test_follows_clauses_numbered_by_hundreds_or_by_letter(heading, number):
    subjects = [
        "The crew mows weekly.",
        "Overdue sums bear simple interest.",
        "Oregon law governs.",
    ]
    places = [{"n": n, "roman": "I" * n, "letter": "ABC"[n - 1]} for n in (1, 2, 3)]
    clauses = (
        f"{heading}\n{number} {s}\n".format(**p) for s, p in zip(subjects, places, strict=True)
    )
    cited = number.format(**places[1]).removeprefix("Section ").rstrip(".")
    contract = "GROUNDS AGREEMENT\nThe parties agree as follows.\n" + "".join(clauses)
    case = dispute(f"Section {cited} adds simple interest to overdue sums.", contract=contract)
    assert outcome(check_references, case).supported == [f"Section {cited}"]


def test_a_citation_answers_only_for_its_own_part_of_a_sentence():
    body = (
        "We may terminate under Section 4.1, and you must then furnish certificates of your"
        " public liability insurance."
    )
    assert outcome(check_references, dispute(body)).marked == []


def test_a_clause_number_that_is_all_zeros_is_passed_over():
    assert outcome(check_references, dispute("We rely on Section 0.0.")).findings == []


def test_follows_numbers_that_run_into_their_headings():
    contract = CONTRACT.replace("5.3 Contractor", "5.3Insurance. Contractor")
    case = dispute("Section 5.3 obliges you to furnish insurance certificates.", contract=contract)
    assert outcome(check_references, case).supported == ["Section 5.3"]


@pytest.mark.parametrize(
    "body",
    [
        "Unless you cure your breach of Section 1.1 after this written notice, we may terminate.",
        "We reserve our rights under Section 4.1, and to interest on overdue amounts.",
    ],
)
def test_a_clause_that_is_only_named_need_not_fit_the_rest_of_the_sentence(body):
    assert outcome(check_references, dispute(body)).findings == []


@pytest.mark.parametrize(("number", "marked"), [("4.1", []), ("1.1", ["Section 1.1"])])
def test_a_notice_is_given_under_a_clause_that_speaks_of_one(number, marked):
    body = f"This letter is written notice of breach under Section {number}."
    assert outcome(check_references, dispute(body)).marked == marked


def test_no_clause_is_missing_from_a_contract_that_was_not_supplied():
    case = dispute("Section 4.1 gives you time to cure.", AMENDMENT, contract="")
    assert outcome(check_references, case).findings == []
