"""The pages as a person uses them, in Chromium against `scripts/serve`."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from reviewapp.matters.services.sample import SAMPLE
from tests.matters.conftest import CONCEDED, objecting_panel
from tests.support import panel
from tests.support.browser import new_page, set_up_owner


@pytest.fixture
def open_page(browser):
    """Signs up on a new install. The test fails on a script error or anything that CSP blocks."""
    complaints = []

    def open_(install):
        install.start()
        page = new_page(browser, install)
        page.on("pageerror", complaints.append)
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        set_up_owner(page)
        return page

    yield open_
    assert complaints == []


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def assert_accessible(page):
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == [], page.url
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390, page.url
    page.set_viewport_size({"width": 1440, "height": 900})


def test_the_buried_renewal_is_stopped_with_its_clause_highlighted(
    open_page, install_on_each_stack
):
    page = open_page(install_on_each_stack)
    press(page, "Review a letter")
    page.set_input_files("[name=letter]", SAMPLE / "letters" / "version-a.docx")
    page.set_input_files("[name=sources]", sorted((SAMPLE / "sources").iterdir()))
    page.set_input_files("[name=drafts]", sorted((SAMPLE / "drafts").iterdir()))
    expect(page.get_by_label("Kind of rental-service-agreement.pdf")).to_have_value("contract")
    press(page, "Review letter")

    verdict = page.get_by_role("region", name="Do not send")
    expect(verdict).to_contain_text("renewed")
    expect(verdict.locator("dd", has_text="$3,009.42")).to_contain_text("Correct")
    expect(page.locator(".mark[aria-current]").first).to_contain_text("expired on May 31, 2026")
    clause = page.locator(".finding-card[open] .evidence").first
    clause.scroll_into_view_if_needed()
    expect(clause).to_contain_text("shall be extended automatically")
    picture = clause.get_by_role("img", name="Page 5 of rental-service-agreement.pdf")
    expect(picture.locator("rect").first).to_be_visible()
    image = page.request.get(picture.locator("image").get_attribute("href"))
    assert image.headers["content-type"] == "image/png"
    assert_accessible(page)

    page.locator("a.supported", has_text="$249.88").last.click()
    page.locator(".claim[open]").scroll_into_view_if_needed()
    expect(page.locator(".claim[open] .evidence").first).to_be_visible()

    clause.get_by_role("link", name="Open").click()
    expect(page.get_by_role("row", name="Renewal 3 years")).to_be_visible()
    assert_accessible(page)


def test_from_a_pasted_letter_through_the_redline_to_a_version_that_is_ready(
    open_page, install, model
):
    model.script = objecting_panel
    install.environment |= model.environment
    page = open_page(install)
    assert_accessible(page)
    press(page, "Review a letter")
    files = {"mail.eml": panel.MAIL.encode(), "scan.pdf": b"%PDF-1.4 and no more"}
    page.set_input_files(
        "[name=sources]",
        [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()],
    )
    expect(page.get_by_text("scan.pdf cannot be read")).to_be_visible()
    expect(page.get_by_text("will leave this server")).to_be_visible()
    assert_accessible(page)
    press(page, "Remove scan.pdf")
    expect(page.get_by_text("scan.pdf")).to_have_count(0)
    page.get_by_text("Paste the text instead").click()
    page.get_by_label("Text of the letter").fill(panel.LETTER)
    press(page, "Review letter")

    expect(page.locator("#verdict")).to_have_text("Revise before sending")
    page.locator("a.not_checkable").first.click()
    expect(page.locator(".claim[open] > summary")).to_be_focused()
    press(page, "See the suggested revision")
    inserted = page.locator("a.inserted", has_text="inspected")
    expect(inserted).to_be_visible()
    page.get_by_label("Reject").last.check()
    expect(inserted).to_be_hidden()
    assert_accessible(page)
    press(page, "Save as version 2")

    expect(page.locator("#verdict")).to_have_text("Ready to send")
    expect(page.get_by_role("group", name="Text of the letter")).to_contain_text(CONCEDED)
    expect(page.get_by_text("1 fixed, 0 remaining, 0 new")).to_be_visible()
    for link in ("History", "Settings", "Reviewers", "Add a reviewer", "Matters"):
        with page.expect_navigation():
            page.get_by_role("link", name=link, exact=True).click()
        assert_accessible(page)
    page.get_by_label("Search matters").fill("nothing like it")
    expect(page.get_by_text("No matter matches")).to_be_visible()
