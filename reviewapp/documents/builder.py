"""Assembles a Document line by line, keeping the span of everything that it is given."""

import hashlib
from collections.abc import Iterable, Sequence

from reviewapp.documents.characters import one_line
from reviewapp.documents.model import (
    Attachment,
    Block,
    Document,
    Format,
    HiddenText,
    Page,
    Role,
    Span,
    Table,
)
from reviewapp.documents.notices import COMMENTS, STRUCK
from reviewapp.documents.upload import Upload

Row = tuple[Span, ...]


def cell_spans(cells: Iterable[str], start: int) -> Row:
    """Where each cell stands, in a row that begins at `start`."""
    spans = []
    for cell in cells:
        spans.append(Span(start, start + len(cell)))
        start += len(cell) + 1
    return tuple(spans)


def table_of(rows: Sequence[Row], title: str = "") -> Table:
    """A table of the rows, with short ones made up by empty cells."""
    width = max(map(len, rows))
    padded = (row + (Span(row[-1].end, row[-1].end),) * (width - len(row)) for row in rows)
    return Table(tuple(padded), title)


class Builder:
    def __init__(self) -> None:
        self._lines: list[str] = []
        self.offset = 0  # Where the next line will start.
        self.blocks: list[Block] = []
        self.tables: list[Table] = []
        self.pages: list[Page] = []
        self.attachments: list[Attachment] = []
        self.doubtful: list[Span] = []
        self.hidden: list[HiddenText] = []
        self.warnings: list[str] = []
        self.unread: list[str] = []
        self.awaits_ocr = False

    def line(self, text: str, role: Role = Role.PARAGRAPH, place: str = "") -> Span:
        """Add a line exactly as it is given."""
        span = self._append(text)
        self.blocks.append(Block(span, role, place))
        return span

    def paragraph(self, text: str, role: Role = Role.PARAGRAPH, place: str = "") -> None:
        """Add text as one tidy line, unless it is blank."""
        if text := one_line(text):
            self.line(text, role, place or f"paragraph {len(self.blocks) + 1}")

    def row(self, cells: Sequence[str], place: str = "") -> Row:
        """Add a row of cells exactly as they are given. At least one must hold text."""
        text = "\t".join(cells).rstrip("\t")
        return cell_spans(text.split("\t"), self.line(text, Role.ROW, place).start)

    def table(self, rows: Iterable[Sequence[str]]) -> None:
        """Add tidied rows as a table, leaving out the empty ones."""
        name = f"table {len(self.tables) + 1}"
        tidy = filter(any, ([one_line(cell) for cell in row] for row in rows))
        self.mark_table([self.row(row, f"{name}, row {n}") for n, row in enumerate(tidy, 1)])

    def mark_table(self, rows: Sequence[Row], title: str = "") -> None:
        if rows:
            self.tables.append(table_of(rows, title))

    def hide(self, text: str, reason: str, page: int | None = None) -> None:
        if text := one_line(text):
            self.hidden.append(HiddenText(text, reason, page))

    def warn_of_comments(self, comments: Iterable[str]) -> None:
        self.warnings.append(f"{COMMENTS}: “{'”, “'.join(map(one_line, comments))}”")

    def warn_of_struck(self, passages: Iterable[str]) -> None:
        self.warnings.append(f"{STRUCK}: “{one_line(' '.join(passages))}”")

    def attach(self, document: Document) -> None:
        offset = self._append(document.text).start
        self.attachments.append(Attachment(offset, document))
        self.doubtful += [span.shifted(offset) for span in document.doubtful]
        self.hidden += document.hidden
        self.warnings += [f"{document.name}: {warning}" for warning in document.warnings]
        self.unread += [f"{document.name}: {part}" for part in document.unread]
        self.awaits_ocr |= document.awaits_ocr

    def finish(self, upload: Upload, format: Format) -> Document:
        return Document(
            name=upload.name,
            sha256=hashlib.sha256(upload.data).hexdigest(),
            format=format,
            text="\n".join(self._lines),
            pages=tuple(self.pages),
            blocks=tuple(self.blocks),
            tables=tuple(self.tables),
            attachments=tuple(self.attachments),
            doubtful=tuple(self.doubtful),
            hidden=tuple(self.hidden),
            warnings=tuple(dict.fromkeys(self.warnings)),
            unread=tuple(dict.fromkeys(self.unread)),
            awaits_ocr=self.awaits_ocr,
        )

    def _append(self, text: str) -> Span:
        span = Span(self.offset, self.offset + len(text))
        self._lines.append(text)
        self.offset = span.end + 1
        return span
