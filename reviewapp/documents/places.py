"""From a stretch of text back to where it stands: a box on a page, a paragraph, a cell."""

from bisect import bisect_right
from typing import NamedTuple

from reviewapp.documents.model import Attachment, Document, Page, Span, Word


class Box(NamedTuple):
    """Part of one line, in fractions of its page. `offset` is that of its first character."""

    page: int
    offset: int
    left: float
    top: float
    right: float
    bottom: float


def boxes(document: Document, span: Span) -> list[Box]:
    """The boxes that highlight a span: one for each line of print that it touches."""
    found = [
        box
        for page in document.pages
        if page.words and span.overlaps(Span(page.words[0].start, page.words[-1].end))
        for box in _boxes_on(page, span)
    ]
    for attachment in document.attachments:
        inner = boxes(attachment.document, span.shifted(-attachment.offset))
        found += [box._replace(offset=box.offset + attachment.offset) for box in inner]
    return found


def place_of(document: Document, offset: int) -> str:
    """Where a character is, for a person: "page 7", "paragraph 12", "invoice.pdf, page 1"."""
    if attachment := attachment_at(document, offset):
        inner = place_of(attachment.document, offset - attachment.offset)
        return ", ".join(filter(None, (attachment.document.name, inner)))
    if document.pages:
        return f"page {document.page_at(offset)}"
    index = bisect_right(document.blocks, offset, key=lambda block: block.span.start)
    return document.blocks[max(index - 1, 0)].place if document.blocks else ""


def attachment_at(document: Document, offset: int) -> Attachment | None:
    holding = (a for a in document.attachments if 0 <= offset - a.offset < len(a.document.text))
    return next(holding, None)


def _boxes_on(page: Page, span: Span) -> list[Box]:
    lines: list[list[Word]] = []
    for word in page.words:
        if span.overlaps(Span(word.start, word.end)):
            if lines and _follows(lines[-1][-1], word):
                lines[-1].append(word)
            else:
                lines.append([word])
    return [
        Box(
            page.number,
            max(words[0].start, span.start),
            _share(words[0].left, page.width),
            _share(min(word.top for word in words), page.height),
            _share(words[-1].right, page.width),
            _share(max(word.bottom for word in words), page.height),
        )
        for words in lines
    ]


def _follows(before: Word, word: Word) -> bool:
    return word.left >= before.left and before.top < (word.top + word.bottom) / 2 < before.bottom


def _share(position: float, length: float) -> float:
    return min(max(position / length, 0), 1)
