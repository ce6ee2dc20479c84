"""A document as it would be with edits made, for reviewing a revision that is not yet a file."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from reviewapp.documents.builder import cell_spans, table_of
from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Attachment, Block, Document, Page, Role, Span, Table


def edited(document: Document, edits: Iterable[Edit]) -> Document:
    """The document with its text edited and every span moved to match."""
    ordered = sorted(edits, key=lambda edit: edit.span)
    if not ordered:
        return document
    text, mover = apply_edits(document.text, ordered), _Mover(ordered)
    attachments = tuple(
        replace(each, offset=mover.after(each.offset))
        for each in document.attachments
        if not mover.changes(_extent(each))
    )
    lines = [line for line in _lines(text) if not any(_extent(a).covers(line) for a in attachments)]
    blocks = tuple(_blocks(document, lines, text, mover))
    return replace(
        document,
        sha256=hashlib.sha256(text.encode(errors="replace")).hexdigest(),
        text=text,
        pages=tuple(_page(page, document, mover) for page in document.pages),
        blocks=blocks,
        tables=tuple(_tables(document, blocks, text, mover)),
        attachments=attachments,
        doubtful=tuple(mover.kept(span) for span in document.doubtful if not mover.changes(span)),
    )


class _Mover:
    """Carries offsets across edits."""

    def __init__(self, edits: list[Edit]) -> None:
        self._edits = edits

    def before(self, offset: int) -> int:
        """Where an offset goes, keeping before any text put in at it."""
        shift = 0
        for (start, end), replacement in ((edit.span, edit.replacement) for edit in self._edits):
            if start >= offset:
                break
            shift += len(replacement) - (min(end, offset) - start)
        return offset + shift

    def after(self, offset: int) -> int:
        """Where an offset goes, keeping after any text put in at it."""
        inserted = (len(edit.replacement) for edit in self._edits if edit.span == (offset, offset))
        return self.before(offset) + sum(inserted)

    def changes(self, span: Span) -> bool:
        return any(edit.span.overlaps(span) for edit in self._edits)

    def kept(self, span: Span) -> Span:
        """Where a span that no edit changes goes."""
        return span.shifted(self.after(span.start) - span.start)

    def grown(self, span: Span) -> Span:
        """Where a span goes, taking in any text put in at its ends."""
        return Span(self.before(span.start), self.after(span.end))


def _extent(attachment: Attachment) -> Span:
    return Span(0, len(attachment.document.text)).shifted(attachment.offset)


def _lines(text: str) -> Iterator[Span]:
    start = 0
    for line in text.split("\n"):
        if line.strip():
            yield Span(start, start + len(line))
        start += len(line) + 1


def _blocks(document: Document, lines: list[Span], text: str, mover: _Mover) -> Iterator[Block]:
    """A block for each line, like the old block in which it begins."""
    old = [replace(block, span=mover.grown(block.span)) for block in document.blocks]
    for line in lines:
        block = next((each for each in old if each.span.end > line.start), Block(line))
        if "\t" in line.of(text):
            block = replace(block, role=Role.ROW)
        elif block.role is Role.ROW and block.span != line:
            block = replace(block, role=Role.PARAGRAPH)
        yield replace(block, span=line)


def _tables(
    document: Document, blocks: Iterable[Block], text: str, mover: _Mover
) -> Iterator[Table]:
    """Each table, made afresh from the rows that now lie where it did."""
    for table in document.tables:
        extent = mover.grown(Span(table.rows[0][0].start, table.rows[-1][-1].end))
        rows = [
            cell_spans(block.span.of(text).split("\t"), block.span.start)
            for block in blocks
            if block.role is Role.ROW and block.span.overlaps(extent)
        ]
        if rows:
            yield table_of(rows, table.title)


def _page(page: Page, document: Document, mover: _Mover) -> Page:
    start, end = page.span
    span = Span(
        mover.before(start), (mover.after if page is document.pages[-1] else mover.before)(end)
    )
    spans = ((word, Span(word.start, word.end)) for word in page.words)
    words = (
        word._replace(**mover.kept(old)._asdict()) for word, old in spans if not mover.changes(old)
    )
    return replace(page, span=span, words=tuple(words))
