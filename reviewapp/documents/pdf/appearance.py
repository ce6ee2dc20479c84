"""How a page looks when it is drawn, which settles what its text layer cannot."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import pymupdf

from reviewapp.documents.layout.sheet import Token
from reviewapp.documents.pdf.glyphs import TextLayer

if TYPE_CHECKING:
    from PIL import Image

_MOST_PIXELS = 16_000_000
_ZOOM = 1.25
_LEAST_CONTRAST = 14  # Of 255.
_SHARP_EDGE = 60


class Appearance:
    """Draws the page only if it is asked something."""

    def __init__(self, page: pymupdf.Page, layer: TextLayer) -> None:
        self._page, self._layer = page, layer
        self._zoom = _capped(page, _ZOOM)

    def is_marked(self, token: Token) -> bool:
        """Whether anything at all shows where a word lies."""
        return any(max(row) - min(row) >= _LEAST_CONTRAST for row in self._rows(token))

    def background(self, token: Token) -> float:
        """The brightness behind a word, from 0 to 1."""
        levels = sorted(b"".join(self._rows(token))) or [255]
        return levels[len(levels) // 2] / 255

    def print_outside(self, tokens: Iterable[Token], area: pymupdf.Rect) -> float:
        """The share of an area, apart from these words, that has the sharp edges of print."""
        from PIL import Image, ImageChops

        samples, width, height = self._grey
        image = Image.frombytes("L", (width, height), samples)
        edges = ImageChops.difference(image, ImageChops.offset(image, 1, 0))
        for token in tokens:
            edges.paste(
                0, self._pixels(token.left - 2, token.top - 2, token.right + 2, token.bottom + 2)
            )
        counts = edges.crop(self._pixels(area.x0, area.y0, area.x1, area.y1)).histogram()
        return sum(counts[_SHARP_EDGE:]) / max(sum(counts), 1)

    def _rows(self, token: Token) -> Iterator[bytes]:
        samples, width, height = self._grey
        inset = (token.bottom - token.top) * 0.25
        left, top, right, bottom = self._pixels(
            token.left, token.top + inset, token.right, token.bottom - inset
        )
        margin = 2 if right - left > 12 else 1  # Keeps clear of the edge of a bar laid over it.
        left, right = max(left + margin, 0), min(right - margin, width)
        if left < right:
            for y in range(max(top, 0), min(bottom, height)):
                yield samples[y * width + left : y * width + right]

    def _pixels(
        self, left: float, top: float, right: float, bottom: float
    ) -> tuple[int, int, int, int]:
        zoom = self._zoom
        return int(left * zoom), int(top * zoom), math.ceil(right * zoom), math.ceil(bottom * zoom)

    @cached_property
    def _grey(self) -> tuple[bytes, int, int]:
        matrix = pymupdf.Matrix(self._zoom, self._zoom).prerotate(
            self._layer.turn - self._page.rotation
        )
        pixmap = self._page.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY)
        return pixmap.samples, pixmap.width, pixmap.height


def photograph(page: pymupdf.Page, dpi: int) -> tuple["Image.Image", float]:
    """The page as a viewer shows it, and the points to a pixel."""
    from PIL import Image

    zoom = _capped(page, dpi / 72)
    pixmap = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom))
    return Image.frombytes("RGB", (pixmap.width, pixmap.height), pixmap.samples), 1 / zoom


def _capped(page: pymupdf.Page, zoom: float) -> float:
    return min(zoom, math.sqrt(_MOST_PIXELS / max(page.rect.get_area(), 1)))
