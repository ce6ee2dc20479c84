"""Turns a picture of a page until its lines are level and the right way up."""

import math
from dataclasses import dataclass
from statistics import fmean

import cv2
import numpy as np
from PIL import Image

from reviewapp.documents.scans import engine
from reviewapp.documents.scans.engine import Pixels, Quad
from reviewapp.documents.scans.images import turned

_LEAST_SKEW = 0.1  # Degrees.
_SURE = 0.93


@dataclass(frozen=True, slots=True)
class Straightened:
    pixels: Pixels
    lines: list[Quad]
    angle: float


def straightened(image: Image.Image, search_side: int) -> Straightened:
    """The page upright, with its lines, which are sought in a copy `search_side` pixels long."""
    page = _searched(image, 0, search_side)
    if _is_sideways(page.lines):
        page = _searched(image, 90, search_side)
    if _is_upside_down(page):
        page = _searched(image, page.angle + 180, search_side)
    skew = _skew(page.lines)
    if abs(skew) < _LEAST_SKEW:
        return page
    if abs(skew) > 3:
        return _searched(image, page.angle + skew, search_side)
    level = _pixels(turned(image, page.angle + skew))
    lines = [_moved(quad, skew, page.pixels, level) for quad in page.lines]
    return Straightened(level, lines, page.angle + skew)


def strip(pixels: Pixels, quad: Quad) -> Pixels:
    """The picture of one line, squared up."""
    width, height = (max(round(side), 2) for side in sides(quad))
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], dtype=np.float32)
    transform = cv2.getPerspectiveTransform(quad, corners)
    return cv2.warpPerspective(
        pixels, transform, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def sides(quad: Quad) -> tuple[float, float]:
    return math.dist(quad[0], quad[1]), math.dist(quad[0], quad[3])


def _searched(image: Image.Image, angle: float, side: int) -> Straightened:
    pixels = _pixels(turned(image, angle))
    scale = side / math.sqrt(pixels.shape[0] * pixels.shape[1] * 1.35)
    smaller = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return Straightened(
        pixels, [quad / np.float32(scale) for quad in engine.find_lines(smaller)], angle
    )


def _pixels(image: Image.Image) -> Pixels:
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _is_sideways(lines: list[Quad]) -> bool:
    return sum(width - height for width, height in map(sides, lines)) < 0


def _is_upside_down(page: Straightened) -> bool:
    """Whether a few of the longer lines read better the other way up."""
    longest_first = sorted(page.lines, key=lambda quad: -sides(quad)[0])
    strips = [strip(page.pixels, quad) for quad in longest_first[len(page.lines) // 5 :][:5]]
    score = _legibility(strips)
    return (
        score < _SURE and _legibility([cv2.rotate(each, cv2.ROTATE_180) for each in strips]) > score
    )


def _legibility(strips: list[Pixels]) -> float:
    lines = engine.read_lines(strips)
    return fmean([fmean([each.confidence for each in line] or [0]) for line in lines] or [1])


def _skew(lines: list[Quad]) -> float:
    """The slope of the longer lines, in degrees; the outlines of short ones are too rough."""
    long = sorted(lines, key=lambda quad: -sides(quad)[0])[: max(3, len(lines) // 8)]
    runs = [
        quad[1] + quad[2] - quad[0] - quad[3]
        for quad in long
        if sides(quad)[0] > 3 * sides(quad)[1]
    ]
    return round(float(np.median([math.degrees(math.atan2(y, x)) for x, y in runs] or [0])), 2)


def _moved(quad: Quad, angle: float, before: Pixels, after: Pixels) -> Quad:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    old_centre, new_centre = (np.array(each.shape[1::-1]) / 2 for each in (before, after))
    moved = (quad - old_centre) @ np.array([[cos, -sin], [sin, cos]]) + new_centre
    return np.asarray(moved, dtype=np.float32)
