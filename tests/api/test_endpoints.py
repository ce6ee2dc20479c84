import hashlib

from django.utils import timezone

from reviewapp.documents import limits
from tests.support import signing


def test_a_letter_goes_from_upload_to_sent(api, caller_for, approver, finish_runs):
    matter = api.post("/matters", title="Pumps", rules_only=True).json()
    assert (matter["title"], matter["rules_only"]) == ("Pumps", True)
    api.upload(matter["id"], "letter", "letter.txt", signing.LETTER)
    source = api.upload(matter["id"], "source", "invoice.txt", signing.INVOICE).json()
    assert source["kind"] == "invoice"

    started = api.post(f"/matters/{matter['id']}/reviews")
    review = f"/reviews/{started.json()['id']}"
    assert (started.status_code, started.json()["state"]) == (202, "running")
    assert api.get(f"{review}/report").status_code == 409
    finish_runs()
    polled, report = api.get(review).json(), api.get(f"{review}/report")
    assert (polled["state"], polled["verdict"]) == ("done", "ready")
    assert (report.json()["schema"], report.json()["letter"]["file"]) == (1, "letter.txt")
    assert hashlib.sha256(report.content).hexdigest() == polled["report_sha256"]

    api.post(f"{review}/signoffs", approvers=[approver.email])
    theirs = caller_for(approver)
    [waiting] = theirs.get("/signoffs", waiting_for_me=True).json()["items"]
    signoff = f"/signoffs/{waiting['id']}"
    assert theirs.post(f"{signoff}/decision", decision="approve").status_code == 409
    keys = [each["key"] for each in theirs.get(f"{review}/conditions").json()["acknowledgements"]]
    decided = theirs.post(f"{signoff}/decision", decision="approve", acknowledged=keys).json()
    assert decided["state"] == "approved"

    api.post(f"{signoff}/sent", on=timezone.localdate(), how="Courier")
    assert api.get(f"{review}/record").json()["signoffs"][0]["sent"]["how"] == "Courier"


def test_a_blocked_letter_needs_an_owner_here_too(
    api, caller_for, team, author, approver, owner, finish_runs
):
    matter = signing.new_matter(team, author, signing.WRONG_LETTER)
    review = signing.finished_review(matter, author, finish_runs)
    path, theirs = f"/reviews/{review.pk}", caller_for(approver)
    remark = {"report_sha256": review.report_sha256, "text": "Instructed."}
    signoff = api.post(f"{path}/signoffs", approvers=[approver.email]).json()

    refusal = theirs.post(f"/signoffs/{signoff['id']}/decision", decision="approve").json()
    assert "Do not send" in refusal["error"]["message"]
    assert theirs.post(f"{path}/findings/f1/comments", **remark).json()["text"] == "Instructed."
    assert theirs.post(f"{path}/findings/f1/dismissal", **remark).status_code == 409
    assert theirs.post(f"{path}/override", **remark).status_code == 403
    assert caller_for(owner).post(f"{path}/override", **remark).status_code == 201
    withdrawn = api.post(f"/signoffs/{signoff['id']}/withdrawal").json()
    assert (withdrawn["state"], withdrawn["overrides"][0]["reason"]) == ("withdrawn", "Instructed.")


def test_a_refused_source_holds_the_review_back_until_it_is_dismissed(api, monkeypatch):
    matter = api.post("/matters").json()["id"]
    api.upload(matter, "letter", "letter.txt", "Please pay.")
    monkeypatch.setattr(limits, "MAX_FILES", 0)
    api.upload(matter, "source", "mail.txt", "Paid.")
    assert "without mail.txt" in api.post(f"/matters/{matter}/reviews").json()["error"]["message"]

    assert api.client.delete(f"/api/v1/matters/{matter}/refused-sources").status_code == 204
    assert "error" not in api.post(f"/matters/{matter}/reviews").json()


def test_an_unreadable_letter_is_refused_and_an_unreadable_source_is_kept(api):
    matter = api.post("/matters").json()["id"]
    assert "a.pdf" in api.upload(matter, "letter", "a.pdf", "").json()["error"]["message"]
    source = api.upload(matter, "source", "b.pdf", "").json()
    assert source["problem"]

    assert api.client.delete(f"/api/v1/matters/{matter}/files/{source['id']}").status_code == 204
    assert api.get(f"/matters/{matter}/files").json()["count"] == 0
