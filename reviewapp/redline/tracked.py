"""A letter with edits made, as a Word file: tracked, or clean.

A Word letter keeps its own file and formatting. Any other is set in a new one, and so is a Word
letter in which an edit has no words to hold on to, such as a change to an automatic number.
"""

from collections.abc import Iterable

from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Document
from reviewapp.documents.word.package import Package
from reviewapp.redline.accepting import accept_all
from reviewapp.redline.drafts import own_draft
from reviewapp.redline.marking import can_mark, mark
from reviewapp.redline.narrowing import narrowed
from reviewapp.redline.typesetting import new_draft

_STORIES = ("header", "footer", "footnotes", "endnotes")


def tracked_changes(
    data: bytes, document: Document, edits: Iterable[Edit], *, author: str
) -> bytes:
    """The letter with each edit as a tracked change. Changes that it already held are left open."""
    return _marked(data, document, edits, author).saved()


def accepted(data: bytes, document: Document, edits: Iterable[Edit]) -> bytes:
    """The letter with the edits made and no tracked change left, ready to be the next version."""
    package = _marked(data, document, edits, author="")
    stories = (name for kind in _STORIES for name in package.related_names(package.main, kind))
    for name in (package.main, *stories):
        accept_all(package.part(name))
    return package.saved()


def _marked(data: bytes, document: Document, edits: Iterable[Edit], author: str) -> Package:
    changes = narrowed(document.text, edits)
    draft = own_draft(data, document)
    if draft is None or not all(can_mark(draft, change) for change in changes):
        draft = new_draft(document)
    mark(draft, document.text, changes, author)
    return draft.package
