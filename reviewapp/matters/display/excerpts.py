"""A passage of a text that has no pages, highlighted in just enough of what surrounds it."""

from dataclasses import dataclass

from reviewapp.documents.model import Document, Span
from reviewapp.documents.places import attachment_at
from reviewapp.matters.display.letter import (
    Grid,
    Mark,
    Paragraph,
    Piece,
    marked_pieces,
    marked_text,
)

CONTEXT_CHARACTERS = 200
NEARBY_CHARACTERS = 45


@dataclass(frozen=True, slots=True)
class HeadedCell:
    heading: str
    pieces: list[Piece]


def row_around(document: Document, span: Span) -> list[HeadedCell]:
    """The table row that holds the passage, as cells that can wrap. Empty where no one row does."""
    if attachment := attachment_at(document, span.start):
        return row_around(attachment.document, span.shifted(-attachment.offset))
    text = document.text
    for table in document.tables:
        for row in table.rows[1:]:
            filled = [cell for cell in row if cell.start < cell.end]
            if filled and Span(filled[0].start, filled[-1].end).covers(span):
                return [
                    HeadedCell(heading.of(text), marked_pieces(text, [Mark(span)], cell))
                    for heading, cell in zip(table.rows[0], row, strict=True)
                    if cell in filled
                ]
    return []


def text_around(text: str, span: Span) -> list[Paragraph | Grid]:
    excerpt, highlight = _excerpt(text, span, CONTEXT_CHARACTERS)
    return marked_text(excerpt, [highlight])


def words_around(text: str, span: Span) -> list[Piece]:
    """Enough to tell one mention of a figure from another."""
    excerpt, highlight = _excerpt(text, span, NEARBY_CHARACTERS)
    return marked_pieces(excerpt.replace("\t", " "), [highlight], Span(0, len(excerpt)))


def _excerpt(text: str, span: Span, reach: int) -> tuple[str, Mark]:
    lines = whole_lines(text, span)
    word_start = text.rfind(" ", 0, max(span.start - reach, 0)) + 1
    word_end = _next(" ", text, span.end + reach)
    shown = Span(max(lines.start, word_start), min(lines.end, word_end))
    before = "… " if shown.start > lines.start else ""
    after = " …" if shown.end < lines.end else ""
    highlight = Mark(span.shifted(len(before) - shown.start))
    return before + shown.of(text) + after, highlight


def whole_lines(text: str, span: Span) -> Span:
    return Span(text.rfind("\n", 0, span.start) + 1, _next("\n", text, span.end))


def _next(character: str, text: str, offset: int) -> int:
    found = text.find(character, offset)
    return len(text) if found < 0 else found
