"""Puts together a page that was read both from its text layer and by OCR."""

import math
from dataclasses import replace

from reviewapp.documents.layout.sheet import Sheet, Token
from reviewapp.documents.pdf.overlaps import Rows

_MOST_SKEW = 5  # Degrees. Past this, the typed words lie sideways to the scanned ones.


def merged(typed: Sheet, scanned: Sheet) -> Sheet:
    """Typed words are exact, so OCR supplies only the rest."""
    tilt = (scanned.angle - typed.angle + 180) % 360 - 180
    if typed.ocr or not typed.tokens or abs(tilt) > _MOST_SKEW:
        return scanned
    known = Rows(typed.tokens)
    more = [
        token for token in scanned.tokens if not known.touches(_moved(token, scanned, typed, tilt))
    ]
    # Neither set of words is turned, so that the lines of both stay level.
    if len(more) > len(typed.tokens):
        return replace(
            scanned, tokens=more + [_moved(token, typed, scanned) for token in typed.tokens]
        )
    return replace(
        typed,
        tokens=typed.tokens + [_moved(token, scanned, typed) for token in more],
        ocr=bool(more),
    )


def _moved(token: Token, source: Sheet, target: Sheet, turn: float = 0) -> Token:
    """The word on another sheet with the same centre, turned clockwise about it."""
    x, y = (token.left + token.right - source.width) / 2, token.middle - source.height / 2
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    across = x * cos - y * sin - x + (target.width - source.width) / 2
    down = x * sin + y * cos - y + (target.height - source.height) / 2
    return replace(
        token,
        left=token.left + across,
        top=token.top + down,
        right=token.right + across,
        bottom=token.bottom + down,
    )
