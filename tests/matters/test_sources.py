import pytest
from django.urls import reverse

from reviewapp.facts.sources import Correction
from reviewapp.matters.selectors import corrections_of, review_request
from reviewapp.matters.services.files import source_add
from reviewapp.matters.services.sample import SAMPLE
from tests.matters.conftest import text_of


def at(view, file, *more):
    return reverse(f"matters:{view}", args=[file.matter_id, file.pk, *more])


def sample_source(pattern, matter, author):
    path = min((SAMPLE / "sources").glob(pattern))
    return source_add(matter=matter, actor=author, name=path.name, content=path.read_bytes())


@pytest.fixture
def invoice(matter, author):
    return sample_source("invoice-*", matter, author)


@pytest.fixture
def contract(matter, author):
    return sample_source("*agreement*", matter, author)


def correct(client, file, field, **fields):
    return client.post(at("correct-value", file), fields, query_params={"field": field})


def test_a_source_shows_its_page_and_each_value_with_its_place(signed_in, invoice):
    page = text_of(signed_in.get(invoice.get_absolute_url()))
    assert "What was understood" in page
    assert ">Page 1</a>" in page
    assert signed_in.get(at("page-image", invoice, 0)).content.startswith(b"\x89PNG")


def test_a_correction_carries_its_author_into_the_next_review(signed_in, matter, invoice):
    for value in ("10.00", "12.50"):
        correct(signed_in, invoice, "invoice.total", value=value)
    sources = review_request(matter, matter.current_version.letter).sources
    assert sources[0].corrections == (Correction("invoice.total", "12.50", "Author"),)
    assert "Corrected by Author" in signed_in.get(invoice.get_absolute_url()).text
    correct(signed_in, invoice, "invoice.total", restore="")
    assert corrections_of(invoice) == ()


@pytest.mark.parametrize(
    ("source", "field", "value", "taken"),
    [
        ("invoice", "invoice.total", "a lot", False),
        ("invoice", "invoice.total", "", False),
        ("invoice", "invoice.colour", "red", False),
        ("contract", "terms.renewal", "two years", True),
        ("contract", "terms.renewal", "a good while", False),
        ("contract", "terms.renewal", "", True),
    ],
)
def test_a_value_that_no_check_could_use_is_not_taken(
    request, signed_in, source, field, value, taken
):
    file = request.getfixturevalue(source)
    correct(signed_in, file, field, value=value)
    assert bool(corrections_of(file)) is taken


@pytest.mark.parametrize("query", ["start=99999999", "start=9&end=2", "end=99999999&sum=1"])
def test_a_place_outside_the_text_opens_the_file_with_nothing_highlighted(
    signed_in, matter, invoice, query
):
    for file in (invoice, matter.files.get(name="mail.eml")):
        response = signed_in.get(f"{file.get_absolute_url()}?{query}")
        assert response.status_code == 200
        assert "<mark>" not in response.text


def test_a_file_without_pages_has_no_picture(signed_in, matter):
    mail = matter.files.get(name="mail.eml")
    assert signed_in.get(at("page-image", mail, 0)).status_code == 404


def test_an_original_comes_back_unaltered_and_is_never_shown_inline(signed_in, matter, author):
    content = b"<html><body><p>Paid.</p></body></html>"
    file = source_add(matter=matter, actor=author, name='../a\r\n"b".html', content=content)
    response = signed_in.get(at("original", file))
    assert response.getvalue() == content
    assert response["Content-Type"] == "application/octet-stream"
    assert response["Content-Disposition"] == 'attachment; filename="a  \\"b\\".html"'
