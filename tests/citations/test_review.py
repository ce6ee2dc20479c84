import hashlib

import pytest

from reviewapp.llm.config import Engine
from reviewapp.llm.personas import Seat, shipped_personas
from reviewapp.review.report import Verdict
from reviewapp.review.request import PANELS
from tests.support import panel

URL = "http://lab.example/wear"
PAGE = (
    "<html><body><h1>Wear in slurry pumps</h1><p>The impellers lasted 4,180 hours. "
    '<a href="http://lab.example/more">More</a></p></body></html>'
)
NOT_CHECKABLE = "Citations not checkable: no source URLs"


def review(sources=(), *, url=URL, hours="4,180", **options):
    memo = (
        f"Date: March 10, 2031\n\nThe impellers lasted {hours} hours [1].\n\n"
        f"Sources\n\n[1] Okoro, Wear in slurry pumps, 2021. {url}\n"
    )
    return panel.review(memo, dict(sources), engine=Engine.RULES, panel="memo", **options)


@pytest.fixture(autouse=True)
def published(web):
    web.pages["lab.example/wear"] = PAGE


@pytest.mark.parametrize(
    "options", [{"url": "", "fetch": True}, {"fetch": False}], ids=["no-urls", "fetching-off"]
)
def test_with_its_sources_withheld_a_memo_opens_nothing_and_says_so(web, options):
    report = review(**options)
    assert report.verdict is Verdict.INCOMPLETE
    assert report.not_checked[0].startswith(NOT_CHECKABLE)
    assert web.looked_up == []


def test_a_fetched_page_is_a_source_and_its_own_links_stay_shut(web):
    report = review(fetch=True)
    (source,) = report.sources
    assert (source.file, source.sha256) == (URL, hashlib.sha256(PAGE.encode()).hexdigest())
    assert report.verdict is Verdict.READY
    assert any(cited.file == URL for claim in report.claims for cited in claim.evidence)
    assert web.requested == ["lab.example/wear"]


def test_a_claim_that_the_fetched_page_contradicts_is_a_finding():
    report = review(fetch=True, hours="6,500")
    assert report.verdict is Verdict.REVISE
    assert report.findings[0].evidence[0].file == URL


def test_a_url_in_the_notes_can_supply_a_work_that_the_draft_only_names():
    assert review(url="", fetch=True, notes=f"Found at {URL}.").verdict is Verdict.READY


def test_a_page_that_cannot_be_opened_leaves_the_review_incomplete():
    report = review(url=f"{URL}-gone", fetch=True)
    assert report.verdict is Verdict.INCOMPLETE
    assert report.not_checked[0].startswith(NOT_CHECKABLE)
    assert any("status 404" in line for line in report.incomplete_because)


def test_an_uploaded_copy_stands_in_for_its_url(web):
    assert review({"saved.html": PAGE}, fetch=True).verdict is Verdict.READY
    assert web.looked_up == []


def test_one_lost_citation_among_good_ones_is_named():
    memo = "It wears [1]. It leaks [2].\n\nSources\n\n[1] Okoro, Wear in slurry pumps, 2021.\n"
    report = panel.review(memo, {"saved.html": PAGE}, engine=Engine.RULES)
    assert report.incomplete_because == (
        "The citation [2] leads to nothing: the draft lists no such work.",
    )


@pytest.mark.parametrize("name", PANELS)
@pytest.mark.parametrize("seat", [Seat.COLD, Seat.FINAL])
def test_each_panel_has_at_least_two_reviewers_in_each_seat(name, seat):
    assert sum(p.seat is seat and name in p.panels for p in shipped_personas()) >= 2
