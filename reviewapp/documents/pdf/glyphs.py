"""A PDF page's text layer as words, each with the way it was painted."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pymupdf

from reviewapp.documents.characters import plain
from reviewapp.documents.layout.sheet import Token
from reviewapp.documents.pdf.accents import has_loose_accents, with_accents_placed

_FLAGS = pymupdf.TEXT_PRESERVE_LIGATURES | pymupdf.TEXT_PRESERVE_WHITESPACE
_PAINTED = pymupdf.mupdf.FZ_STEXT_FILLED | pymupdf.mupdf.FZ_STEXT_STROKED
_WORD = re.compile(r"\S+")
_LEADER = re.compile(r"\.{5,}|…{2,}")
# A word's box is set from its baseline, as fonts' own claims about their height vary widely.
_ASCENT, _DESCENT = 0.8, 0.2

Raw = dict[str, Any]


@dataclass(slots=True)
class Stroke:
    """Words on one line that were painted alike."""

    tokens: list[Token]
    font: str
    brightness: float
    opaque: bool
    upright: bool
    joined: bool  # Its first word carries on the last word of the stroke before it.


@dataclass(frozen=True, slots=True)
class TextLayer:
    strokes: list[Stroke]
    turn: int  # Degrees clockwise that bring most of the text upright.
    matrix: pymupdf.Matrix  # From the page as stored to the page so turned.
    rect: pymupdf.Rect


def text_layer(page: pymupdf.Page) -> TextLayer:
    blocks = page.get_text("rawdict", flags=_FLAGS, clip=pymupdf.INFINITE_RECT())["blocks"]
    lines = [line for block in blocks for line in block.get("lines", ())]
    weights: Counter[int] = Counter()
    for line in lines:
        weights[_turn(line)] += sum(len(span["chars"]) for span in line["spans"])
    turn = next((turn for turn, _ in weights.most_common() if turn % 90 == 0), page.rotation)
    rect = page.rect * page.derotation_matrix * pymupdf.Matrix(turn)
    matrix = pymupdf.Matrix(turn) * pymupdf.Matrix(1, 0, 0, 1, -rect.x0, -rect.y0)
    strokes = [
        s for line in lines for s in _strokes(line, matrix if turn else None, _turn(line) == turn)
    ]
    size = pymupdf.Rect(0, 0, rect.width, rect.height)
    return TextLayer(strokes, turn, matrix, size)


def _brightness(colour: int) -> float:
    red, green, blue = (colour & 0xFFFFFF).to_bytes(3)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def _turn(line: Raw) -> int:
    """The turn that would level a line, to the nearest ten degrees."""
    across, down = line["dir"]
    return round(-math.degrees(math.atan2(down, across)) / 10) * 10 % 360


def _strokes(line: Raw, matrix: pymupdf.Matrix | None, upright: bool) -> Iterator[Stroke]:
    previous, open_word = None, False
    for span in line["spans"]:
        span["chars"] = _closed_up(span["chars"])
        if has_loose_accents(text := _text(span)):
            span["chars"] = with_accents_placed(span["chars"])
            text = _text(span)
        if "....." in text or "……" in text:
            text = _LEADER.sub(lambda dots: " " * len(dots[0]), text)
        tokens = list(_tokens(span, text, matrix, upright))
        if tokens:
            if previous and _is_note_mark(tokens, previous):
                tokens[0].text = f"[{tokens[0].text}]"
                tokens[0].top, tokens[0].bottom = previous.top, previous.bottom
            opaque = span["alpha"] > 12 and bool(span["char_flags"] & _PAINTED)
            yield Stroke(
                tokens,
                span["font"],
                _brightness(span["color"]),
                opaque,
                upright,
                open_word and not text[0].isspace(),
            )
            previous = tokens[-1]
        open_word = bool(tokens) and not text[-1].isspace()


def _text(span: Raw) -> str:
    # A soft hyphen that was given a glyph is a printed one.
    return "".join([char["c"] for char in span["chars"]]).replace("\u00ad", "-")


def _tokens(span: Raw, text: str, matrix: pymupdf.Matrix | None, upright: bool) -> Iterator[Token]:
    chars, size = span["chars"], max(span["size"], 0.1)
    bold = bool(span["flags"] & pymupdf.TEXT_FONT_BOLD)
    monospaced = bool(span["flags"] & pymupdf.TEXT_FONT_MONOSPACED) or _is_evenly_set(chars, size)
    baseline = (pymupdf.Point(span["origin"]) * matrix).y if matrix else span["origin"][1]
    top, bottom = baseline - _ASCENT * size, baseline + _DESCENT * size
    is_plain = text.isascii() and text.isprintable()
    for match in _WORD.finditer(text):
        start, end = match.span()
        if not (word := match[0] if is_plain else plain(match[0])):
            continue
        first, last = chars[start]["bbox"], chars[end - 1]["bbox"]
        if upright and matrix is None and first[0] < last[2]:
            yield Token(word, first[0], top, last[2], bottom, size, bold, monospaced)
        else:
            box = (pymupdf.Rect(first) | last) * (matrix or pymupdf.Identity)
            above, below = (top, bottom) if upright else (box.y0, box.y1)
            yield Token(word, box.x0, above, box.x1, below, size, bold, monospaced)


def _closed_up(chars: list[Raw]) -> list[Raw]:
    """The characters, less the spaces that MuPDF imagines in L E T T E R - S P A C E D words."""
    if (
        len(chars) < 7
        or not all(char["synthetic"] for char in chars[1:6:2])
        or chars[0]["c"].isdigit()
    ):
        return chars
    widths = [char["bbox"][2] - char["bbox"][0] for char in chars]
    return [
        char
        for char, width in zip(chars, widths, strict=True)
        if not char["synthetic"] or width > 1.6 * widths[1]
    ]


def _is_evenly_set(chars: list[Raw], size: float) -> bool:
    """Many typewriter fonts do not declare themselves, but nearly all are 0.6 em wide."""
    return all(0.58 < (char["bbox"][2] - char["bbox"][0]) / size < 0.62 for char in chars[:6])


def _is_note_mark(tokens: list[Token], previous: Token) -> bool:
    """A raised digit would otherwise be read as part of the figure before it."""
    mark = tokens[0]
    raised = (
        mark.size < 0.85 * previous.size and mark.bottom < previous.bottom - 0.2 * previous.size
    )
    cents = len(mark.text) == 2 and re.fullmatch(r"[$£€][\d,]+\.?", previous.text)
    if raised and cents and mark.text.isdigit():
        mark.text = mark.text if previous.text.endswith(".") else f".{mark.text}"
        return False
    return raised and mark.text.isdigit()
