"""Reads one picture of a page into positioned words."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import fmean, median

import cv2
import numpy as np
from PIL import Image

from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import plain
from reviewapp.documents.layout.lines import lines_of
from reviewapp.documents.layout.sheet import Rule, Sheet, Token
from reviewapp.documents.prose import is_figure
from reviewapp.documents.scans import engine
from reviewapp.documents.scans.engine import Character, Pixels, Quad
from reviewapp.documents.scans.images import resized
from reviewapp.documents.scans.straightening import sides, straightened, strip
from reviewapp.documents.upload import Preparation

DPI = {Preparation.FIRST: 200, Preparation.SECOND: 260}
_SEARCH_SIDE = {Preparation.FIRST: 1500, Preparation.SECOND: 1850}

_LEGIBLE_LINE, _SURE_LETTER, _SURE_FIGURE = 0.6, 0.4, 0.8
_EMS_PER_LINE = 1.45  # How tall the outline found for a line is.
_WIDEST_STEP = 1.1  # From one character of a figure to the next, in ems.
_BLOT = 25  # How much darker than the paper, of 255.
_LETTER_IN_FIGURE = re.compile(r"[-($£€]*[\d,.]*[OoIlSB][\d,.OoIlSB]*(?<=[.,]\w\w)\)?")
_HAN = re.compile("[\u3000-\u9fff]")


def scanned_sheet(
    builder: Builder, image: Image.Image, number: int, scale: float, preparation: Preparation
) -> Sheet:
    """Read a page of `scale` points to the pixel, and tell `builder` if it is illegible."""
    zoom = scale * DPI[preparation] / 72
    if preparation is Preparation.SECOND:
        image = image.convert("L").convert("RGB")
    page = straightened(
        resized(image, image.width * zoom, image.height * zoom), _SEARCH_SIDE[preparation]
    )
    scale /= zoom
    readings = engine.read_lines([strip(page.pixels, quad) for quad in page.lines])
    lines = list(zip(page.lines, readings, strict=True))
    legible = [(quad * scale, line) for quad, line in lines if _is_legible(line)]
    if len(lines) - len(legible) > max(2, len(lines) / 4):
        builder.unread.append(f"Much of page {number} is illegible. Scan it again, more sharply.")
    elif not legible:
        builder.warnings.append(f"No words were found in the picture on page {number}.")
    height, width = page.pixels.shape[:2]
    usual = median([sides(quad)[1] for quad, _ in legible] or [1])
    tokens = [token for quad, line in legible for token in _tokens(quad, line, usual)]
    for token in _beside_smudges(tokens, page.pixels, scale):
        token.doubtful = True
    across = list(_rules(page.pixels, scale))
    return Sheet(
        number, width * scale, height * scale, tokens, across=across, ocr=True, angle=page.angle
    )


def _is_legible(line: list[Character]) -> bool:
    text = "".join(each.text for each in line).strip()
    speck = len(text) < 3 and _HAN.search(text)  # The model sees Chinese in ticks and smudges.
    return bool(text) and not speck and fmean(each.confidence for each in line) >= _LEGIBLE_LINE


def _tokens(quad: Quad, line: list[Character], usual_height: float) -> Iterator[Token]:
    start, end = (quad[0] + quad[3]) / 2, (quad[1] + quad[2]) / 2
    left, length, middle = float(start[0]), float(end[0] - start[0]), float(start[1] + end[1]) / 2
    height = sides(quad)[1]
    # Outlines vary with the letters in them, so only a marked difference is one of type size.
    size = (usual_height if 0.7 < height / usual_height < 1.35 else height) / _EMS_PER_LINE
    words = [
        list(word) for space, word in groupby(line, lambda each: each.text.isspace()) if not space
    ]
    edges = [
        [
            left + word[0].position * length - 0.3 * size,
            left + word[-1].position * length + 0.3 * size,
        ]
        for word in words
    ]
    for before, after in pairwise(edges):
        if after[0] - before[1] < size:  # Positions are too rough to measure an ordinary space.
            centre = (before[1] + after[0]) / 2
            before[1], after[0] = centre - 0.12 * size, centre + 0.12 * size
    for word, (first, last) in zip(words, edges, strict=True):
        if text := plain("".join(each.text for each in word)):
            box = first, middle - size / 2, last, middle + size / 2
            yield Token(text, *box, size, doubtful=_is_doubtful(text, word, length / size))


def _is_doubtful(text: str, word: list[Character], line_ems: float) -> bool:
    weakest = min(each.confidence for each in word)
    if not any(map(str.isdigit, text)):
        return weakest < _SURE_LETTER
    # The model skips a smudged digit and stays sure of the rest, which leaves only a hole.
    steps = ((after.position - before.position) * line_ems for before, after in pairwise(word))
    holed = is_figure(text) and max(steps, default=0) > _WIDEST_STEP
    return holed or weakest < _SURE_FIGURE or _LETTER_IN_FIGURE.fullmatch(text) is not None


def _beside_smudges(tokens: list[Token], pixels: Pixels, scale: float) -> Iterator[Token]:
    """Pairs of figures with a blot between them, which may be the two ends of one."""

    def patch(left: float, right: float, token: Token) -> Pixels:
        rows, columns = (
            slice(max(int(a / scale), 0), int(b / scale) + 1)
            for a, b in ((token.top, token.bottom), (left, right))
        )
        return pixels[rows, columns]

    for line in lines_of(tokens):
        for before, after in pairwise(line.tokens):
            close = 0.5 * line.size < after.left - before.right < 3 * line.size
            if close and is_figure(before.text) and is_figure(after.text):
                gap, beside = (
                    patch(before.right, after.left, after),
                    patch(after.left, after.right, after),
                )
                if gap.size and beside.size and np.median(gap) < np.percentile(beside, 80) - _BLOT:
                    yield from (before, after)


def _rules(pixels: Pixels, scale: float) -> Iterator[Rule]:
    """The long level lines that part a table's rows."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)
    ink = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 15, 12
    )
    bar = cv2.getStructuringElement(cv2.MORPH_RECT, (round(40 / scale), 1))
    _, _, shapes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(ink, cv2.MORPH_OPEN, bar))
    for left, top, width, height, _ in shapes[1:].tolist():
        if height * scale < 4:
            yield Rule((top + height / 2) * scale, left * scale, (left + width) * scale)
