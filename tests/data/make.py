"""Makes a small data folder with this version: `python -m tests.data.make tests/data/VERSION`.

Make one for each release, and never make a released one again: it stands for what users hold.
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.support.environment import is_model_variable, is_product_variable

DATABASE = "coldread.sqlite3"


def make(target):
    with TemporaryDirectory() as scratch:
        for name in list(os.environ):
            if is_product_variable(name) or is_model_variable(name):
                del os.environ[name]
        os.environ |= {"COLDREAD_DATA": scratch, "DJANGO_SETTINGS_MODULE": "reviewapp.settings"}
        django.setup()
        fill()
        # The secret key and the queue stay behind.
        shutil.copytree(Path(scratch, "files"), target / "files")
        with closing(sqlite3.connect(Path(scratch, DATABASE))) as database:
            database.execute("PRAGMA page_size=1024")  # Most tables are empty, and take one page.
            database.execute("VACUUM INTO ?", [str(target / DATABASE)])


def fill():
    """A team of two, a letter stopped, corrected and approved, and a ledger of one month."""
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.core.management import call_command

    from reviewapp.ledger.model import LedgerRequest
    from reviewapp.llm.config import Engine
    from reviewapp.matters.services.files import version_add
    from reviewapp.runpages.services import named_run_start, uploads_store
    from reviewapp.statements.models import SavedLedger
    from reviewapp.teams.models import Role, Team
    from reviewapp.teams.services import installation_set_up, invitation_create, invitation_sign_up
    from tests.support import signing, statements
    from tests.support.browser import OWNER
    from tests.support.worker import finish_queued_jobs

    call_command("migrate", verbosity=0)
    owner, team = installation_set_up(**OWNER), Team.objects.get()
    invitation = invitation_create(
        team=team, actor=owner, email="approver@example.com", role=Role.APPROVER
    )
    approver = invitation_sign_up(invitation=invitation, name="Approver", password=None)

    matter = signing.new_matter(team, owner, signing.WRONG_LETTER)
    signing.finished_review(matter, owner, finish_queued_jobs)
    corrected = signing.WRONG_LETTER.replace("$950", "$590").encode()
    version_add(matter=matter, actor=owner, name="letter.txt", content=corrected)
    review = signing.finished_review(matter, owner, finish_queued_jobs)
    signing.approve(signing.ask(review, approver), approver)

    statement = statements.sections(statements.month(date(2026, 1, 1), count=3))
    files = uploads_store(team=team, uploads=[SimpleUploadedFile("january.pdf", statement)])
    ledger = SavedLedger(team=team, title="Operating account", created_by=owner)
    request = LedgerRequest(tuple(files), Engine.RULES)
    named_run_start(named=ledger, actor=owner, method="ledger", request=request)
    finish_queued_jobs()


if __name__ == "__main__":
    make(Path(sys.argv[1]))
