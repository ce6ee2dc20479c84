"""A document as it would be with edits made, for reviewing a revision that is not yet a file."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Block, Document, Span


def edited(document: Document, edits: Iterable[Edit]) -> Document:
    """The document with its text edited and every span moved to match."""
    ordered = sorted(edits, key=lambda edit: edit.span)
    if not ordered:
        return document
    text, mover = apply_edits(document.text, ordered), _Mover(ordered)
    pages = (
        replace(
            page,
            span=Span(
                mover.start(page.span.start),
                mover.start(page.span.end) if page.span.end < len(document.text) else len(text),
            ),
            words=tuple(
                word._replace(
                    start=(start := mover.end(word.start)), end=start + word.end - word.start
                )
                for word in page.words
                if not mover.changes(Span(word.start, word.end))
            ),
        )
        for page in document.pages
    )
    tables = (
        replace(
            table,
            rows=tuple(
                row
                for row in (tuple(map(mover.span, row)) for row in table.rows)
                if any(cell.of(text) for cell in row)
            ),
        )
        for table in document.tables
    )
    attachments = tuple(
        replace(each, offset=mover.end(each.offset))
        for each in document.attachments
        if not mover.changes(Span(each.offset, each.offset + len(each.document.text)))
    )
    return replace(
        document,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
        text=text,
        pages=tuple(pages),
        blocks=tuple(_blocks(document, text, mover)),
        tables=tuple(table for table in tables if table.rows),
        attachments=attachments,
        doubtful=tuple(mover.span(span) for span in document.doubtful if not mover.changes(span)),
    )


class _Mover:
    """Carries offsets across edits. New text at a boundary goes to the span that it touches."""

    def __init__(self, edits: list[Edit]) -> None:
        self._edits = edits

    def span(self, span: Span) -> Span:
        start = self.start(span.start)
        return Span(start, max(start, self.end(span.end)))

    def start(self, offset: int) -> int:
        """Where an offset goes, keeping before any text put in at it."""
        shift = 0
        for edit in self._edits:
            if edit.span.start >= offset:
                break
            if edit.span.end > offset:
                return edit.span.start + shift + len(edit.replacement)
            shift += len(edit.replacement) - (edit.span.end - edit.span.start)
        return offset + shift

    def end(self, offset: int) -> int:
        """Where an offset goes, keeping after any text put in at it."""
        inserted = (len(edit.replacement) for edit in self._edits if edit.span == (offset, offset))
        return self.start(offset) + sum(inserted)

    def changes(self, span: Span) -> bool:
        return any(edit.span.overlaps(span) for edit in self._edits)


def _blocks(document: Document, text: str, mover: _Mover) -> Iterator[Block]:
    """A block for each line of the new text, like the old block in which the line begins."""
    moved = [(mover.span(block.span), block) for block in document.blocks]
    index, start = 0, 0
    for line in text.split("\n"):
        span = Span(start, start + len(line))
        while index + 1 < len(moved) and moved[index][0].end <= start:
            index += 1
        in_attachment = any(
            mover.span(Span(a.offset, a.offset + len(a.document.text))).covers(span)
            for a in document.attachments
        )
        if line.strip() and not in_attachment:
            yield replace(moved[index][1], span=span) if moved else Block(span)
        start = span.end + 1
