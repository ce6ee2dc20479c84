"""Parts the words that a person sees on a page from those that only a program would."""

from collections.abc import Iterable, Iterator

import pymupdf

from reviewapp.documents.layout.sheet import Token
from reviewapp.documents.pdf.appearance import Appearance
from reviewapp.documents.pdf.drawings import Drawings
from reviewapp.documents.pdf.glyphs import Stroke, TextLayer
from reviewapp.documents.pdf.overlaps import Rows

OFF_PAGE = "off the page"
TINY = "too small to see"
BLENDED = "the colour of its background"
UNPAINTED = "invisible"
COVERED = "covered up"

_SMALLEST_PRINT = 2.6  # Points. The finest of fine print is about four.
_PALE = 0.9


def hidden_words(layer: TextLayer, drawings: Drawings, appearance: Appearance) -> dict[Token, str]:
    """Each word that cannot be seen, with the reason. Only suspects are checked against pixels."""
    hidden: dict[Token, str] = {}
    smallest = _SMALLEST_PRINT * min(1, max(layer.rect.width, layer.rect.height) / 792)
    opaque = [stroke for stroke in layer.strokes if stroke.opaque]
    painted = (
        Rows(t for stroke in opaque for t in stroke.tokens)
        if len(opaque) < len(layer.strokes)
        else Rows()
    )
    patches = drawings.covers + drawings.dark + drawings.pictures
    for stroke in layer.strokes:
        if stroke.tokens[0].size < smallest:
            hidden |= dict.fromkeys(stroke.tokens, TINY)
        elif not stroke.opaque:
            hidden |= _unpainted(stroke, appearance, painted)
        elif stroke.brightness > _PALE:
            hidden |= _failing(
                stroke, BLENDED, (t for t in stroke.tokens if _blends(t, stroke, appearance))
            )
        elif suspects := stroke.tokens if drawings.masks else _on_patches(stroke, patches):
            hidden |= _failing(
                stroke, COVERED, (t for t in suspects if not appearance.is_marked(t))
            )
        hidden |= dict.fromkeys(_off_page(stroke.tokens, layer.rect), OFF_PAGE)
    under_cover = (
        t for stroke in opaque for t in _on_patches(stroke, drawings.covers) if t not in hidden
    )
    return dict.fromkeys(_retyped(under_cover), COVERED) | hidden


def _on_patches(stroke: Stroke, patches: list[pymupdf.Rect]) -> list[Token]:
    middle = stroke.tokens[0].middle
    level = [patch for patch in patches if patch.y0 < middle < patch.y1 and stroke.upright]
    return (
        [t for t in stroke.tokens if any(p.x0 < (t.left + t.right) / 2 < p.x1 for p in level)]
        if level
        else []
    )


def _off_page(tokens: list[Token], page: pymupdf.Rect) -> list[Token]:
    width, height = page.x1, page.y1
    return [t for t in tokens if t.right < 0 or t.left > width or t.bottom < 0 or t.top > height]


def _unpainted(stroke: Stroke, appearance: Appearance, painted: Rows) -> dict[Token, str]:
    """Unpainted words that lie on print are a scan's text layer. Elsewhere they are hidden."""
    on_print = sum(
        appearance.is_marked(token) and not painted.touches(token) for token in stroke.tokens
    )
    return {} if on_print * 2 >= len(stroke.tokens) else dict.fromkeys(stroke.tokens, UNPAINTED)


def _blends(token: Token, stroke: Stroke, appearance: Appearance) -> bool:
    return (
        not appearance.is_marked(token)
        or abs(appearance.background(token) - stroke.brightness) < 0.05
    )


def _failing(stroke: Stroke, reason: str, failed: Iterable[Token]) -> dict[Token, str]:
    """A dot or a thin letter is too slight to test, so it goes the way of its neighbours."""
    tested = [
        token
        for token in stroke.tokens
        if token.right - token.left > 0.45 * token.size and any(map(str.isalnum, token.text))
    ]
    unseen = [token for token in failed if token in tested]
    return dict.fromkeys(stroke.tokens if unseen and unseen == tested else unseen, reason)


def _retyped(tokens: Iterable[Token]) -> Iterator[Token]:
    """Words that were blanked out by a shape, and had others typed over them."""
    earlier = Rows()
    for token in tokens:
        yield from (
            each
            for each in earlier.under(token)
            if each.text != token.text and len(each.text) > 1 < len(token.text)
        )
        earlier.add(token)
