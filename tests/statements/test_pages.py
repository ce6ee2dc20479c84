import re
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.urls import reverse

from reviewapp.ledger.model import Difference, Subject
from reviewapp.matters.services.matters import matter_create
from reviewapp.runs.models import Run, StoredFile
from reviewapp.statements.models import SavedLedger
from tests.matters.conftest import text_of, upload
from tests.support.statements import month, sections


@pytest.fixture(scope="module")
def quarter():
    months = [month(date(2026, 1, 1), count=3)]
    for seed in (2, 3):
        months.append(month(months[-1].end + timedelta(1), months[-1].closing, count=3, seed=seed))
    return [sections(each) for each in months]


@pytest.fixture
def make_ledger(client, author, finish_runs):
    def make(*contents, finish=True, **fields):
        client.force_login(author)
        files = [upload("statement.pdf", content) for content in contents]
        client.post(reverse("statements:new"), {"statements": files, **fields})
        if finish:
            finish_runs()
        return SavedLedger.objects.get()

    return make


def at(view, saved, *more):
    return reverse(f"statements:{view}", args=[saved.pk, *more])


def test_a_missing_month_and_an_unreadable_file_are_named(client, make_ledger, quarter):
    page = text_of(client.get(at("result", make_ledger(quarter[0], quarter[2], b"%PDF-1.4"))))
    badges = re.findall(r"2026(?:</a>)?</h2>.*?</svg>(\w+)", page)
    assert badges == ["Balanced", "Missing", "Balanced"]
    assert "statement (3).pdf" in page
    assert "Not complete" in page


def test_a_balanced_ledger_downloads_and_becomes_a_source(
    client, make_ledger, quarter, team, author
):
    saved, matter = make_ledger(quarter[0], title="Bank"), matter_create(team=team, actor=author)
    assert "balances to the cent" in client.get(at("result", saved)).text
    assert client.get(at("xlsx", saved)).getvalue().startswith(b"PK")
    rows = len(saved.ledger.statements[0].extract.entries)
    assert client.get(at("csv", saved)).getvalue().count(b",balanced") == rows > 0
    client.post(at("use", saved), {"matter": matter.pk})
    assert (matter.files.get().name, matter.files.get().kind) == ("Bank.csv", "ledger")


def test_a_difference_stands_beside_a_crop_of_its_page(client, make_ledger, quarter, monkeypatch):
    saved = make_ledger(quarter[0])
    [statement] = saved.ledger.statements
    place = statement.extract.entries[0].place
    doubt = Difference(
        subject=Subject.AMOUNT, first="1", second="7", settled=None, why="", place=place
    )
    doubted = replace(saved.ledger, statements=(replace(statement, differences=(doubt,)),))
    monkeypatch.setattr(SavedLedger, "ledger", doubted)
    page = client.get(at("month", saved, 1)).text
    assert "Left open" in page
    assert "<rect" in page
    assert client.get(re.search(r'<image href="(.+?)"', page)[1])["Content-Type"] == "image/png"


def test_a_ledger_kept_to_rules_sends_nothing(make_ledger, quarter, model):
    assert make_ledger(quarter[0], rules_only="on").ledger.standing == "balanced"
    assert model.calls == []


def test_a_cancelled_run_says_so_and_can_be_taken_up(client, make_ledger, quarter, finish_runs):
    saved = make_ledger(quarter[0], finish=False)
    assert "No worker is running" in client.get(at("progress", saved)).text
    assert "The run was cancelled" in client.post(at("cancel", saved), follow=True).text
    client.post(at("retry", saved), {"job": saved.run.jobs.first().key})
    finish_runs()
    assert SavedLedger.objects.get().ledger.standing == "balanced"


def test_only_its_maker_or_an_owner_deletes_it_and_its_files_go(
    client, make_ledger, quarter, approver, owner
):
    saved = make_ledger(quarter[0])
    for user, status in ((approver, 403), (owner, 302)):
        client.force_login(user)
        assert client.post(at("delete", saved)).status_code == status
    assert not any(model.objects.exists() for model in (SavedLedger, Run, StoredFile))
