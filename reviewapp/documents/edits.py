"""Changes to a document's text, by position."""

from collections.abc import Iterable
from dataclasses import dataclass

from reviewapp.documents.model import Span


@dataclass(frozen=True, slots=True)
class Edit:
    """Put `replacement` where `span` is. An empty span inserts; an empty replacement deletes."""

    span: Span
    replacement: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text with edits that do not overlap applied."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        if edit.span.start < done:
            raise ValueError("Edits overlap.")
        pieces += [text[done : edit.span.start], edit.replacement]
        done = edit.span.end
    return "".join([*pieces, text[done:]])
