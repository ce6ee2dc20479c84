"""A document as rows of cells with positions, so that a figure can be tied to its label."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from reviewapp.documents.model import Document, Page, Span, Word

WIDEST_SPACE = 0.75  # Times the height of the type. A wider gap parts two cells.
PLAIN_SPACE = 0.3  # Words as close as this are one cell, even where the text has a tab.
# A text without pages is given positions as if it were typed, with wide tab stops.
CHARACTER_WIDTH, LINE_HEIGHT, TAB_WIDTH = 6, 12, 1000

_CELL = re.compile(r"[^\s|](?:[^\s|]| (?![\s|]|\Z)|\u00a0|\u202f)*")


@dataclass(frozen=True, slots=True)
class Cell:
    """Words that stand together. `text` is what `span` covers, character for character."""

    text: str
    span: Span
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def overlap(self, other: "Cell") -> float:
        """The width that two cells share; if negative, the distance between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def part(self, start: int, end: int | None = None) -> "Cell":
        """Some of its characters, less the spaces around them, placed in proportion."""
        words = self.text[start:end]
        start += len(words) - len(words.lstrip())
        end = start + len(words.strip())
        width = (self.right - self.left) / max(len(self.text), 1)
        return replace(
            self,
            text=words.strip(),
            span=Span(start, end).shifted(self.span.start),
            left=self.left + start * width,
            right=self.left + end * width,
        )


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[Cell, ...]
    page: int | None

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)

    @property
    def span(self) -> Span:
        return span_of(self.cells)


def span_of(cells: Iterable[Cell]) -> Span:
    starts, ends = zip(*(cell.span for cell in cells), strict=True)
    return Span(min(starts), max(ends))


def printed_rows(document: Document) -> list[Row]:
    """Rows by where the words stand on each page; for a file without pages, by its lines."""
    if not any(page.words for page in document.pages):
        return written_rows(document)
    return [
        Row(tuple(_cells(document.text, line)), page.number)
        for page in document.pages
        for line in _lines(page)
    ]


def written_rows(document: Document) -> list[Row]:
    """Rows by the lines and tabs of the text alone."""
    end = document.attachments[0].offset if document.attachments else len(document.text)
    lines = re.compile(r"[^\n]+").finditer(document.text, 0, end)
    rows = (
        Row(tuple(_typed_cells(line, number)), document.page_at(line.start()))
        for number, line in enumerate(lines)
    )
    return [row for row in rows if row.cells]


def _typed_cells(line: re.Match[str], number: int) -> Iterator[Cell]:
    top = number * LINE_HEIGHT
    for words in _CELL.finditer(line[0]):
        *earlier_cells, indent = line[0][: words.start()].split("\t")
        left = len(earlier_cells) * TAB_WIDTH + len(indent) * CHARACTER_WIDTH
        right = left + min(len(words[0]) * CHARACTER_WIDTH, TAB_WIDTH - 1)
        span = Span(*words.span()).shifted(line.start())
        yield Cell(words[0], span, left, top, right, top + LINE_HEIGHT)


def _middle(word: Word) -> float:
    return (word.top + word.bottom) / 2


def _lines(page: Page) -> Iterator[list[Word]]:
    lines: list[list[Word]] = []
    for word in sorted(page.words, key=_middle):
        if lines and _is_level_with(lines[-1], word):
            lines[-1].append(word)
        else:
            lines.append([word])
    return (sorted(line, key=lambda word: word.left) for line in lines)


def _is_level_with(line: list[Word], word: Word) -> bool:
    typical = line[len(line) // 2]
    height = min(typical.bottom - typical.top, word.bottom - word.top)
    return _middle(word) - _middle(typical) <= height / 2


def _cells(text: str, line: list[Word]) -> Iterator[Cell]:
    groups = [[line[0]]]
    for word in line[1:]:
        if _follows_on(text, groups[-1][-1], word):
            groups[-1].append(word)
        else:
            groups.append([word])
    for words in groups:
        span = Span(words[0].start, words[-1].end)
        top, bottom = min(word.top for word in words), max(word.bottom for word in words)
        yield Cell(
            span.of(text).replace("\t", " "), span, words[0].left, top, words[-1].right, bottom
        )


def _follows_on(text: str, last: Word, word: Word) -> bool:
    between = text[last.end : word.start]
    if word.start < last.end or between.strip(" \u00a0\t"):
        return False
    widest = PLAIN_SPACE if "\t" in between else WIDEST_SPACE
    return word.left - last.right < widest * (word.bottom - word.top)
