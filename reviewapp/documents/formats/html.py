"""HTML, as a browser or a mail program would show it."""

import re
from collections.abc import Iterator

from lxml import etree

from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import INVISIBLE, one_line
from reviewapp.documents.formats.css import Styles
from reviewapp.documents.formats.decoding import decode
from reviewapp.documents.formats.text import write_text
from reviewapp.documents.markup import Element
from reviewapp.documents.model import Document, Format, Role
from reviewapp.documents.numerals import numeral
from reviewapp.documents.upload import Upload

_UNSHOWN = {"head", "script", "style", "template", "title", "svg", "del", "xml"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "div", "dl",
    "dt", "fieldset", "figcaption", "footer", "form", "header", "hr", "li", "main", "ol", "p",
    "pre", "section", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_LIST_STYLES = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_CHARSET = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)
_LONGEST_CELL = 400
_MAX_SPAN = 50


def read(upload: Upload) -> Document:
    declared = _CHARSET.search(upload.data[:4096])
    builder = Builder()
    write_html(builder, decode(upload.data, declared[1].decode() if declared else None))
    return builder.finish(upload, Format.HTML)


def write_html(builder: Builder, markup: str) -> None:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    # Mail programs add text after the closing tags, which the parser would throw away.
    markup = re.sub(r"</(?:body|html)\s*>", "", INVISIBLE.sub("", markup), flags=re.IGNORECASE)
    root = etree.fromstring(markup.encode() or b" ", parser)
    if root is not None:
        writer = _Writer(builder, Styles(root))
        writer.walk(root)
        writer.end_line()


class _Writer:
    def __init__(self, builder: Builder, styles: Styles, *, in_cell: bool = False) -> None:
        self._builder, self._styles, self._in_cell = builder, styles, in_cell
        self._line: list[str] = []
        self._marker = ""

    def walk(self, element: Element) -> None:
        if element.tag in _UNSHOWN or not isinstance(element.tag, str) or self._hides(element):
            return
        if element.tag in _BLOCKS:
            self.end_line()
        if element.tag == "table" and _holds_data(element):
            self._table(element)
        elif element.tag == "pre" and not self._in_cell:
            write_text(self._builder, _all_text(element))
        else:
            self._content(element)
        if element.tag in _BLOCKS:
            self.end_line(Role.HEADING if element.tag in _HEADINGS else Role.PARAGRAPH)

    def end_line(self, role: Role = Role.PARAGRAPH) -> None:
        if self._in_cell:
            self._line.append(" ")
        elif text := one_line("".join(self._line)):
            self._builder.paragraph(self._marker + text, role)
            self._line, self._marker = [], ""

    def _content(self, element: Element) -> None:
        if element.tag == "li":
            self._marker = _marker(element)
        if element.tag == "sup" and _all_text(element).isdigit():
            self._line.append(f"[{_all_text(element)}]")  # Or it would join the figure before it.
            return
        self._text(element.text, element)
        for child in element:
            self.walk(child)
            self._text(child.tail, element)
        target = element.get("href", "")
        if (
            target.startswith("http")
            and "." not in _all_text(element)
            and _all_text(element).strip()
        ):
            self._line.append(f" ({target})")

    def _text(self, text: str | None, parent: Element) -> None:
        if text and text.strip() and (reason := self._styles.why_illegible(parent)):
            self._builder.hide(text, reason)
        elif text:
            self._line.append(text)

    def _hides(self, element: Element) -> bool:
        if hidden := self._styles.is_undisplayed(element):
            self._builder.hide(_all_text(element), "marked as hidden")
        return hidden

    def _table(self, table: Element) -> None:
        for caption in table.findall("caption"):
            self.walk(caption)
        self._builder.table(list(self._rows(table)))

    def _rows(self, table: Element) -> Iterator[list[str]]:
        covered_until: dict[int, int] = {}  # For each column, the last row that a cell spans.
        for number, row in enumerate(row for row in table.iter("tr") if not self._hides(row)):
            cells: list[str] = []
            for cell in row.iterchildren("td", "th"):
                while covered_until.get(len(cells), -1) >= number:
                    cells.append("")
                writer = _Writer(self._builder, self._styles, in_cell=True)
                writer.walk(cell)
                for text in ["".join(writer._line), *[""] * (_span(cell, "colspan") - 1)]:
                    covered_until[len(cells)] = number + _span(cell, "rowspan") - 1
                    cells.append(text)
            yield cells


def _holds_data(table: Element) -> bool:
    """Tables also lay out pages: those hold tables or whole passages, or have one cell to a row."""
    passages = (cell for cell in table.iter("td") if len(list(cell.iter("p", "div", "br"))) > 3)
    if table.find(".//table") is not None or any(
        len(_all_text(cell)) > _LONGEST_CELL for cell in passages
    ):
        return False
    return any(len(list(row.iterchildren("td", "th"))) > 1 for row in table.iter("tr"))


def _marker(item: Element) -> str:
    parent = item.getparent()
    if parent is None or parent.tag != "ol":
        return "• "
    start = parent.get("start", "")
    number = (int(start) if start.isdecimal() else 1) + len(
        list(item.itersiblings("li", preceding=True))
    )
    return f"{numeral(number, _LIST_STYLES.get(parent.get('type', ''), 'decimal'))}. "


def _span(cell: Element, attribute: str) -> int:
    value = cell.get(attribute, "")
    return min(max(int(value), 1), _MAX_SPAN) if value.isdecimal() else 1


def _all_text(element: Element) -> str:
    return "".join(map(str, element.itertext()))
