"""What is counted rather than timed, from inside this process on a new SQLite install."""

import time
from functools import cache
from unittest.mock import patch
from uuid import uuid4

import pymupdf
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from reviewapp.documents import isolation
from reviewapp.matters.models import Matter
from reviewapp.matters.services.files import source_add, version_add
from reviewapp.matters.services.matters import matter_create
from reviewapp.matters.services.reviews import review_start
from reviewapp.teams.services import installation_set_up
from tests.benchmark.line import Line
from tests.benchmark.matters import sample
from tests.support.browser import OWNER
from tests.support.worker import finish_queued_jobs


@cache
def _owner():
    call_command("migrate", verbosity=0)
    return installation_set_up(**OWNER)


def _matter_with(sources):
    matter = matter_create(team=_owner().memberships.get().team, actor=_owner())
    for name, content in sources.items():
        source_add(matter=matter, actor=_owner(), name=name, content=content)
    return matter


def _review_version(matter, letter):
    version_add(matter=matter, actor=_owner(), name=letter[0], content=letter[1])
    review = review_start(matter=matter, actor=_owner())
    finish_queued_jobs()
    review.refresh_from_db()
    assert review.verdict, review.run.reason
    return review


def second_version(folder):
    first, sources = sample("version-a.docx")
    invoice = pymupdf.open(stream=sources.pop("invoice-BW-771204.pdf"))
    sources["scanned-invoice.png"] = invoice[0].get_pixmap(dpi=150).tobytes()
    with patch.object(isolation, "perform", wraps=isolation.perform) as parser:
        matter = _matter_with(sources)
        _review_version(matter, first)
        before = _times_parsed(sources, parser)
        _review_version(matter, sample("clean.docx")[0])
        again = _times_parsed(sources, parser) - before
    yield Line(
        f"a second version, with the same {len(sources)} sources, one of them a scan",
        f"{again} parsed or OCRed again, after {before} readings for the first",
        "none",
        before >= len(sources) and again == 0,
    )


def _times_parsed(sources, parser):
    return sum(call.args[0].name in sources for call in parser.call_args_list)


def queries_at_scale(folder):
    letter, sources = sample()
    review = _review_version(_matter_with(sources), letter)
    client = Client(SERVER_NAME="localhost")
    client.force_login(_owner())
    pages = {"matter list": "/", "dashboard": review.matter.get_absolute_url()}
    costs = {}
    for matters in (10, 10_000):
        _copy(review, times=matters - Matter.objects.count())
        costs[matters] = {name: _cost(client, path) for name, path in pages.items()}
    for name in pages:
        (few, _), (many, seconds) = costs[10][name], costs[10_000][name]
        yield Line(
            f"{name} with 10,000 matters",
            f"{many} queries ({seconds * 1000:.0f} ms), against {few} with 10",
            "the same number",
            many == few,
        )


def _cost(client, path):
    client.get(path)  # Templates are compiled on first use.
    with CaptureQueriesContext(connection) as queries:
        started = time.perf_counter()
        assert client.get(path).status_code == 200
        return len(queries), time.perf_counter() - started


@transaction.atomic
def _copy(review, *, times):
    """Reviewed matters, each with the rows that a list of them reads."""
    for _ in range(times):
        run_id = uuid4()
        matter = _insert_like(review.matter, id=uuid4(), latest_review_id=run_id)
        letter = _insert_like(review.version.letter, id=uuid4(), matter_id=matter.pk)
        version = _insert_like(review.version, id=None, matter_id=matter.pk, letter_id=letter.pk)
        _insert_like(review.run, id=run_id)
        _insert_like(review, run_id=run_id, version_id=version.pk)


def _insert_like(row, **changes):
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    return type(row).objects.create(**values | changes)
