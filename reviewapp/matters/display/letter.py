"""Sets a letter's text as paragraphs and tables, and marks its findings and claims."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise

from reviewapp.documents.model import Span

LINE = re.compile(r"[^\n]+")
FIGURE = re.compile(r"\W*(?:[A-Z]{3} ?)?\d[\d,.' ]*\W*(?:[A-Z]{3})?")
SHORT_LINE = 70
SHORT_CELL = 18


@dataclass(frozen=True, slots=True)
class Mark:
    span: Span
    target: str = ""  # The id of what it links to on the page. Without one it is a highlight.
    style: str = ""
    label: str = ""
    rank: int = 0  # Where marks overlap the lowest rank shows, and then the shortest.


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    mark: Mark | None = None


@dataclass(frozen=True, slots=True)
class Cell:
    pieces: list[Piece]
    numeric: bool = False

    @property
    def short(self) -> bool:
        """Enough to stay on one line, as a date or an invoice number should."""
        return sum(len(piece.text) for piece in self.pieces) <= SHORT_CELL


@dataclass(frozen=True, slots=True)
class Paragraph:
    pieces: list[Piece]
    close: bool = False  # To the one before it.


@dataclass(frozen=True, slots=True)
class Grid:
    rows: list[list[Cell]]


Fill = Callable[[Span], list[Piece]]


def marked_text(text: str, marks: Sequence[Mark]) -> list[Paragraph | Grid]:
    return lay_out(text, partial(marked_pieces, text, marks))


def lay_out(text: str, fill: Fill) -> list[Paragraph | Grid]:
    """`fill` gives what stands in each paragraph or cell."""
    blocks: list[Paragraph | Grid] = []
    lines = (Span(*match.span()) for match in LINE.finditer(text))
    for tabbed, group in groupby(lines, key=lambda line: "\t" in line.of(text)):
        alike = list(group)
        if tabbed and len(alike) > 1:
            blocks.append(_grid(text, alike, fill))
        else:
            blocks.extend(_paragraphs(text, alike, fill))
    return blocks


def _paragraphs(text: str, lines: list[Span], fill: Fill) -> Iterator[Paragraph]:
    yield Paragraph(fill(lines[0]))
    for before, line in pairwise(lines):
        adjoins = before.end + 1 == line.start
        yield Paragraph(fill(line), close=adjoins and _same_block(before.of(text), line.of(text)))


def _same_block(before: str, line: str) -> bool:
    """Short lines that are not sentences are an address or a signature."""
    short = max(len(before), len(line)) < SHORT_LINE
    return short and not before.endswith((",", ":")) and not line.endswith(tuple(".,:;!?"))


def _grid(text: str, lines: list[Span], fill: Fill) -> Grid:
    ragged = [list(_cells(text, line)) for line in lines]
    width = max(map(len, ragged))
    rows = [row + [Span(0, 0)] * (width - len(row)) for row in ragged]
    numeric = [
        _holds_figures([cell.of(text) for cell in column]) for column in zip(*rows[1:], strict=True)
    ]
    return Grid([list(map(Cell, map(fill, row), numeric)) for row in ragged])


def _cells(text: str, line: Span) -> Iterator[Span]:
    start = line.start
    for cell in line.of(text).split("\t"):
        yield Span(start, start + len(cell))
        start += len(cell) + 1


def _holds_figures(column: list[str]) -> bool:
    return any(column) and all(FIGURE.fullmatch(cell) for cell in column if cell)


def marked_pieces(text: str, marks: Sequence[Mark], within: Span) -> list[Piece]:
    touching = [mark for mark in marks if mark.span.overlaps(within)]
    edges = {edge for mark in touching for edge in mark.span if within.start < edge < within.end}
    stretches = [Span(*pair) for pair in pairwise(sorted({*within, *edges}))]
    return [
        Piece("".join(stretch.of(text) for stretch in alike), mark)
        for mark, alike in groupby(stretches, key=partial(_topmost, touching))
    ]


def _topmost(marks: list[Mark], stretch: Span) -> Mark | None:
    covering = (mark for mark in marks if mark.span.covers(stretch))
    return min(
        covering, key=lambda mark: (mark.rank, mark.span.end - mark.span.start), default=None
    )
