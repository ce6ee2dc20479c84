import re
from datetime import date
from uuid import uuid4

import pytest
from django.urls import reverse

from reviewapp.documents import limits
from reviewapp.facts.sources import Kind
from reviewapp.matters.models import Matter, MatterFile, RefusedSource, Review
from reviewapp.matters.selectors import files_of
from reviewapp.matters.services.files import source_add
from reviewapp.matters.services.matters import matter_delete
from reviewapp.review.request import ReviewRequest
from reviewapp.runs.models import StoredFile
from reviewapp.runs.selectors import request_of
from tests.matters.conftest import text_of, upload
from tests.support.panel import LETTER, MAIL

NEW = "/matters/new/"
HTMX = {"HX-Request": "true"}
BROKEN = b"%PDF-1.4 and no more"


def page_of(matter):
    return reverse("matters:prepare", args=[matter.pk])


def sources_of(matter):
    return [file.name for file in files_of(matter, MatterFile.Part.SOURCE)]


def request_sent():
    return request_of(Matter.objects.get().latest_review.run, ReviewRequest)


def test_one_form_makes_the_matter_and_starts_its_review(signed_in):
    response = signed_in.post(
        NEW,
        {
            "letter": upload("letter.txt", "Re: Faulty pumps\n" + LETTER),
            "sources": [upload("mail.eml", MAIL)],
            "drafts": [upload("draft.txt", "An earlier go.")],
            "acting_for": "Vance & Co",
            "send_date": "2031-03-12",
            "start": "",
        },
    )
    matter, request = Matter.objects.get(), request_sent()
    assert response.url == matter.get_absolute_url()
    assert matter.title == "Faulty pumps"
    assert [source.file.name for source in request.sources] == ["mail.eml"]
    assert [draft.name for draft in request.drafts] == ["draft.txt"]
    assert (request.acting_for, request.send_date) == ("Vance & Co", date(2031, 3, 12))
    assert (request.level, request.panel, request.fetch) == (3, "letter", False)


def test_pasted_text_is_taken_on_a_button_and_not_while_typed(signed_in):
    signed_in.post(NEW, {"letter_text": LETTER}, headers=HTMX)
    assert not Matter.objects.exists()
    signed_in.post(NEW, {"letter_text": LETTER, "source_text": "A note.", "start": ""})
    assert request_sent().letter.name == "Pasted letter.txt"
    assert sources_of(Matter.objects.get()) == ["Pasted text.txt"]


def test_a_page_that_saves_itself_many_times_makes_one_matter_and_one_review(signed_in):
    key = {"key": uuid4()}
    signed_in.post(NEW, key | {"sources": [upload("mail.eml", MAIL)]}, headers=HTMX)
    for _ in range(2):
        files = {"letter": upload("letter.txt", LETTER), "sources": [upload("mail.eml", MAIL)]}
        signed_in.post(NEW, key | files | {"start": ""})
    matter = Matter.objects.get()
    assert sources_of(matter) == ["mail.eml"]
    assert matter.versions.get().reviews.count() == 1


def test_the_same_key_from_someone_else_is_another_matter(client, author, approver):
    key = uuid4()
    for user in (author, approver):
        client.force_login(user)
        client.post(NEW, {"key": key, "letter_text": LETTER})
    assert Matter.objects.count() == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        pytest.param(dict, "Choose the letter’s file", id="no-letter"),
        pytest.param(
            lambda: {"letter": upload("letter.pdf", BROKEN)},
            "letter.pdf: It is damaged or was cut short. Save or download it again",
            id="unreadable-letter",
        ),
        pytest.param(
            lambda: {"letter_text": LETTER, "send_date": "soon"}, "Give a day", id="bad-date"
        ),
        pytest.param(
            lambda: {"letter_text": LETTER, "letter": upload("a.txt", LETTER)},
            "not as both",
            id="two-letters",
        ),
    ],
)
def test_an_error_stops_the_review_and_keeps_the_sources(signed_in, fields, message):
    response = signed_in.post(NEW, fields() | {"sources": [upload("m.eml", MAIL)], "start": ""})
    matter = Matter.objects.get()
    assert message in text_of(response)
    assert sources_of(matter) == ["m.eml"]
    assert matter.latest_review is None


@pytest.mark.parametrize(("content", "cause"), [(BROKEN, "damaged"), (b"", "It is empty")])
def test_an_unreadable_source_is_named_and_rules_out_ready(
    signed_in, matter, finish_runs, content, cause
):
    fields = {"sources": [upload("scan.pdf", content)], "start": ""}
    page = text_of(signed_in.post(page_of(matter), fields, follow=True))
    finish_runs()
    assert "scan.pdf could not be read" in page
    assert cause in page
    assert sources_of(matter) == ["mail.eml", "scan.pdf"]
    assert Matter.objects.get().latest_review.verdict == "incomplete"


def test_a_good_copy_replaces_an_unreadable_file_and_a_namesake_is_numbered(signed_in, matter):
    for content in (BROKEN, "The first note.", "A different note."):
        signed_in.post(page_of(matter), {"sources": [upload("note.txt", content)]})
    assert sorted(sources_of(matter)) == ["mail.eml", "note (2).txt", "note.txt"]
    assert not matter.files.exclude(problem="").exists()


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [("MAX_FILE_BYTES", 10, "It is larger than"), ("MAX_FILES", 2, "A matter holds at most 2")],
)
def test_a_file_past_a_limit_is_named_and_the_rest_kept(
    signed_in, matter, monkeypatch, limit, value, message
):
    monkeypatch.setattr(limits, limit, value)
    files = [upload("short.txt", "Paid."), upload("long.txt", "Paid in full, with thanks.")]
    response = signed_in.post(page_of(matter), {"sources": files, "start": ""})
    assert f"long.txt: {message}" in text_of(response)
    assert sources_of(matter) == ["mail.eml", "short.txt"]
    assert Matter.objects.get().latest_review is None
    assert matter.refused_sources.get().name == "long.txt"


@pytest.fixture
def refused(signed_in, matter, monkeypatch):
    """A matter that was sent a source past the limit of size."""
    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_FILE_BYTES", 10)
        signed_in.post(page_of(matter), {"sources": [upload("long.txt", "Paid in full, today.")]})
    return matter


def test_no_review_starts_without_a_refused_source_unless_someone_says_so(signed_in, refused):
    assert "long.txt: It is larger than" in text_of(signed_in.get(page_of(refused)))
    assert "Add again what could not" in text_of(signed_in.post(page_of(refused), {"start": ""}))
    again = signed_in.post(f"{refused.get_absolute_url()}start/", follow=True)
    assert "would go without long.txt" in text_of(again)
    assert not Review.objects.exists()

    signed_in.post(page_of(refused), {"leave_out": ""})
    signed_in.post(page_of(refused), {"start": ""})
    assert Review.objects.exists()
    assert "Source left out" in signed_in.get(f"{refused.get_absolute_url()}audit/").text


@pytest.mark.parametrize(("name", "starts"), [("long.txt", True), ("other.txt", False)])
def test_a_copy_of_the_same_name_settles_a_refusal(signed_in, refused, name, starts):
    signed_in.post(page_of(refused), {"sources": [upload(name, "Paid.")], "start": ""})
    assert Review.objects.exists() is starts


def test_a_deleted_matter_keeps_no_refused_name(refused, author):
    matter_delete(matter=refused, actor=author)
    assert not RefusedSource.objects.exists()


def test_a_corrected_kind_and_an_internal_mark_reach_the_review(signed_in, matter):
    mail = matter.files.get(name="mail.eml")
    assert mail.kind is Kind.CORRESPONDENCE
    row = {f"{mail.pk}-kind": "contract", f"{mail.pk}-internal": "on"}
    signed_in.post(page_of(matter), row)
    signed_in.post(page_of(matter), {"start": ""})
    [source] = request_sent().sources
    assert (source.kind, source.internal) == (Kind.CONTRACT, True)


def test_saving_the_page_unchanged_leaves_the_review_standing(signed_in, matter, run_review):
    review, mail = run_review(matter), matter.files.get(name="mail.eml")
    fields = {f"{mail.pk}-kind": "correspondence", "level": "3", "panel": "letter", "title": "New"}
    signed_in.post(page_of(matter), fields)
    review.refresh_from_db()
    assert not review.outdated


@pytest.mark.parametrize(("reviewed", "kept"), [(False, False), (True, True)])
def test_a_removed_source_is_erased_unless_a_review_read_it(
    signed_in, matter, run_review, reviewed, kept
):
    mail = matter.files.get(name="mail.eml")
    sha256 = mail.sha256
    if reviewed:
        run_review(matter)
    signed_in.post(reverse("matters:remove-file", args=[matter.pk, mail.pk]))
    assert sources_of(matter) == []
    assert StoredFile.objects.filter(sha256=sha256).exists() is kept


@pytest.mark.parametrize(("reviewed", "numbers"), [(False, [1]), (True, [1, 2])])
def test_a_new_letter_is_a_new_version_once_the_last_was_reviewed(
    signed_in, matter, run_review, reviewed, numbers
):
    if reviewed:
        run_review(matter)
    signed_in.post(page_of(matter), {"letter": upload("letter.txt", LETTER + "P.S. Soon.")})
    assert sorted(matter.versions.values_list("number", flat=True)) == numbers
    assert matter.current_version.letter.name == "letter.txt"


def test_without_a_model_the_page_says_that_documents_stay(signed_in):
    assert "The documents stay on this server" in text_of(signed_in.get(NEW))


def test_with_a_model_the_page_says_where_documents_go_and_the_cost(signed_in, matter, model):
    page = text_of(signed_in.get(page_of(matter)))
    assert "will leave this server.</strong> They go to 127.0.0.1" in page
    assert "should cost about <strong>$" in page


def test_a_matter_kept_to_rules_sends_nothing(signed_in, matter, model, run_review):
    response = signed_in.post(page_of(matter), {"rules_only": "on"}, headers=HTMX)
    assert "The documents stay on this server" in text_of(response)
    assert run_review(matter).report.engine == "rules"
    assert model.calls == []


def test_a_viewer_sees_the_sources_and_cannot_change_them(client, viewer, matter):
    client.force_login(viewer)
    assert "mail.eml" in client.get(page_of(matter)).text
    assert client.post(page_of(matter), {"source_text": "Mine."}).status_code == 403


def stamp_in(response):
    return {"choices_seen": re.search(r'name="choices_seen" value="(\w+)"', response.text)[1]}


def test_an_older_page_cannot_undo_a_colleagues_choice(signed_in, matter):
    opened = stamp_in(signed_in.get(page_of(matter)))
    signed_in.post(page_of(matter), opened | {"rules_only": "on"}, headers=HTMX)

    late = {"acting_for": "Vance", "sources": [upload("note.txt", "A note.")], "start": ""}
    response = signed_in.post(page_of(matter), opened | late)
    matter.refresh_from_db()
    assert "Reload the page" in text_of(response)
    assert stamp_in(response) == opened
    assert (matter.rules_only, matter.latest_review) == (True, None)
    assert sources_of(matter) == ["mail.eml", "note.txt"]


def test_a_page_is_not_made_stale_by_its_own_saves(signed_in, matter):
    opened = stamp_in(signed_in.get(page_of(matter)))
    saved = stamp_in(signed_in.post(page_of(matter), opened | {"rules_only": "on"}, headers=HTMX))
    signed_in.post(page_of(matter), saved | {"acting_for": "Vance"}, headers=HTMX)
    signed_in.post(page_of(matter), saved | {"acting_for": "Vance", "start": ""})
    assert request_sent().acting_for == "Vance"


def test_sending_a_source_again_can_mark_it_internal_and_never_unmarks_it(matter, author):
    again = {"matter": matter, "actor": author, "name": "mail.eml", "content": MAIL.encode()}
    assert source_add(**again, internal=True).internal
    assert source_add(**again).internal
