"""Finds level watermarks, whose words would otherwise fall into the sentences beneath them."""

from statistics import median

from reviewapp.documents.layout.sheet import Token
from reviewapp.documents.pdf.glyphs import Stroke, TextLayer

_SMALLEST = 28  # Points.
_TIMES_THE_BODY = 2.5
_FAINT = 0.6


def watermarks(layer: TextLayer) -> set[Token]:
    """Outsize words that lie across the text, or stand faintly in the middle of the page."""
    large = [s for s in layer.strokes if s.upright and s.opaque and s.tokens[0].size >= _SMALLEST]
    if not large:
        return set()
    words = [token for stroke in layer.strokes if stroke.upright for token in stroke.tokens]
    outsize = _TIMES_THE_BODY * median(token.size for token in words)
    body = [token for token in words if token.size < outsize]
    return {
        token
        for stroke in large
        if stroke.tokens[0].size >= outsize
        and (_is_backdrop(stroke, layer.rect.height) or _lies_across(stroke, body))
        for token in stroke.tokens
    }


def _is_backdrop(stroke: Stroke, page_height: float) -> bool:
    faint = _FAINT < stroke.brightness < 1  # Pure white is a title on a dark ground.
    return faint and 0.3 < stroke.tokens[0].middle / page_height < 0.7


def _lies_across(stroke: Stroke, body: list[Token]) -> bool:
    first, last = stroke.tokens[0], stroke.tokens[-1]
    return any(
        first.left < word.left
        and word.right < last.right
        and abs(word.middle - first.middle) < 0.3 * first.size
        for word in body
    )
