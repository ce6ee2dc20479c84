"""Keeps a page that was opened earlier from silently undoing what a colleague has set since."""

import hashlib

from django.http import QueryDict

from reviewapp.matters.forms.preparing import PrepareForm, SourceForm
from reviewapp.matters.models import Matter, MatterFile
from reviewapp.matters.selectors import files_of
from reviewapp.matters.services.matters import OPTION_NAMES, Options

STAMP = "choices_seen"
STALE = (
    "This matter’s options or sources were changed after you opened this page, so your choices "
    "were not saved. Any files were. Reload the page and choose again."
)


def stamp_of(matter: Matter | None) -> str:
    """Stands for every choice that the page can save."""
    sources = files_of(matter, MatterFile.Part.SOURCE) if matter else []
    marks = [(f.pk, f.chosen_kind, f.internal) for f in sources if f.chosen_kind or f.internal]
    options = [str(getattr(matter or Options(), name)) for name in OPTION_NAMES]
    return hashlib.sha256(repr((options, marks)).encode()).hexdigest()


def is_stale(sent: QueryDict, form: PrepareForm, matter: Matter) -> bool:
    if sent.get(STAMP, stamp_of(matter)) == stamp_of(matter):
        return False
    # The page's own last save may not have answered yet. Then it holds what is already stored.
    rows = (SourceForm(sent, file=file) for file in files_of(matter, MatterFile.Part.SOURCE))
    stored = Options(**{name: getattr(matter, name) for name in OPTION_NAMES})
    options_differ = form.is_valid() and form.options() != stored
    return options_differ or any(row.was_on_the_page and row.has_changed() for row in rows)
