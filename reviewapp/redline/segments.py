"""Splits a draft's runs at given offsets, so that any stretch of text is a list of whole runs."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from itertools import pairwise
from typing import NamedTuple

from lxml import etree

from reviewapp.documents.markup import Element
from reviewapp.documents.model import Span
from reviewapp.documents.word.package import W, find
from reviewapp.documents.word.stories import Anchor

_KEEP_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Segment(NamedTuple):
    span: Span
    run: Element


class Segments:
    """The runs in and around some spans. No run reaches past either end of a span."""

    def __init__(self, anchors: list[Anchor], spans: Iterable[Span]) -> None:
        written = [anchor for anchor in anchors if anchor.piece.node is not None]
        starts = [anchor.offset for anchor in written]
        offsets: set[int] = set()
        nodes: set[Element | None] = set()
        for span in spans:
            offsets |= {*span}
            near = written[
                max(bisect_left(starts, span.start) - 1, 0) : bisect_right(starts, span.end) + 1
            ]
            nodes |= {anchor.piece.node for anchor in near}
        by_node: dict[Element, list[Anchor]] = defaultdict(list)
        for anchor in written:
            if anchor.piece.node is not None and anchor.piece.node in nodes:
                by_node[anchor.piece.node].append(anchor)
        cut = (segment for node, held in by_node.items() for segment in _cut(node, held, offsets))
        self._segments = sorted(cut, key=lambda segment: segment.span)

    def within(self, span: Span) -> list[Element]:
        return [segment.run for segment in self._segments if span.covers(segment.span)]

    def before(self, offset: int) -> Segment | None:
        return next((each for each in reversed(self._segments) if each.span.end <= offset), None)

    def after(self, offset: int) -> Segment | None:
        return next((each for each in self._segments if each.span.start >= offset), None)


def element(name: str, **attributes: str) -> Element:
    return etree.Element(W + name, {W + key: value for key, value in attributes.items()})


def run_like(model: Element | None, *content: Element) -> Element:
    """A new run, formatted like `model`."""
    run = element("r")
    if (properties := find(model, "rPr")) is not None:
        run.append(deepcopy(properties))
    run.extend(content)
    return run


def text_node(text: str) -> Element:
    node = element("t")
    node.text = text
    node.set(_KEEP_SPACE, "preserve")
    return node


def parent_of(node: Element) -> Element:
    parent = node.getparent()
    assert parent is not None
    return parent


def enclosing(node: Element, name: str) -> Element | None:
    return next(node.iterancestors(W + name), None)


def paragraph_of(node: Element) -> Element:
    return next(node.iterancestors(f"{W}p"))


def _cut(node: Element, anchors: list[Anchor], offsets: set[int]) -> list[Segment]:
    run = _alone_in_run(node)
    whole = Span(anchors[0].offset, anchors[-1].offset + len(anchors[-1].piece.text))
    inside = sorted(offset for offset in offsets if whole.start < offset < whole.end)
    if node.tag != f"{W}t" or not inside:
        return [Segment(whole, run)]
    source, segments = node.text or "", []
    indexes = [0, *(_index(anchors, offset) for offset in inside), len(source)]
    for span, (start, end) in zip(
        pairwise([whole.start, *inside, whole.end]), pairwise(indexes), strict=True
    ):
        segments.append(Segment(Span(*span), run_like(run, text_node(source[start:end]))))
        run.addprevious(segments[-1].run)
    parent_of(run).remove(run)
    return segments


def _index(anchors: list[Anchor], offset: int) -> int:
    """Where in its node's own text an offset falls."""
    anchor = anchors[bisect_right(anchors, offset, key=lambda each: each.offset) - 1]
    return anchor.piece.start + min(offset - anchor.offset, anchor.piece.length)


def _alone_in_run(node: Element) -> Element:
    """Give the node, and each of its siblings, a run of its own."""
    run = next(node.iterancestors(f"{W}r"))
    for later in reversed([child for child in run if child.tag != f"{W}rPr"][1:]):
        run.addnext(run_like(run, later))
    return next(node.iterancestors(f"{W}r"))
