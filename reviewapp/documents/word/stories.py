"""Writes a stretch of Word's paragraphs and tables: the body, a header, a note, a text box."""

from collections.abc import Iterator
from typing import NamedTuple

from reviewapp.documents import prose
from reviewapp.documents.builder import Builder, Row
from reviewapp.documents.markup import Element
from reviewapp.documents.model import Role
from reviewapp.documents.word.numbering import Numbering
from reviewapp.documents.word.package import REMOVED, Package, W, children, find, number, raw_text
from reviewapp.documents.word.pieces import SPACE, Piece, split, text_of, tidied
from reviewapp.documents.word.runs import RunReader, shown_children
from reviewapp.documents.word.styles import Styles

_PARAGRAPH, _TABLE, _ROW, _CELL = (W + name for name in ("p", "tbl", "tr", "tc"))
_LONGEST_HEADING = 120
_LONGEST_CELL = 400
_MAX_SPAN = 63  # Word's own limit on columns.


class Anchor(NamedTuple):
    """A piece, and where it stands in the document's text."""

    offset: int
    piece: Piece


class StoryWriter:
    def __init__(self, package: Package, builder: Builder) -> None:
        self._builder = builder
        self._styles = Styles(package.related("styles"))
        self._numbering = Numbering(package.related("numbering"), self._styles)
        self._tabbed: list[Row] = []
        self._paragraphs = self._tables = 0
        self.runs = RunReader(package, self._styles)
        self.anchors: list[Anchor] = []

    def write(
        self, story: Element, role: Role | None = None, place: str = "", label: str = ""
    ) -> None:
        """Write a story. `role` and `place`, if given, apply to all of it; `label` opens it."""
        carried = [Piece(label), SPACE] if label else []
        for block in _within(story, {_PARAGRAPH, _TABLE}):
            if block.tag == _TABLE:
                self._end_tabbed()
                self._table(block, role, place)
            elif _is_merged_with_next(block):
                carried += self.runs.read(block)
            else:
                self._paragraph(
                    block, self._label(block) + carried + self.runs.read(block), role, place
                )
                carried = []
            self._text_boxes(role)
        self._line(tidied(carried), role or Role.PARAGRAPH, place)
        self._end_tabbed()

    def _label(self, paragraph: Element) -> list[Piece]:
        label = self._numbering.label(paragraph)
        return [Piece(label), SPACE] if label else []

    def _paragraph(
        self, paragraph: Element, pieces: list[Piece], role: Role | None, place: str
    ) -> None:
        if not text_of(pieces).strip():
            return
        self._paragraphs += not place
        place = place or f"paragraph {self._paragraphs}"
        for line in split(pieces, "\n"):
            cells = [cell for cell in map(tidied, split(line, "\t")) if cell]
            if role is None and _is_tabbed_row(cells):
                self._tabbed.append(self._row(cells, place))
                continue
            self._end_tabbed()
            heading = self._styles.is_heading(paragraph) and len(text_of(line)) < _LONGEST_HEADING
            self._line(tidied(line), role or (Role.HEADING if heading else Role.PARAGRAPH), place)

    def _table(self, table: Element, role: Role | None, place: str) -> None:
        self._tables += 1
        name, rows = f"table {self._tables}", []
        live = [row for row in _within(table, {_ROW}) if find(row, "trPr/del") is None]
        grid = [list(_within(row, {_CELL})) for row in live]
        is_frame = role is not None or all(len(cells) == 1 for cells in grid)
        for index, (row, cells) in enumerate(zip(live, grid, strict=True), 1):
            if is_frame or _sets_out_prose(cells):
                self._prose_row(row, cells, role, place)
                continue
            texts = self._cell_texts(row, cells)
            if any(texts):
                rows.append(self._row(texts, place or f"{name}, row {index}"))
            for nested in (each for cell in cells for each in _within(cell, {_TABLE, _PARAGRAPH})):
                if nested.tag == _TABLE:
                    self._table(nested, role, place)
        self._builder.mark_table(rows)

    def _prose_row(self, row: Element, cells: list[Element], role: Role | None, place: str) -> None:
        """A row that only arranges paragraphs on the page, perhaps after their clause number."""
        label = ""
        for cell in cells:
            if cell is not cells[-1] and not label and _holds_only_a_number(cell):
                label = text_of(piece for text in self._cell_texts(row, [cell]) for piece in text)
            else:
                self.write(cell, role, place, label)
                label = ""

    def _cell_texts(self, row: Element, cells: list[Element]) -> list[list[Piece]]:
        """A merged cell's text stands once, in the first of the columns that it spans."""
        texts: list[list[Piece]] = [[]] * min(number(row, "trPr/gridBefore", 0), _MAX_SPAN)
        for cell in cells:
            pieces = []
            for block in _within(cell, {_PARAGRAPH, _TABLE}):
                if block.tag == _PARAGRAPH and _is_merged_with_next(block):
                    pieces += self.runs.read(block)
                elif block.tag == _PARAGRAPH:
                    pieces += [*self._label(block), *self.runs.read(block), SPACE]
            texts += [
                tidied(pieces),
                *[[]] * (min(number(cell, "tcPr/gridSpan", 1), _MAX_SPAN) - 1),
            ]
        return texts

    def _text_boxes(self, role: Role | None) -> None:
        boxes, self.runs.found.text_boxes = self.runs.found.text_boxes, []
        for box in boxes:
            self.write(box, role, "text box")

    def _line(self, pieces: list[Piece], role: Role, place: str) -> None:
        if pieces:
            self._anchor(pieces, self._builder.line(text_of(pieces), role, place).start)

    def _row(self, cells: list[list[Piece]], place: str) -> Row:
        row = self._builder.row([text_of(cell) for cell in cells], place)
        for cell, span in zip(cells, row, strict=False):
            self._anchor(cell, span.start)
        return row

    def _anchor(self, pieces: list[Piece], offset: int) -> None:
        for piece in pieces:
            self.anchors.append(Anchor(offset, piece))
            offset += len(piece.text)

    def _end_tabbed(self) -> None:
        self._builder.mark_table(self._tabbed)
        self._tabbed = []


def _within(parent: Element, tags: set[str]) -> Iterator[Element]:
    """The children of these kinds, looking through content controls and other wrappers."""
    for child in shown_children(parent):
        if child.tag in tags:
            yield child
        elif child.tag not in REMOVED:
            yield from _within(child, tags)


def _sets_out_prose(cells: list[Element]) -> bool:
    texts = [raw_text(cell) for cell in cells]
    if any(prose.is_value(text) and not prose.MARKER.fullmatch(text) for text in texts[1:]):
        return False
    numbered = len(cells) == 2 and prose.MARKER.fullmatch(texts[0]) is not None
    pairs = zip(cells, texts, strict=True)
    return numbered or any(
        len(text) > _LONGEST_CELL and len(children(cell, "p")) > 2 for cell, text in pairs
    )


def _holds_only_a_number(cell: Element) -> bool:
    text = raw_text(cell)
    return prose.MARKER.fullmatch(text) is not None or not text


def _is_merged_with_next(paragraph: Element) -> bool:
    """Whether the paragraph's end is a tracked deletion."""
    return any(find(paragraph, f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))


def _is_tabbed_row(cells: list[list[Piece]]) -> bool:
    """Tabs set out a table, but they also follow a typed clause number or a label."""
    texts = [text_of(cell) for cell in cells]
    if len(texts) < 2 or max(map(len, texts)) > _LONGEST_HEADING:
        return False
    return prose.is_figure(texts[-1]) or not (
        prose.MARKER.fullmatch(texts[0]) or texts[0].endswith(":")
    )
