import pytest

from reviewapp.citations.links import links_in
from reviewapp.citations.marks import citations_in
from reviewapp.documents.reading import plain_document
from reviewapp.facts.sources import Kind, Source

LIST = "\nReferences\n1. Okoro, A. Pump wear, 2021.\n2. Lind, B. Seal life, 2019."
BY_AUTHOR = "\nReferences\nOkoro, A. (2021). Pump wear.\nLind, B. (2019). Seal life."
URL = "https://lab.example/wear"


def cited(text):
    citations = citations_in(Source(plain_document(text, "draft.txt"), Kind.CORRESPONDENCE))
    return [(c.claim.of(text), *(work.name for work in c.works)) for c in citations]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (
            "Pumps wear [1], and seals last [2]." + LIST,
            [("Pumps wear", "[1]"), ("and seals last", "[2]")],
        ),
        ("Pumps wear [1-2]." + LIST, [("Pumps wear", "[1]", "[2]")]),
        ("Pumps wear [1][2]." + LIST, [("Pumps wear", "[1]", "[2]")]),
        ("Pumps wear.[1] Seals last." + LIST, [("Pumps wear.", "[1]")]),
        ("Pumps wear.² Seals last." + LIST, [("Pumps wear.", "[2]")]),
        ("Pumps wear [1]. Seals last [2].", [("Pumps wear", "[1]"), ("Seals last", "[2]")]),
        ("Pumps wear.[^a]\n[^a]: Okoro, Pump wear, 2021.", [("Pumps wear.", "[a]")]),
        ("It is so.[2]\n[1] Okoro, Pump wear, 2021.\n[2] Ibid., p. 4.", [("It is so.", "[1]")]),
        (
            "Pumps wear (Okoro 2021; Lind, 2019)." + BY_AUTHOR,
            [("Pumps wear", "Okoro (2021)", "Lind (2019)")],
        ),
        (
            "It is old. Lind (2019) found that seals last." + BY_AUTHOR,
            [("Lind (2019) found that seals last.", "Lind (2019)")],
        ),
        ("Pumps wear (Okoro et al., 2021).", [("Pumps wear", "Okoro (2021)")]),
        (
            f"The test ({URL}) shows that pumps wear.",
            [(f"The test ({URL}) shows that pumps wear.", URL)],
        ),
    ],
)
def test_a_citation_answers_for_the_words_it_follows(text, claims):
    assert cited(text) == claims


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Under clause [1] you must pay within [30] days.", id="clause-and-blank"),
        pytest.param('It says "[T]he Tenant shall [1] pay".', id="altered-quotation"),
        pytest.param("See Hart v Bell [2019] EWHC 12 at [1].", id="judgment"),
        pytest.param("It reads rows[1] first.", id="code"),
        pytest.param("The unit is 40 m² in all." + LIST, id="square-metres"),
        pytest.param("You owe $50.[1]\n[1] This excludes tax for 2024.", id="remark"),
        pytest.param("It is due.[1]\n[1] Hart v. Bell, 12 F.3d 4 (1999).", id="case-in-a-note"),
        pytest.param("We met (March 2020) at the fair (Lisbon, 2021).", id="dates"),
        pytest.param(f"Dear Sir,\nPlease pay through our portal ({URL}).", id="instruction"),
        pytest.param(f"Alder Ltd ({URL})\nDear Sir,\nIt is due.", id="letterhead"),
    ],
)
def test_an_ordinary_letter_cites_nothing(text):
    assert cited(text) == []


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (f"(see {URL}).", URL),
        (f"{URL}_(pumps), p. 2", f"{URL}_(pumps)"),
        (f"<{URL}#results>", URL),
        ("doi:10.1000/182.", "https://doi.org/10.1000/182"),
    ],
)
def test_a_link_ends_before_the_sentences_punctuation(text, url):
    assert [link.url for link in links_in(text)] == [url]
