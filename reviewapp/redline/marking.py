"""Turns edits to a letter's text into tracked changes in its XML."""

import re
from collections.abc import Iterator

from reviewapp.documents.edits import Edit
from reviewapp.documents.markup import Element
from reviewapp.documents.model import Span
from reviewapp.documents.word.package import W, number
from reviewapp.redline.drafts import Draft
from reviewapp.redline.revisions import Reviser
from reviewapp.redline.segments import Segments, enclosing, paragraph_of

_WHITESPACE = {f"{W}rPr", f"{W}br", f"{W}cr", f"{W}tab"}


def mark(draft: Draft, text: str, edits: list[Edit], author: str) -> None:
    """Make the edits, which are in order and apart."""
    edits = [_on_whole_lines(edit, text) for edit in edits]
    breaks = [
        Span(*found.span()).shifted(edit.span.start)
        for edit in edits
        for found in re.finditer(r"[\t\n]", edit.span.of(text))
    ]
    segments = Segments(draft.anchors, [edit.span for edit in edits] + breaks)
    marker = _Marker(text, segments, Reviser(author, draft.package.part(draft.package.main)))
    for edit in edits:
        marker.delete(edit, [each for each in breaks if edit.span.covers(each)])
    for edit in edits:
        if edit.replacement:
            marker.insert(edit)


def can_mark(draft: Draft, edit: Edit) -> bool:
    """Whether an edit has something to hold on to. Word makes list numbers up as it goes."""
    touched = [
        a.piece
        for a in draft.anchors
        if a.offset < edit.span.end and edit.span.start < a.offset + len(a.piece.text)
    ]
    if touched and all(piece.node is None for piece in touched):
        return not any(piece.text.strip() for piece in touched)
    last = draft.anchors[-1] if draft.anchors else None
    return last is not None and edit.span.end <= last.offset + len(last.piece.text)


def _on_whole_lines(edit: Edit, text: str) -> Edit:
    """A line that goes takes its own end with it, so that its neighbours keep their formatting."""
    start, end = edit.span
    if not edit.replacement and text[end : end + 1] == "\n" and start < end:
        if text[start] == "\n":
            return Edit(Span(start + 1, end + 1), "")
        if start == 0 or text[start - 1] == "\n":
            return Edit(Span(start, end + 1), "")
    return edit


class _Marker:
    def __init__(self, text: str, segments: Segments, reviser: Reviser) -> None:
        self._text, self._segments, self._reviser = text, segments, reviser

    def delete(self, edit: Edit, breaks: list[Span]) -> None:
        runs = self._segments.within(edit.span)
        rows = {row: None for run in runs if (row := enclosing(run, "tr")) is not None}
        for run in runs:
            self._reviser.delete(run)
        for each in breaks:
            self._delete_break(each)
        home = enclosing(runs[0], "tr") if runs and edit.replacement else None
        for row in rows:
            if (
                row is not home
                and not any((node.text or "").strip() for node in row.iter(f"{W}t"))
                and breaks
            ):
                self._reviser.delete_row(row)

    def insert(self, edit: Edit) -> None:
        start, end = edit.span
        if runs := self._segments.within(edit.span):
            # New words follow the old ones, but stay in the paragraph or cell where those began.
            home = [run for run in runs if paragraph_of(run) is paragraph_of(runs[0])]
            self._reviser.insert(edit.replacement, home[-1], runs[0], after=True)
            return
        before, after = self._segments.before(start), self._segments.after(end)
        gap_before = self._text[before.span.end : start] if before else "\n"
        gap_after = self._text[end : after.span.start] if after else "\n"
        if before and not re.search(r"[\t\n]", gap_before):
            if not self._inserts_rows(edit.replacement, before.run, after=True):
                self._reviser.insert(edit.replacement, before.run, _model(before.run), after=True)
        elif after and not re.search(r"[\t\n]", gap_after):
            if not self._inserts_rows(edit.replacement, after.run, after=False):
                self._reviser.insert(edit.replacement, after.run, _model(after.run), after=False)
        elif beside := (after if "\n" in gap_before else before) or before or after:
            self._fill_cell(edit, beside.run, after=beside is before)

    def _delete_break(self, span: Span) -> None:
        """Delete the tab, line break or paragraph end that a span stands for. Cell edges stay."""
        before, after = self._segments.before(span.start), self._segments.after(span.end)
        if not (before and after):
            return
        first, last = paragraph_of(before.run), paragraph_of(after.run)
        if first is last:
            for run in _between(list(first.iter(f"{W}r")), before.run, after.run):
                if all(child.tag in _WHITESPACE for child in run):
                    self._reviser.delete(run)
        elif first.getparent() is last.getparent():
            siblings = [first, *first.itersiblings()]
            blocks = [first, *_between(siblings, first, last)]
            if all(block.tag != f"{W}tbl" for block in blocks):
                for paragraph in (block for block in blocks if block.tag == f"{W}p"):
                    self._reviser.delete_end_of(paragraph)

    def _inserts_rows(self, text: str, run: Element, *, after: bool) -> bool:
        """Lines with tabs, put in above or below a table's row, are rows too."""
        row = enclosing(run, "tr")
        if row is None or "\t" not in text or text[0 if after else -1] != "\n":
            return False
        new = [
            self._reviser.new_row(row, line.split("\t")) for line in text.strip("\n").split("\n")
        ]
        for each in reversed(new) if after else new:
            (row.addnext if after else row.addprevious)(each)
        return True

    def _fill_cell(self, edit: Edit, run: Element, *, after: bool) -> None:
        """An empty cell has no run, so it is found by counting the tabs before it."""
        row = enclosing(run, "tr")
        if row is None:
            self._reviser.insert(edit.replacement, run, run, after=after)
        elif not self._inserts_rows(edit.replacement, run, after=after):
            column = self._text.count(
                "\t", self._text.rfind("\n", 0, edit.span.start) + 1, edit.span.start
            )
            cells = list(_by_column(row))
            self._reviser.fill(cells[min(column, len(cells) - 1)], edit.replacement, run)


def _model(run: Element) -> Element:
    """The run whose formatting new text takes: never that of a raised note mark."""
    runs = (run, *run.itersiblings(f"{W}r", preceding=True))
    return next((each for each in runs if each.find(f"{W}t") is not None), run)


def _between(elements: list[Element], first: Element, last: Element) -> list[Element]:
    return elements[elements.index(first) + 1 : elements.index(last)] if last in elements else []


def _by_column(row: Element) -> Iterator[Element]:
    for cell in row.iter(f"{W}tc"):
        if enclosing(cell, "tr") is row:
            yield from [cell] * number(cell, "tcPr/gridSpan", 1)
