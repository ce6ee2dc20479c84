"""Coldread as others get it. This needs a package index, so it runs only when named, as in CI."""

import json
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.support.browser import new_page, set_up_owner
from tests.support.install import CHECKOUT


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    return folder / "bin"


def _wheel(folder):
    # By way of the source distribution, so that a file missing from either is noticed.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, CHECKOUT], check=True)
    return next(folder.glob("*.whl"))


def _git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("origin", [_wheel, _git_url], ids=["wheel", "git-url"])
def test_the_installed_command_reviews_the_sample_and_serves(
    origin, programs, install, browser, tmp_path
):
    pip, pins = [programs / "pip", "--quiet"], CHECKOUT / "requirements.txt"
    subprocess.run([*pip, "uninstall", "--yes", "coldread"], check=True)
    subprocess.run([*pip, "install", "--constraint", pins, origin(tmp_path)], check=True)

    [sample] = programs.parent.glob("lib/*/site-packages/reviewapp/bundled/samples/vendor-renewal")
    letter, sources = sample / "letters" / "version-a.docx", sample / "sources"
    command = [programs / "coldread", "review", letter, sources, "--json"]
    reviewed = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE)
    assert json.loads(reviewed.stdout)["verdict"] == "do_not_send"

    install.start(command=[programs / "coldread", "serve"])
    page, not_found = new_page(browser, install), []
    page.on("response", lambda response: response.status >= 400 and not_found.append(response.url))
    set_up_owner(page)
    page.get_by_role("button", name="Try a sample").first.click()
    expect(page.get_by_role("heading", name="Do not send").first).to_be_visible()
    assert not_found == []
