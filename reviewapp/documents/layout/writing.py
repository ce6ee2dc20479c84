"""Writes laid-out pages as text, keeping the way back from each word to its box."""

from collections.abc import Sequence
from statistics import median

from reviewapp.documents.builder import Builder, Row
from reviewapp.documents.layout.cells import Grid
from reviewapp.documents.layout.flow import Aside, flow_of
from reviewapp.documents.layout.hyphens import Hyphenation
from reviewapp.documents.layout.lines import Phrase
from reviewapp.documents.layout.paragraphs import Paragraph
from reviewapp.documents.layout.sheet import Sheet, Token
from reviewapp.documents.model import Page, Role, Span, Word

_LONGEST_HEADING = 14  # Words.


def write_sheets(builder: Builder, sheets: Sequence[Sheet]) -> None:
    writer = _Writer(builder, sheets)
    tables: list[list[Row]] = []
    previous: Grid | None = None
    for item in flow_of(sheets):
        if isinstance(item, Aside):
            writer.line(item.lines, item.role)
        elif isinstance(item, Paragraph):
            writer.line(item.lines, writer.role_of(item))
            previous = None
        else:
            if not (
                previous
                and writer.page_of(item) > writer.page_of(previous)
                and item.carries_on(previous)
            ):
                tables.append([])
            tables[-1] += [writer.row(row) for row in item.rows]
            previous = item
    for rows in tables:
        builder.mark_table(rows)
    builder.pages += writer.pages()


class _Writer:
    def __init__(self, builder: Builder, sheets: Sequence[Sheet]) -> None:
        self._builder, self._sheets = builder, sheets
        self._sheet_of = {
            token: sheet
            for sheet in sheets
            for group in (sheet.tokens, *sheet.sideways)
            for token in group
        }
        self._words: dict[Sheet, list[Word]] = {sheet: [] for sheet in sheets}
        self._hyphenation = Hyphenation(self._sheet_of)
        self._body_size = median([token.size for token in self._sheet_of] or [0])

    def line(self, phrases: Sequence[Phrase], role: Role) -> None:
        self._builder.line(self._text(phrases, self._builder.offset), role)

    def row(self, cells: Sequence[Sequence[Phrase]]) -> Row:
        texts, offset = [], self._builder.offset
        for cell in cells:
            texts.append(self._text(cell, offset))
            offset += len(texts[-1]) + 1
        return self._builder.row(texts)

    def role_of(self, paragraph: Paragraph) -> Role:
        first = paragraph.lines[0]
        prominent = (
            all(line.bold for line in paragraph.lines) or first.size > 1.25 * self._body_size
        )
        short = sum(len(line.tokens) for line in paragraph.lines) <= _LONGEST_HEADING
        return Role.HEADING if prominent and short else Role.PARAGRAPH

    def page_of(self, grid: Grid) -> int:
        return self._sheet_of[next(filter(None, grid.rows[0]))[0].tokens[0]].number

    def pages(self) -> list[Page]:
        """Pages that tile the text: each runs from its first word to the next page's."""
        pages, end = [], max(self._builder.offset - 1, 0)
        for sheet in reversed(self._sheets):
            words = tuple(self._words[sheet])
            start = min(words[0].start, end) if words else end
            span = Span(start, end)
            pages.append(
                Page(sheet.number, span, sheet.width, sheet.height, words, sheet.ocr, sheet.angle)
            )
            end = start
        return pages[::-1]

    def _text(self, phrases: Sequence[Phrase], offset: int) -> str:
        pieces = []
        for index, phrase in enumerate(phrases, 1):
            last = ending = phrase.tokens[-1].text
            if index < len(phrases):
                ending = self._hyphenation.ending(last, phrases[index].tokens[0].text)
            pieces.append(phrase.text.removesuffix(last) + ending)
            self._place(phrase.tokens, offset, offset + len(pieces[-1].rstrip()))
            offset += len(pieces[-1])
        return "".join(pieces)

    def _place(self, tokens: list[Token], start: int, limit: int) -> None:
        """Record one line's words. The last may have lost a hyphen, and stops at `limit`."""
        words = self._words[self._sheet_of[tokens[0]]]
        for token in tokens:
            end = limit if token is tokens[-1] else start + len(token.text)
            words.append(Word(start, end, token.left, token.top, token.right, token.bottom))
            if token.doubtful:
                self._builder.doubtful.append(Span(start, end))
            start = end + 1
