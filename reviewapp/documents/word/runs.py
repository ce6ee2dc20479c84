"""Reads the inside of one paragraph: runs, fields, links, note marks and tracked changes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from reviewapp.documents.characters import plain
from reviewapp.documents.markup import Element
from reviewapp.documents.word.equations import EQUATION, linear
from reviewapp.documents.word.package import (
    RELATIONSHIP_ID,
    REMOVED,
    Package,
    W,
    find,
    is_on,
    number,
    raw_text,
    value,
)
from reviewapp.documents.word.pieces import Piece, pieces_of, text_of
from reviewapp.documents.word.styles import Styles
from reviewapp.documents.word.symbols import symbol_of

_COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_SKIPPED = REMOVED | {f"{W}pPr", f"{W}rPr", f"{W}sdtPr", f"{W}rt"}
_CHARACTERS = {
    f"{W}tab": "\t",
    f"{W}ptab": "\t",
    f"{W}br": "\n",
    f"{W}cr": "\n",
    f"{W}noBreakHyphen": "-",
}
_NOTES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
_LINK_FIELD = re.compile(r'HYPERLINK\s+"(https?://[^"]+)"')


@dataclass(slots=True)
class Field:
    code: str = ""
    showing: bool = False  # Past its code, and into its result.


@dataclass(slots=True)
class Findings:
    """What the paragraphs read so far point to or hold, besides their text."""

    notes: list[tuple[str, str]] = field(default_factory=list)  # Kind and id, in order.
    text_boxes: list[Element] = field(default_factory=list)
    hidden: list[tuple[str, str]] = field(default_factory=list)  # Text and reason.
    struck: list[str] = field(default_factory=list)


class RunReader:
    def __init__(self, package: Package, styles: Styles) -> None:
        self._package, self._styles = package, styles
        self._fields: list[Field] = []  # A field may run over several paragraphs.
        self.part = package.main
        self.found = Findings()

    def read(self, paragraph: Element) -> list[Piece]:
        return list(self._inside(paragraph, paragraph))

    def _inside(self, parent: Element, paragraph: Element) -> Iterator[Piece]:
        for child in shown_children(parent):
            if child.tag == f"{W}r":
                yield from self._run(child, paragraph)
            elif child.tag == EQUATION:
                yield Piece(plain(linear(child)))
            elif child.tag not in _SKIPPED:
                pieces = list(self._inside(child, paragraph))
                yield from pieces
                if child.tag == f"{W}hyperlink":
                    target = self._package.target(self.part, child.get(RELATIONSHIP_ID)) or ""
                    yield from _address(target, text_of(pieces))

    def _run(self, run: Element, paragraph: Element) -> list[Piece]:
        pieces = [piece for child in shown_children(run) for piece in self._content(child)]
        text = text_of(pieces)
        if not text.strip():
            return pieces
        if reason := self._styles.why_hidden(run, paragraph):
            self.found.hidden.append((text, reason))
            return []
        if is_on(find(run, "rPr/strike")) or is_on(find(run, "rPr/dstrike")):
            self.found.struck.append(text)
        if text.isdigit() and value(run, "rPr/vertAlign") == "superscript":
            return [Piece("["), *pieces, Piece("]")]  # Or it would join the figure before it.
        return pieces

    def _content(self, node: Element) -> Iterator[Piece]:
        if node.tag == f"{W}fldChar":
            yield from self._field_mark(node)
        elif node.tag == f"{W}instrText" and self._fields:
            self._fields[-1].code += node.text or ""
        elif all(each.showing for each in self._fields):
            yield from self._shown(node)

    def _shown(self, node: Element) -> Iterator[Piece]:
        if node.tag == f"{W}t":
            yield from pieces_of(node)
        elif node.tag in _CHARACTERS:
            yield Piece(_CHARACTERS[node.tag], node, 0, 1)
        elif node.tag == f"{W}sym":
            if symbol := symbol_of(node):
                yield Piece(symbol, node, 0, 1)
        elif node.tag in _NOTES:
            self.found.notes.append((_NOTES[node.tag], node.get(f"{W}id", "")))
            yield Piece(f"[{len(self.found.notes)}]", node, 0, 1)
        elif node.tag not in _SKIPPED:
            self._collect(node)

    def _collect(self, node: Element) -> None:
        if node.tag == f"{W}txbxContent":
            self.found.text_boxes.append(node)
        else:
            for child in shown_children(node):
                self._collect(child)

    def _field_mark(self, mark: Element) -> Iterator[Piece]:
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            self._fields.append(Field())
            if choice := _form_choice(find(mark, "ffData")):
                yield Piece(choice)
        elif kind == "separate" and self._fields:
            self._fields[-1].showing = True
        elif self._fields and (link := _LINK_FIELD.search(self._fields.pop().code)):
            paragraph = next(mark.iterancestors(f"{W}p"))
            yield from _address(link[1], raw_text(paragraph))


def shown_children(parent: Element) -> Iterator[Element]:
    """The children, taking one of each set of alternatives: a text box is stored twice."""
    for child in parent:
        if child.tag == f"{_COMPATIBILITY}AlternateContent":
            yield from (each for choice in list(child)[:1] for each in shown_children(choice))
        elif isinstance(child.tag, str):
            yield child


def _address(target: str, shown: str) -> Iterator[Piece]:
    """Where a link leads, unless its text says so already."""
    if target.startswith("http") and target.partition("//")[2].rstrip("/") not in shown:
        yield Piece(f" ({plain(target)})")


def _form_choice(form: Element | None) -> str:
    """What an old-style check box or drop-down list shows; neither has a text result."""
    if (box := find(form, "checkBox")) is not None:
        state = find(box, "checked")
        return "☒" if is_on(find(box, "default") if state is None else state) else "☐"
    if (choices := find(form, "ddList")) is not None:
        entries = [each.get(f"{W}val", "") for each in choices.iter(f"{W}listEntry")]
        return plain("".join(entries[number(choices, "result", 0) :][:1]))
    return ""
