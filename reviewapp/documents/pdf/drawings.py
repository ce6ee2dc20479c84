"""What a PDF page paints besides text: the rules of its tables, and filled shapes."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pymupdf

from reviewapp.documents.layout.sheet import Rule
from reviewapp.documents.pdf.glyphs import TextLayer

_THICKEST_RULE, _SHORTEST_RULE = 2.5, 6
_MOST_PATHS = 3000  # More than this is a map or a plan, not a table.


class Fill(NamedTuple):
    rect: pymupdf.Rect
    brightness: float


@dataclass(slots=True)
class Drawings:
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    fills: list[Fill] = field(default_factory=list)
    curves: int = 0


def drawings_of(page: pymupdf.Page, layer: TextLayer) -> Drawings:
    drawings, paths = Drawings(), page.get_cdrawings()
    drawings.curves = sum(item[0] == "c" for path in paths for item in path["items"])
    for path in paths[:_MOST_PATHS]:
        for item in path["items"]:
            if item[0] in {"l", "re"}:
                rect = pymupdf.Rect(*item[1], *item[2]) if item[0] == "l" else pymupdf.Rect(item[1])
                _add(
                    drawings,
                    rect.normalize() * layer.matrix if layer.turn else rect.normalize(),
                    path,
                    item[0],
                )
    return drawings


def _add(drawings: Drawings, rect: pymupdf.Rect, path: dict[str, Any], shape: str) -> None:
    left, top, right, bottom = rect.x0, rect.y0, rect.x1, rect.y1
    if bottom - top < _THICKEST_RULE:
        if right - left > _SHORTEST_RULE:
            drawings.across.append(Rule(top, left, right))
    elif right - left < _THICKEST_RULE:
        if bottom - top > _SHORTEST_RULE:
            drawings.down.append(Rule(left, top, bottom))
    elif shape == "re":
        if "s" in path["type"]:
            drawings.across += [Rule(top, left, right), Rule(bottom, left, right)]
            drawings.down += [Rule(left, top, bottom), Rule(right, top, bottom)]
        if fill := path.get("fill"):
            drawings.fills.append(Fill(rect, sum(fill) / len(fill)))
