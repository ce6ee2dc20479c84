from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from reviewapp.reminders.models import Batch
from tests.matters.conftest import text_of, upload

SHEET = """\
Customer,Invoice,Due date,Billed,Paid,Balance
Alder Mill LLC,A-101,2031-02-04,$900.00,$200.00,$700.00
Birch & Sons,A-102,2031-02-05,$1500.00,$400.00,$1300.00
"""
CORRECTION = "[corrections]\r\nA-102 balance = 1100.00"


@pytest.fixture
def plan(client, author, finish_runs):
    def make(sheet=SHEET, title="Monthly", **fields):
        client.force_login(author)
        given = {"sheet": upload("sheet.csv", sheet), "as_of": "2031-03-01", "title": title}
        client.post(reverse("reminders:new"), given | {"sender": "Pat"} | fields)
        finish_runs()
        return Batch.objects.first()

    return make


@pytest.fixture
def post(client, finish_runs):
    def send(view, batch, **fields):
        response = client.post(reverse(f"reminders:{view}", args=[batch.pk]), fields, follow=True)
        finish_runs()
        return text_of(response), Batch.objects.get(pk=batch.pk)

    return send


def test_nothing_is_drafted_until_the_plan_is_approved(client, plan, post):
    batch = plan()
    download = reverse("reminders:zip", args=[batch.pk])
    assert "1 to draft, 0 to check, 1 held" in text_of(client.get(batch.get_absolute_url()))
    assert client.get(download).status_code == 404
    post("approve", batch, plan=batch.run_id)
    assert "1 reminder passed, with exceptions" in client.get(batch.get_absolute_url()).text
    [name] = ZipFile(BytesIO(client.get(download).getvalue())).namelist()
    assert "A-101" in name


def test_a_draft_with_a_wrong_sum_is_held_with_the_fault(client, plan, post):
    draft = upload("alder.txt", "Alder Mill LLC\n\nInvoice A-101 has a balance of $750.00.")
    batch = plan(drafts=[draft])
    post("approve", batch, plan=batch.run_id)
    assert "<q>$750.00</q>" in client.get(batch.get_absolute_url()).text


def test_approval_of_a_plan_that_has_since_changed_is_refused(plan, post):
    first = plan()
    _, replanned = post("notes", first, notes=CORRECTION, plan_again="")
    assert replanned.result.plan.held == []
    page, batch = post("approve", first, plan=first.run_id)
    assert "The plan has changed" in page
    assert not batch.request.approved


@pytest.mark.parametrize(("title", "held"), [("monthly", 0), ("Another job", 1)])
def test_notes_reach_the_next_run_of_the_same_job_only(plan, post, title, held):
    post("notes", plan(), notes=CORRECTION)
    assert len(plan(title=title).result.plan.held) == held


def test_notes_that_cannot_be_read_are_shown_back_with_the_cure(plan, post):
    page, batch = post("notes", plan(), notes="[wishes]")
    assert "The notes have no part [wishes]" in page
    assert batch.edited_notes is None


def test_a_sheet_that_cannot_be_used_says_why(client, plan):
    batch = plan("Colour,Size\nRed,3\n")
    assert batch.run.reason
    assert "There is no result" in client.get(batch.get_absolute_url()).text
