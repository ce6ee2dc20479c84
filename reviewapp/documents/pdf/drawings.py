"""What a PDF page paints besides text: the rules of its tables, filled shapes and pictures."""

from dataclasses import dataclass, field

import pymupdf

from reviewapp.documents.layout.sheet import Rule
from reviewapp.documents.pdf.glyphs import TextLayer

_THICKEST_RULE, _SHORTEST_RULE = 2.5, 6
_MOST_PATHS = 3000  # More than this is a map or a plan, not a table.


@dataclass(slots=True)
class Drawings:
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    fills: list[pymupdf.Rect] = field(default_factory=list)
    pictures: list[pymupdf.Rect] = field(default_factory=list)
    curves: int = 0


def drawings_of(page: pymupdf.Page, layer: TextLayer) -> Drawings:
    def upright(*corners: float) -> pymupdf.Rect:
        rect = pymupdf.Rect(*corners).normalize()
        return rect * layer.matrix if layer.turn else rect

    paths = page.get_cdrawings()
    drawings = Drawings(curves=sum(item[0] == "c" for path in paths for item in path["items"]))
    drawings.pictures = [upright(*image["bbox"]) for image in page.get_image_info()]
    for path in paths[:_MOST_PATHS]:
        outline = upright(*path["rect"])
        if "f" in path["type"] and min(outline.width, outline.height) > _SHORTEST_RULE:
            drawings.fills.append(outline)
        for shape, *points in path["items"]:
            if shape == "l" and (
                "s" in path["type"] or min(outline.width, outline.height) < _THICKEST_RULE
            ):
                _add_rules(drawings, upright(*points[0], *points[1]), framed=False)
            elif shape == "re":
                _add_rules(drawings, upright(*points[0]), framed="s" in path["type"])
    return drawings


def _add_rules(drawings: Drawings, rect: pymupdf.Rect, *, framed: bool) -> None:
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
