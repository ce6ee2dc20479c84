"""Finds newspaper columns, and tells them from tables and side-by-side addresses."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from reviewapp.documents import prose
from reviewapp.documents.layout.lines import Line, Phrase, lines_of
from reviewapp.documents.layout.sheet import Rule

_FEWEST_LINES = 3
_NARROWEST_COLUMN = 90
_GUTTER = 5


@dataclass(frozen=True, slots=True)
class Region:
    """Lines to be read from top to bottom."""

    lines: list[Line]
    is_column: bool = False


def regions_of(lines: list[Line], down: Sequence[Rule], *, is_column: bool = False) -> list[Region]:
    """The lines in reading order, cut into regions wherever prose is set in columns."""
    for edge in _edges(lines):
        for start, end in _clear_runs(lines, edge):
            run = lines[start:end]
            tokens = [token for line in run for token in line.tokens]
            left = lines_of((token for token in tokens if token.left < edge), down)
            right = lines_of((token for token in tokens if token.left >= edge), down)
            if _are_columns(left, right):
                return [
                    *regions_of(lines[:start], down, is_column=is_column),
                    *regions_of(left, down, is_column=True),
                    *regions_of(right, down, is_column=True),
                    *regions_of(lines[end:], down, is_column=is_column),
                ]
    return [Region(lines, is_column)] if lines else []


def _edges(lines: list[Line]) -> list[float]:
    """Where a second column might begin: well in from the left, with several phrases aligned."""
    margin = min((line.left for line in lines), default=0) + _NARROWEST_COLUMN
    lefts = sorted(
        p.left for line in lines for p in line.phrases if p.left > margin and len(p.tokens) > 2
    )
    counts = Counter(round(left / 4) for left in lefts)
    firsts = {round(left / 4): left for left in reversed(lefts)}
    return sorted(
        firsts[key] - 1 for key in counts if counts[key] + counts[key + 1] >= _FEWEST_LINES
    )


def _clear_runs(lines: list[Line], edge: float) -> Iterator[tuple[int, int]]:
    """The stretches of lines in which no word crosses the gutter before `edge`."""
    start = 0
    for clear, run in groupby(lines, key=lambda line: _is_clear(line, edge)):
        end = start + len(list(run))
        if clear and end - start >= _FEWEST_LINES:
            yield start, end
        start = end


def _is_clear(line: Line, edge: float) -> bool:
    return not any(token.left < edge and token.right > edge - _GUTTER for token in line.tokens)


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if len(left) < _FEWEST_LINES or len(right) < _FEWEST_LINES:
        return False
    if right[0].top > left[-1].bottom or left[0].top > right[-1].bottom:
        return False
    inner = [line.phrases[-1] for line in left], [line.phrases[0] for line in right]
    narrower, wider = sorted(map(_width, inner))
    return narrower > max(0.6 * wider, _NARROWEST_COLUMN) and all(map(_is_prose, inner))


def _width(phrases: list[Phrase]) -> float:
    return max(phrase.right - phrase.left for phrase in phrases)


def _is_prose(phrases: list[Phrase]) -> bool:
    """Prose fills its column, and its sentences run on from line to line."""
    width = _width(phrases)
    full = sum(p.right - p.left > 0.7 * width and len(p.tokens) > 2 for p in phrases)
    running_on = sum(prose.starts_mid_sentence(phrase.text) for phrase in phrases)
    return full >= 0.4 * len(phrases) and running_on >= max(2, 0.2 * len(phrases))
