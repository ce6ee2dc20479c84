"""Two people in Chromium, against `scripts/serve` and a real SMTP server."""

import json
import re

from playwright.sync_api import expect

from reviewapp.documents.reading import read
from reviewapp.matters.services.sample import SAMPLE
from tests.matters.test_in_browser import assert_accessible, press
from tests.support.browser import OWNER_EMAIL, PASSWORD, new_page, set_up_owner
from tests.support.processes import wait_until
from tests.support.smtp import MailServer

APPROVER_EMAIL = "approver@example.com"


def mail_to(smtp, address, subject):
    def arrived():
        return [m for m in smtp.received if m["To"] == address and subject in m["Subject"]]

    [mail] = wait_until(arrived, f"mail about {subject!r}")
    return mail


def follow(page, mail):
    link = re.search(r"http\S+", mail.get_body(["plain"]).get_content())[0]
    assert f'href="{link}"' in mail.get_body(["html"]).get_content()
    page.goto(link)


def invite_and_join(author, approver, smtp):
    press(author, "Team")
    author.get_by_label("E-mail address").fill(APPROVER_EMAIL)
    author.get_by_label("Approver:").check()
    press(author, "Invite")
    expect(author.get_by_label("Invitation link")).to_be_visible()
    assert_accessible(author)

    follow(approver, mail_to(smtp, APPROVER_EMAIL, "Join Harbour Legal"))
    assert_accessible(approver)
    approver.get_by_label("Your name").fill("Approver")
    approver.get_by_label("Password").fill(PASSWORD)
    press(approver, "Create account and join")
    expect(approver.get_by_text("You have joined")).to_be_visible()


def approve(approver):
    press(approver, "Approve")
    expect(approver.get_by_role("alert").first).to_contain_text("acknowledge every point")
    assert_accessible(approver)
    for point in approver.get_by_role("checkbox").all():
        point.check()
    press(approver, "Approve")
    expect(approver.get_by_role("heading", name="Approved", exact=True)).to_be_visible()


def download(page, name):
    with page.expect_download() as saved:
        press(page, name)
    return saved.value.path().read_bytes()


def test_from_do_not_send_through_a_new_version_to_the_exported_record(install, browser):
    with MailServer() as smtp:
        install.environment["EMAIL_URL"] = smtp.url
        install.start()
        author, approver = new_page(browser, install), new_page(browser, install)
        set_up_owner(author)
        invite_and_join(author, approver, smtp)

        author.goto("/")
        press(author, "Try a sample")
        warning = mail_to(smtp, APPROVER_EMAIL, "Do not send")
        assert not re.search("renew|linen|Brightwater", warning.get_body(["plain"]).get_content())
        follow(author, mail_to(smtp, OWNER_EMAIL, "Do not send"))
        expect(author.get_by_role("heading", name="Do not send")).to_be_visible()
        assert_accessible(author)

        press(author, "Upload a new version")
        author.set_input_files("[name=letter]", SAMPLE / "letters" / "clean.docx")
        expect(author.get_by_role("link", name="clean.docx")).to_be_visible()
        press(author, "Review letter")
        press(author, "Go to sign-off")
        assert_accessible(author)
        press(author, "Ask for sign-off")

        request = mail_to(smtp, APPROVER_EMAIL, "needs your sign-off")
        approver.goto("/sign-off/")
        expect(approver.get_by_role("link", name="Decide on")).to_be_visible()
        assert_accessible(approver)
        follow(approver, request)
        approve(approver)

        follow(author, mail_to(smtp, OWNER_EMAIL, "Letter approved"))
        assert_accessible(author)
        author.get_by_label("How it was sent").fill("Certified mail")
        press(author, "Mark as sent")
        expect(author.get_by_role("heading", name="Sent", exact=True)).to_be_visible()

    record = json.loads(download(author, "As JSON"))
    [signoff] = record["signoffs"]
    assert (record["version"], record["report"]["verdict"]) == (2, "ready")
    assert (signoff["state"], signoff["approvers"][0]["decision"]) == ("sent", "approve")
    printed = read(download(author, "Record as PDF"), "record.pdf").text
    assert signoff["letter_sha256"] in printed
    assert "Everything is as it was recorded" in install.manage("verify").stdout
