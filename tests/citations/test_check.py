import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reviewapp.checks.model import Finding
from reviewapp.citations.check import cited_claims
from reviewapp.citations.resolving import citation_gaps, resolutions
from reviewapp.documents.reading import plain_document
from reviewapp.facts.sources import CaseFile, Kind, Source

SOURCES = {
    "wear.txt": "Wear in slurry pumps\nAda Okoro, Harbour Institute, June 2021\n"
    "The impellers lasted 4,180 hours on average. A spare impeller costs $620. "
    "The wear was confined to the leading edge of each vane.",
    "seals.txt": "Service life of face seals\nBo Lind, Harbour Institute, 2019\n"
    "Some 37% of seals leaked in the first year.",
}
LIST = (
    "\nSources\n[1] Okoro, Wear in slurry pumps, 2021.\n[2] Lind, Service life of face seals, 2019."
)


def case(text):
    sources = (Source(plain_document(body, name), Kind.OTHER) for name, body in SOURCES.items())
    return CaseFile(Source(plain_document(text, "memo.txt"), Kind.CORRESPONDENCE), tuple(sources))


@pytest.mark.parametrize(
    ("sentence", "said"),
    [
        ("Impellers lasted 4,180 hours [1].", ["supported"]),
        ("Impellers lasted about 4,200 hours [1].", ["supported"]),
        ("Impellers lasted 6,500 hours [1].", ["major amount"]),
        ("In the first year 37% of seals leaked [1].", ["major misattribution"]),
        ("In the first year 37% of seals leaked [1][2].", ["supported"]),
        (
            "Seals leaked in 37% of cases [2]. With 37% leaking, wear matters less [1].",
            ["supported"],
        ),
        ("Noise reached 91 decibels [1].", ["minor amount"]),
        ("Freight came to $620 [1].", []),
        ("A spare costs $620, so three would cost $1,860 [1].", ["supported"]),
        ('"[T]he wear was confined to the … edge" [1].', ["supported"]),
        ('Wear was "confined to the trailing edge" [1].', ["major quotation"]),
        ('Wear was "confined to the leading edge" [2].', ["major misattribution"]),
        ("Impellers lasted 4,180 hours [3].", ["not_checkable"]),
    ],
)
def test_a_claim_is_tested_against_the_source_that_it_cites(sentence, said):
    results = cited_claims(case(sentence + LIST))
    assert [
        f"{each.severity} {each.kind}" if isinstance(each, Finding) else each.status
        for each in results
    ] == said


@pytest.mark.parametrize(
    ("reference", "name"),
    [
        ('A. Okoro, "Wear in slurry pumps," Pump Quarterly 12(3), 40-52, 2021.', "wear.txt"),
        ("Harbour Institute, face seals service life (Lind), 2019.", "seals.txt"),
        ("The attached seals.txt.", "seals.txt"),
        ("Harbour Institute, Bearing noise survey, June 2021.", None),
        ("Harbour Institute.", None),
        ("https://lab.example/wear", None),
    ],
)
def test_a_work_resolves_only_to_a_source_that_is_plainly_it(reference, name):
    (source,) = resolutions(case(f"It is so [1].\nSources\n[1] {reference}")).values()
    assert (source and source.name) == name


PIECES = [
    "[1]", "[2-1]", "[^a]", "²", "\n", " ", ". ", "\t", '"', "(", ")", "Ibid.", "Sources", "1. ",
    "Okoro (2021)", "(Lind et al., 2019)", "see ", "http://", "https://lab.example/a",
    "doi:10.1000/", "4,180 hours", "$620", "It is so", LIST,
]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_draft_gives_marks_inside_its_text_and_gaps_in_sentences(text):
    draft = case(text)
    assert all(0 <= each.span.start < each.span.end <= len(text) for each in cited_claims(draft))
    assert all(gap.endswith(".") for gap in citation_gaps(draft, fetch=False))
