"""What a PDF page paints besides text: the rules of its tables, filled shapes and pictures."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pymupdf

from reviewapp.documents.layout.sheet import Rule
from reviewapp.documents.pdf.glyphs import TextLayer

_THICKEST_RULE, _SHORTEST_RULE = 2.5, 6
_MOST_PATHS = 3000  # More than this is a map or a plan, not a table.
_DARK = 0.6

Corners = Sequence[float]  # Left, top, right, bottom.


@dataclass(slots=True)
class Drawings:
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    pictures: list[pymupdf.Rect] = field(default_factory=list)
    dark: list[pymupdf.Rect] = field(default_factory=list)  # Shapes on which dark text is lost.
    covers: list[pymupdf.Rect] = field(default_factory=list)  # Shapes and pictures laid over text.
    curves: int = 0
    masks: bool = False  # Some text may be cut off or faded by what it is drawn through.


def drawings_of(page: pymupdf.Page, layer: TextLayer) -> Drawings:
    items = page.get_cdrawings(extended=True)
    paths = [item for item in items if item["type"] in {"f", "s", "fs"}]
    drawings = Drawings(
        curves=sum(part[0] == "c" for path in paths for part in path["items"]),
        masks=any(item.get("opacity", 1) < 0.5 for item in items)
        or _clips_text(page, layer, items),
    )
    for path in paths[:_MOST_PATHS]:
        _add_rules(drawings, path, layer)
    fills = {
        path["seqno"]: path
        for path in paths[:_MOST_PATHS]
        if "f" in path["type"] and _breadth(path["rect"]) > _SHORTEST_RULE
    }
    drawings.dark = [
        _upright(path["rect"], layer)
        for path in fills.values()
        if max(path.get("fill") or [0]) < _DARK
    ]
    texts: list[Corners] = []
    for index, (kind, box) in enumerate(page.get_bboxlog()):  # In the order of painting.
        is_picture = kind in {"fill-image", "fill-imgmask"}
        if is_picture:
            drawings.pictures.append(_upright(box, layer))
        if kind == "fill-text":
            texts.append(box)
        elif (is_picture or index in fills) and any(_meet(box, text) for text in texts):
            drawings.covers.append(_upright(box, layer))
    return drawings


def _clips_text(page: pymupdf.Page, layer: TextLayer, items: list[dict[str, Any]]) -> bool:
    smaller = 0.5 * layer.rect.get_area()
    if not any(
        item["type"] == "clip" and pymupdf.Rect(item["scissor"]).get_area() < smaller
        for item in items
    ):
        return False
    shown = page.get_text("text", flags=pymupdf.TEXT_PRESERVE_LIGATURES | pymupdf.TEXT_CLIP)
    return len("".join(shown.split())) < sum(
        len(token.text) for stroke in layer.strokes for token in stroke.tokens
    )


def _add_rules(drawings: Drawings, path: dict[str, Any], layer: TextLayer) -> None:
    stroked = "s" in path["type"]
    for shape, *points in path["items"]:
        if shape == "re":
            _add_sides(drawings, _upright(points[0], layer), framed=stroked)
        elif shape == "l" and (stroked or _breadth(path["rect"]) < _THICKEST_RULE):
            _add_sides(drawings, _upright((*points[0], *points[1]), layer), framed=False)


def _add_sides(drawings: Drawings, rect: pymupdf.Rect, *, framed: bool) -> None:
    left, top, right, bottom = rect.x0, rect.y0, rect.x1, rect.y1
    if bottom - top < _THICKEST_RULE:
        if right - left > _SHORTEST_RULE:
            drawings.across.append(Rule(top, left, right))
    elif right - left < _THICKEST_RULE:
        if bottom - top > _SHORTEST_RULE:
            drawings.down.append(Rule(left, top, bottom))
    elif framed:
        drawings.across += [Rule(top, left, right), Rule(bottom, left, right)]
        drawings.down += [Rule(left, top, bottom), Rule(right, top, bottom)]


def _upright(corners: Corners, layer: TextLayer) -> pymupdf.Rect:
    rect: pymupdf.Rect = pymupdf.Rect(*corners).normalize()
    if layer.turn:
        rect.transform(layer.matrix)
    return rect


def _breadth(corners: Corners) -> float:
    return min(corners[2] - corners[0], corners[3] - corners[1])


def _meet(one: Corners, other: Corners) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
