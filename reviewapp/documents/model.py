"""A file as reviewers see it: one text, and the way back from any character to its place."""

from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Format(StrEnum):
    PDF = "pdf"
    DOCX = "docx"
    SPREADSHEET = "spreadsheet"
    CSV = "csv"
    EMAIL = "email"
    HTML = "html"
    MARKDOWN = "markdown"
    TEXT = "text"
    IMAGE = "image"
    ARCHIVE = "archive"


class Span(NamedTuple):
    """Half-open character offsets into a document's text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)


class Word(NamedTuple):
    """A stretch of text and its box on the upright page, in points from the top left."""

    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, slots=True)
class Page:
    number: int
    span: Span
    width: float
    height: float
    words: tuple[Word, ...] = ()
    ocr: bool = False
    angle: float = 0  # Degrees anticlockwise by which the page was turned to stand upright.


class Role(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    ROW = "row"
    MARGIN = "margin"  # Headers, footers and page numbers.
    NOTE = "note"


@dataclass(frozen=True, slots=True)
class Block:
    """One line of the text: a whole paragraph, or a table row with a tab between its cells."""

    span: Span
    role: Role = Role.PARAGRAPH
    place: str = ""  # For a file without pages: "paragraph 12", "Ledger, row 4".


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of equal length, so that a column has one index. An empty cell has an empty span."""

    rows: tuple[tuple[Span, ...], ...]
    title: str = ""


@dataclass(frozen=True, slots=True)
class HiddenText:
    """Text that a person looking at the document would not see. It is kept out of `text`."""

    text: str
    reason: str
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Attachment:
    """A file inside an e-mail or archive, whose text stands in its parent's at `offset`."""

    offset: int
    document: "Document"


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    sha256: str
    format: Format
    text: str
    # Pages, blocks and tables are the document's own; each attachment holds its own.
    pages: tuple[Page, ...] = ()
    blocks: tuple[Block, ...] = ()
    tables: tuple[Table, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    # These take in the attachments too.
    doubtful: tuple[Span, ...] = ()
    hidden: tuple[HiddenText, ...] = ()
    warnings: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # A sentence for each part not read; any rules out `ready`.
    awaits_ocr: bool = False

    def page_at(self, offset: int) -> int | None:
        """The number of the page that holds a character, within its attachment if it is in one."""
        for attachment in self.attachments:
            if 0 <= offset - attachment.offset < len(attachment.document.text):
                return attachment.document.page_at(offset - attachment.offset)
        if not self.pages:
            return None
        index = bisect_right(self.pages, offset, key=lambda page: page.span.start)
        return self.pages[max(index - 1, 0)].number
