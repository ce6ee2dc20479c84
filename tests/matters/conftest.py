import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from reviewapp.matters.models import Review
from reviewapp.matters.services.files import source_add, version_add
from reviewapp.matters.services.matters import matter_create
from reviewapp.matters.services.reviews import review_start
from tests.support import panel

ASSUMPTION = "She wrote no other e-mail."
CONCEDED = "You wrote on February 2 that the pumps are sound"


def upload(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def text_of(response):
    return " ".join(response.text.split())


def _object_to_the_admission(call):
    stands = panel.ADMITTED in panel.draft_in(call)[1]
    return panel.reading(call, [panel.finding(assumes=[ASSUMPTION])] if stands else [])


def _revise(call):
    return panel.edits((panel.ADMITTED, CONCEDED), ("them repaired", "them inspected"))


objecting_panel = panel.panel({"Opposing counsel": _object_to_the_admission, "Reviser": _revise})


@pytest.fixture
def signed_in(client, author):
    client.force_login(author)
    return client


@pytest.fixture
def matter(team, author):
    """A letter and one source, not yet reviewed."""
    made = matter_create(team=team, actor=author, title="Pumps")
    version_add(matter=made, actor=author, name="letter.txt", content=panel.LETTER.encode())
    source_add(matter=made, actor=author, name="mail.eml", content=panel.MAIL.encode())
    return made


@pytest.fixture
def run_review(author, finish_runs):
    def run(matter):
        started = review_start(matter=matter, actor=author)
        finish_runs()
        matter.refresh_from_db()
        return Review.objects.get(pk=started.pk)

    return run


@pytest.fixture
def faulted(model, matter, run_review):
    """A review that confirmed one finding, with an assumption, and suggests two edits."""
    model.script = objecting_panel
    return run_review(matter)
