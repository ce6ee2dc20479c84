"""The data folder of each release, migrated and opened by today's code."""

import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.support.browser import OWNER_EMAIL, PASSWORD
from tests.support.visitor import Visitor

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/coldread.sqlite3"))


def page(visitor, address):
    response = visitor.get(address)
    assert response.status_code == 200, address
    return response


def link(response, pattern):
    return re.search(f'href="({pattern})"', response.text)[1]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_data_folder_opens_whole(install, release):
    shutil.copytree(release, install.data)
    install.start()
    visitor = Visitor(install)
    page(visitor, "/accounts/login/")
    visitor.post("/accounts/login/", {"login": OWNER_EMAIL, "password": PASSWORD})

    matter = link(page(visitor, "/"), r"/matters/[\w-]{36}/")
    assert_review_opens(visitor, matter)
    assert_approval_opens(visitor, matter)
    assert_ledger_opens(visitor)
    assert "Everything is as it was recorded." in install.manage("verify").stdout


def assert_review_opens(visitor, matter):
    dashboard = page(visitor, matter)
    assert "No errors found" in dashboard.text
    report = page(visitor, link(dashboard, r'[^"]+/report\.json')).json()
    assert (report["verdict"], report["complete"]) == ("ready", True)
    assert [source["file"] for source in report["sources"]] == ["invoice.txt", "mail.eml"]
    first_review = page(visitor, link(dashboard, rf"{matter}reviews/[\w-]+/"))
    assert "Do not send" in first_review.text


def assert_approval_opens(visitor, matter):
    overview = page(visitor, f"{matter}sign-off/")
    letter = page(visitor, link(overview, rf"{matter}files/[\w-]+/"))
    assert "$590.00" in page(visitor, link(letter, r'[^"]+/original/')).text
    assert page(visitor, link(overview, r'[^"]+/record\.pdf')).content.startswith(b"%PDF")
    [signoff] = page(visitor, link(overview, r'[^"]+/record\.json')).json()["signoffs"]
    has_lapsed = datetime.fromisoformat(signoff["lapses_at"]) <= datetime.now(UTC)
    assert signoff["state"] == ("lapsed" if has_lapsed else "approved")
    assert [seat["decision"] for seat in signoff["approvers"]] == ["approve"]


def assert_ledger_opens(visitor):
    ledger = link(page(visitor, "/ledgers/"), r"/ledgers/[\w-]{36}/")
    assert "Balanced" in page(visitor, ledger).text
    assert "2026-01-23,Check 2001,-1179.31" in page(visitor, f"{ledger}ledger.csv").text
