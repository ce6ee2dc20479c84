import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from reviewapp.documents.reading import read
from reviewapp.matters.models import Matter
from reviewapp.matters.selectors import document_of
from reviewapp.matters.services.files import version_add
from tests.matters.conftest import CONCEDED, text_of
from tests.matters.test_dashboard import at, dashboard


@pytest.fixture
def rejecting_the_last(faulted):
    return {f"edit-{faulted.report.revision.edits[-1].id}": "reject"}


def test_the_redline_offers_each_edit_with_its_reason(signed_in, faulted):
    page = text_of(signed_in.get(at("revision", faulted)))
    assert page.count('value="reject"') == len(faulted.report.revision.edits) > 1
    assert "She admitted nothing." in page


def test_accepted_edits_become_the_next_version_which_shows_what_was_fixed(
    signed_in, faulted, rejecting_the_last, finish_runs
):
    signed_in.post(at("accept", faulted), rejecting_the_last)
    finish_runs()
    matter = Matter.objects.get()
    text = document_of(matter.current_version.letter).text
    assert CONCEDED in text
    assert "them repaired" in text
    assert (matter.latest_review.version.number, matter.latest_review.verdict) == (2, "ready")
    assert "Fixed</span><span>She admitted nothing." in dashboard(signed_in, matter)
    assert "This is an earlier review" in signed_in.get(faulted.get_absolute_url()).text


def test_rejecting_every_edit_makes_no_version(signed_in, faulted):
    rejections = {f"edit-{edit.id}": "reject" for edit in faulted.report.revision.edits}
    response = signed_in.post(at("accept", faulted), rejections, follow=True)
    assert "No edit was accepted" in response.text
    assert faulted.matter.versions.count() == 1


def test_edits_to_an_old_version_do_not_overwrite_a_newer_one(signed_in, faulted, author):
    newer = version_add(matter=faulted.matter, actor=author, name="v2.txt", content=b"Dear Kit,")
    response = signed_in.post(at("accept", faulted), follow=True)
    assert "There is a newer version" in response.text
    assert faulted.matter.current_version == newer


def test_tracked_changes_hold_the_accepted_edits_and_no_finding(
    signed_in, faulted, rejecting_the_last
):
    content = signed_in.post(at("tracked-changes", faulted), rejecting_the_last).getvalue()
    package = ZipFile(BytesIO(content))
    assert b"<w:ins " in package.read("word/document.xml")
    assert not any(b"admitted nothing" in package.read(name) for name in package.namelist())
    text = read(content, "letter.docx").text
    assert CONCEDED in text
    assert "them repaired" in text


def test_comments_come_in_a_file_whose_name_warns(signed_in, faulted):
    response = signed_in.get(at("comments", faulted))
    assert "do not send" in response["Content-Disposition"]
    comments = ZipFile(BytesIO(response.getvalue())).read("word/comments.xml")
    assert b"She admitted nothing." in comments


def test_a_test_case_holds_the_files_and_what_the_review_missed(signed_in, faulted):
    miss = {"verdict": "do_not_send", "family": "date", "letter_quote": "any  weekday morning"}
    package = ZipFile(BytesIO(signed_in.post(at("test-case", faulted), miss).getvalue()))
    [letter] = json.loads(package.read("pumps/matter.json"))["letters"]
    assert {"pumps/letters/letter.txt", "pumps/sources/mail.eml"} <= set(package.namelist())
    assert letter["verdict"] == "do_not_send"
    assert letter["errors"][0]["letter_quote"] == "any weekday morning"


def test_a_miss_must_be_in_the_letter(signed_in, faulted):
    miss = {"verdict": "revise", "family": "date", "letter_quote": "on Sunday"}
    assert "not in the letter" in signed_in.post(at("test-case", faulted), miss).text
