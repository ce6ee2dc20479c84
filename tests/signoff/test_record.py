import hashlib
import json
from io import StringIO

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command

from reviewapp.documents.reading import read
from reviewapp.matters.models import Review
from reviewapp.matters.services.matters import matter_delete
from reviewapp.runs.models import Artifact, StoredFile
from reviewapp.signoff.models import Seat, Signoff
from reviewapp.signoff.services.findings import finding_comment, verdict_override
from tests.support.signing import TITLE, WRONG_LETTER, approve, ask

REASON = "Zoë’s client <i>insists</i> & Łukasz agrees"


@pytest.fixture
def approved(stopped, owner, approver):
    about = {"review": stopped, "actor": owner, "report_sha256": stopped.report_sha256}
    finding_comment(**about, finding_id="f1", text="Checked with accounts.")
    verdict_override(**about, reason=REASON)
    return approve(ask(stopped, approver), approver)


def download(client, user, signoff, suffix):
    client.force_login(user)
    return client.get(f"{signoff.review.get_absolute_url()}record.{suffix}").getvalue()


def verify():
    call_command("verify", stdout=(output := StringIO()))
    return output.getvalue()


def test_the_json_can_be_checked_with_nothing_but_sha256(client, viewer, approved):
    def sha256(text):
        return hashlib.sha256(text.encode()).hexdigest()

    record = json.loads(download(client, viewer, approved, "json"))
    [signoff] = record["signoffs"]
    sources = sorted(source["sha256"] for source in record["report"]["sources"])
    assert signoff["letter_sha256"] == sha256(WRONG_LETTER)
    assert signoff["sources_sha256"] == sha256("".join(f"{each}\n" for each in sources))
    assert signoff["report_sha256"] == record["report_sha256"]
    assert [each["decision"] for each in signoff["approvers"]] == ["approve"]
    for event in record["audit_trail"]:
        canonical = json.dumps(event["sealed"], sort_keys=True, separators=(",", ":"))
        assert sha256(canonical) == event["sha256"]
    assert record["audit_head_sha256"] == record["audit_trail"][-1]["sha256"]


def test_the_pdf_holds_the_whole_record_with_users_text_as_text(client, viewer, approved):
    text = " ".join(read(download(client, viewer, approved, "pdf"), "record.pdf").text.split())
    report = approved.review.report
    for expected in [
        TITLE,
        "Do not send",
        "Approved, with an override",
        REASON,
        "Checked with accounts.",
        report.findings[0].summary,
        report.not_checked[0],
        report.jobs[0].sha256,
        *approved.hashes.values(),
    ]:
        assert expected in text


def overwrite_a_file():
    with default_storage.open(StoredFile.objects.first().location, "wb") as file:
        file.write(b"Something else")


TAMPERING = {
    "file": overwrite_a_file,
    "missing-file": lambda: default_storage.delete(StoredFile.objects.first().location),
    "report": lambda: Artifact.objects.update(content=b"{}"),
    "report-replaced": lambda: Review.objects.update(report_sha256=""),
    "decision": lambda: Seat.objects.update(comment="I saw no risk."),
    "letter-approved": lambda: Signoff.objects.update(letter_sha256="0" * 64),
    "approval-dropped": lambda: Seat.objects.all().delete(),
}


@pytest.mark.parametrize("tamper", TAMPERING.values(), ids=TAMPERING)
def test_verify_finds_what_was_altered(tamper, approved):
    assert "Everything is as it was recorded" in verify()
    tamper()
    with pytest.raises(CommandError, match="Found 1 fault"):
        verify()


def test_deletion_leaves_no_words_of_the_sign_off_and_a_chain_that_verifies(approved, owner):
    matter_delete(matter=approved.matter, actor=owner)
    stored = str([list(model.objects.values()) for model in apps.get_models()])
    for words in (TITLE, "insists", "Checked with accounts", "$590.00"):
        assert words not in stored
    assert "Everything is as it was recorded" in verify()
