import re
from html import unescape

import pytest

from reviewapp.matters.services.files import version_add
from reviewapp.matters.services.matters import matter_create
from tests.support.web import fake_web

URL = "http://lab.example/wear"
PAGE = "<html><body><p>The impellers lasted 4,180 hours.</p><script>run()</script></body></html>"
MEMO = f"The impellers lasted 6,500 hours [1].\n\nSources\n\n[1] Okoro, Pump wear. {URL}\n"


@pytest.fixture
def reviewed(team, author, run_review, monkeypatch):
    def run(*, may_fetch):
        team.may_fetch_urls = may_fetch
        team.save()
        matter = matter_create(team=team, actor=author, title="Pumps")
        version_add(matter=matter, actor=author, name="memo.txt", content=MEMO.encode())
        with fake_web(monkeypatch) as web:
            web.pages["lab.example/wear"] = PAGE
            return run_review(matter).get_absolute_url()

    return run


def test_a_findings_evidence_opens_in_the_copy_that_was_kept(signed_in, reviewed):
    dashboard = reviewed(may_fetch=True)
    link = re.search(r'href="([^"]*cited-pages/1/\?[^"]*)"', signed_in.get(dashboard).text)[1]
    page = signed_in.get(unescape(link)).text
    assert re.search(r"<mark[^>]*>The impellers lasted 4,180 hours", page)
    assert "run()" not in page


def test_the_copy_is_a_download_and_never_a_page(signed_in, reviewed):
    response = signed_in.get(f"{reviewed(may_fetch=True)}cited-pages/1/copy/")
    assert response["Content-Disposition"].startswith("attachment")
    assert response.getvalue() == PAGE.encode()


def test_nothing_is_kept_until_an_owner_turns_fetching_on(signed_in, reviewed):
    assert signed_in.get(f"{reviewed(may_fetch=False)}cited-pages/1/").status_code == 404
