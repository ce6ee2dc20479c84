import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from reviewapp.matters.models import Matter
from reviewapp.matters.services.files import version_add
from reviewapp.matters.services.matters import matter_create
from reviewapp.matters.services.reviews import review_start
from reviewapp.matters.views.listing import MATTERS_A_PAGE


def titles(response):
    return [matter.title for matter in response.context["page"]]


def test_an_empty_list_offers_the_sample(signed_in):
    page = signed_in.get("/").text
    assert "Try a sample" in page
    assert "paid model review" not in page


def test_the_sample_says_that_a_model_is_paid_for_beside_other_matters(signed_in, matter, model):
    assert "paid model review" in signed_in.get("/").text


def test_the_sample_starts_in_one_click(signed_in):
    response = signed_in.post("/matters/sample/")
    matter = Matter.objects.get()
    assert response.url == matter.get_absolute_url()
    assert {file.part for file in matter.latest_review.files.all()} == {"letter", "source", "draft"}


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "PUMP"}, ["Pumps"]),
        ({"q": "mail.eml author"}, ["Pumps"]),
        ({"q": "pumps lease"}, []),
        ({"q": "%"}, []),
        ({"q": "\0"}, []),
        ({"verdict": "ready"}, ["Pumps"]),
        ({"verdict": "do_not_send"}, []),
    ],
)
def test_search(signed_in, team, author, matter, run_review, query, found):
    matter_create(team=team, actor=author, title="Lease")
    if "verdict" in query:
        run_review(matter)
    assert titles(signed_in.get("/", query)) == found


def test_pages_run_from_the_latest_change(signed_in, team, author):
    for number in range(MATTERS_A_PAGE + 1):
        matter_create(team=team, actor=author, title=str(number))
    assert titles(signed_in.get("/"))[0] == str(MATTERS_A_PAGE)
    assert titles(signed_in.get("/?page=2")) == ["0"]


def test_more_matters_take_no_more_queries(signed_in, team, author, matter, run_review):
    run_review(matter)

    def queries():
        with CaptureQueriesContext(connection) as made:
            signed_in.get("/")
            signed_in.get(matter.get_absolute_url())
        return len(made)

    with_one = queries()
    for _ in range(5):
        other = matter_create(team=team, actor=author)
        version_add(matter=other, actor=author, name="letter.txt", content=b"Dear Kit,")
        review_start(matter=other, actor=author)
    assert queries() == with_one


@pytest.mark.parametrize("address", ["", "https://example.com/coldread"])
def test_the_footer_names_the_licence_and_offers_any_source(signed_in, settings, address):
    settings.SOURCE_URL = address
    page = signed_in.get("/").text
    assert "GNU AGPL" in page
    assert (f'<a href="{address}">Get the source code' in page) is bool(address)
