"""A letter with the revision's edits in place: old words struck out, new words after them."""

from collections.abc import Sequence
from functools import partial

from reviewapp.documents.model import Span
from reviewapp.matters.display.letter import Grid, Mark, Paragraph, Piece, lay_out
from reviewapp.review.report import ReportEdit


def redline(text: str, edits: Sequence[ReportEdit]) -> list[Paragraph | Grid]:
    in_order = sorted(edits, key=lambda edit: (edit.start, edit.end))
    return lay_out(text, partial(_pieces, text, in_order))


def _pieces(text: str, edits: Sequence[ReportEdit], within: Span) -> list[Piece]:
    pieces, done = [], within.start
    for edit in edits:
        span, target = edit.edit.span, f"edit-{edit.id}"
        ends_here = within.start <= _last_place(text, edit) <= within.end
        if not (ends_here or span.overlaps(within)):
            continue
        start = min(max(edit.start, within.start), within.end)
        end = max(min(edit.end, within.end), start)
        pieces.append(Piece(text[done:start]))
        pieces.append(Piece(text[start:end], Mark(span, target, "deleted", "Deleted")))
        if ends_here:
            pieces.append(Piece(edit.new, Mark(span, target, "inserted", "Inserted")))
        done = end
    pieces.append(Piece(text[done : within.end]))
    return [piece for piece in pieces if piece.text]


def _last_place(text: str, edit: ReportEdit) -> int:
    """Where the new words are drawn. Blank lines are not, so they go to the line before."""
    on_a_line = text[edit.end : edit.end + 1] not in ("", "\n")
    if edit.start == edit.end and on_a_line:
        return edit.end
    return len(text[: edit.end].rstrip("\n")) or len(text) - len(text.lstrip("\n"))
