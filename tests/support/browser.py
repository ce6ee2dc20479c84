"""Chromium, kept off the network, and the steps that every browser test starts with."""

from contextlib import contextmanager

from tests.support.processes import PATIENCE_SECONDS, program

PASSWORD = "correct horse battery"
OWNER_EMAIL = "owner@example.com"
OWNER = {"name": "Owner", "team_name": "Harbour Legal", "email": OWNER_EMAIL, "password": PASSWORD}

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = program("Chromium", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


def new_page(browser, install, *, width=1440):
    """A window with cookies of its own, where addresses are relative to the install."""
    page = browser.new_page(base_url=install.url, viewport={"width": width, "height": 900})
    page.set_default_timeout(PATIENCE_SECONDS * 1000 / 2)
    return page


def set_up_owner(page):
    page.goto("/")
    for name, value in OWNER.items():
        page.fill(f"[name={name}]", value)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
