"""Word's markup for a tracked insertion or deletion of runs, paragraph ends and rows."""

import re
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from reviewapp.documents.characters import one_line
from reviewapp.documents.markup import Element
from reviewapp.documents.word.package import W, children, find
from reviewapp.redline.segments import element, paragraph_of, parent_of, run_like, text_node

# Ids are shared with the file's own changes and bookmarks, which Word numbers from zero.
_FIRST_ID = 1_900_000_000
_INSERTIONS = {f"{W}ins", f"{W}moveTo"}
_CHANGES = (f"{W}ins", f"{W}del", f"{W}moveFrom", f"{W}moveTo", f"{W}rPrChange", f"{W}pPrChange")


class Reviser:
    def __init__(self, author: str, body: Element) -> None:
        self._author = one_line(author)
        self._date = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
        taken = (
            int(each.get(f"{W}id", "0")) + 1
            for each in body.iter(*_CHANGES)
            if each.get(f"{W}id", "").isdecimal()
        )
        self._ids = count(max(_FIRST_ID, *taken, 0))

    def delete(self, run: Element) -> None:
        if parent_of(run).tag == f"{W}del":
            return
        for text in run.iter(f"{W}t"):
            text.tag = f"{W}delText"
        previous = run.getprevious()
        if previous is None or previous.tag != f"{W}del" or previous.get(f"{W}date") != self._date:
            run.addprevious(previous := self._mark("del"))
        previous.append(run)

    def delete_end_of(self, paragraph: Element) -> None:
        if find(paragraph, "pPr/rPr/del") is None:
            properties = _mark_properties(paragraph)
            properties.insert(len(children(properties, "ins")), self._mark("del"))

    def delete_row(self, row: Element) -> None:
        _row_properties(row).append(self._mark("del"))

    def insert(self, text: str, beside: Element, model: Element, *, after: bool) -> None:
        """Put text next to a run, formatted like `model`. A newline ends a paragraph."""
        first, *lines = text.split("\n")
        insertion = self._insertion(first, model)
        self._place(insertion, beside, after=after)
        for line in lines:
            following = self._insertion(line, model)
            _top_level(insertion).addnext(following)
            self._end_paragraph_before(following)
            _drop_if_empty(insertion)
            insertion = following
        _drop_if_empty(insertion)

    def fill(self, cell: Element, text: str, model: Element | None) -> None:
        if text:
            next(cell.iter(f"{W}p")).append(self._insertion(text, model))

    def new_row(self, like: Element, texts: list[str]) -> Element:
        """An inserted row, with the formatting of another."""
        row = element("tr")
        _row_properties(row).append(self._mark("ins"))
        cells = list(like.iter(f"{W}tc"))
        texts = [*texts[: len(cells) - 1], " ".join(texts[len(cells) - 1 :])] + [""] * len(cells)
        for model, text in zip(cells, texts, strict=False):
            cell, paragraph = element("tc"), element("p")
            cell.extend([*map(deepcopy, children(model, "tcPr")), paragraph])
            paragraph.extend(_unmarked(each) for each in children(find(model, "p"), "pPr"))
            _mark_properties(paragraph).insert(0, self._mark("ins"))
            self.fill(cell, text, next(model.iter(f"{W}r"), None))
            row.append(cell)
        return row

    def _insertion(self, text: str, model: Element | None) -> Element:
        insertion = self._mark("ins")
        if text:
            parts = (
                element("tab") if part == "\t" else text_node(part)
                for part in re.findall(r"[^\t]+|\t", text)
            )
            insertion.append(_unmarked(run_like(model, *parts)))
        return insertion

    def _place(self, insertion: Element, run: Element, *, after: bool) -> None:
        """Changes do not nest, so one that holds the run is stepped out of, or split."""
        while (holder := parent_of(run)).tag in {*_INSERTIONS, f"{W}del"}:
            if (
                others := list(run.itersiblings())
                if after
                else list(run.itersiblings(preceding=True))[::-1]
            ):
                rest = holder.makeelement(holder.tag)
                rest.attrib.update(holder.attrib)
                rest.set(f"{W}id", str(next(self._ids)))
                rest.extend(others)
                (holder.addnext if after else holder.addprevious)(rest)
            run = holder
        (run.addnext if after else run.addprevious)(insertion)

    def _end_paragraph_before(self, child: Element) -> None:
        paragraph, head = paragraph_of(child), element("p")
        head.extend(_unmarked(each) for each in children(paragraph, "pPr"))
        head.extend(
            [each for each in child.itersiblings(preceding=True) if each.tag != f"{W}pPr"][::-1]
        )
        _mark_properties(head).insert(0, self._mark("ins"))
        paragraph.addprevious(head)

    def _mark(self, kind: str) -> Element:
        return element(kind, id=str(next(self._ids)), author=self._author, date=self._date)


def _top_level(node: Element) -> Element:
    while parent_of(node).tag != f"{W}p":
        node = parent_of(node)
    return node


def _drop_if_empty(insertion: Element) -> None:
    if not len(insertion):
        parent_of(insertion).remove(insertion)


def _unmarked(original: Element) -> Element:
    """A copy without anybody's tracked changes, and without a section's end."""
    copy = deepcopy(original)
    for change in list(copy.iter(*_CHANGES, f"{W}sectPr")):
        parent_of(change).remove(change)
    return copy


def _mark_properties(paragraph: Element) -> Element:
    """The properties of a paragraph's end mark, made where the schema wants them if need be."""
    if (properties := find(paragraph, "pPr")) is None:
        paragraph.insert(0, properties := element("pPr"))
    if (mark := find(properties, "rPr")) is None:
        later = children(properties, "sectPr") + children(properties, "pPrChange")
        properties.insert(len(properties) - len(later), mark := element("rPr"))
    return mark


def _row_properties(row: Element) -> Element:
    if (properties := find(row, "trPr")) is None:
        row.insert(len(children(row, "tblPrEx")), properties := element("trPr"))
    return properties
