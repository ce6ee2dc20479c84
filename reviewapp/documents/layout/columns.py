"""Finds newspaper columns, and tells them from tables and side-by-side addresses."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from reviewapp.documents import prose
from reviewapp.documents.layout.lines import Line, Phrase, lines_of
from reviewapp.documents.layout.sheet import Sheet

_FEWEST_LINES = 3
_NARROWEST_COLUMN = 90
_GUTTER = 5


@dataclass(frozen=True, slots=True)
class Region:
    """Lines to be read from top to bottom."""

    lines: list[Line]
    is_column: bool = False


def regions_of(lines: list[Line], sheet: Sheet, *, is_column: bool = False) -> list[Region]:
    """The lines in reading order, cut into regions wherever prose is set in columns."""
    for edge in _edges(lines):
        for start, end in _clear_runs(lines, edge):
            tokens = [token for line in lines[start:end] for token in line.tokens]
            left = lines_of((token for token in tokens if token.left < edge), sheet.down)
            right = lines_of((token for token in tokens if token.left >= edge), sheet.down)
            if _are_columns(left, right) and not _is_ruled(lines[start:end], edge, sheet):
                return [
                    *regions_of(lines[:start], sheet, is_column=is_column),
                    *regions_of(left, sheet, is_column=True),
                    *regions_of(right, sheet, is_column=True),
                    *regions_of(lines[end:], sheet, is_column=is_column),
                ]
    return [Region(lines, is_column)] if lines else []


def _edges(lines: list[Line]) -> list[float]:
    """Where a column might begin: well in from the left, where phrases align or flank prose."""
    margin = min((line.left for line in lines), default=0) + _NARROWEST_COLUMN
    lefts = sorted(
        p.left for line in lines for p in line.phrases if p.left > margin and len(p.tokens) > 2
    )
    counts = Counter(round(left / 4) for left in lefts)
    firsts = {round(left / 4): left for left in reversed(lefts)}
    aligned = {firsts[key] for key in counts if counts[key] + counts[key + 1] >= _FEWEST_LINES}
    beside_prose = {
        firsts[round(last.left / 4)]
        for line, below in pairwise(lines)
        if len(line.phrases) > 1
        and (last := line.phrases[-1]).left > margin
        and len(last.tokens) > 2
        and prose.starts_mid_sentence(below.text)
    }
    return sorted(left - 1 for left in aligned | beside_prose)


def _clear_runs(lines: list[Line], edge: float) -> Iterator[tuple[int, int]]:
    """The stretches of lines in which nothing spans the gutter before `edge`."""
    furthest = max(line.right for line in lines)
    barriers = [
        index
        for index, line in enumerate(lines)
        if _crosses(line, edge) or _is_row(line, edge, furthest) or _is_title(lines, index, edge)
    ]
    for before, after in pairwise([-1, *barriers, len(lines)]):
        if after - before > _FEWEST_LINES:
            yield before + 1, after


def _crosses(line: Line, edge: float) -> bool:
    return any(token.left < edge and token.right > edge - _GUTTER for token in line.tokens)


def _is_row(line: Line, edge: float, furthest: float) -> bool:
    """A row of a table across the page: a short label, and a figure at the far side."""
    if len(line.phrases) != 2:
        return False
    label, figure = line.phrases
    middle = (edge + furthest) / 2
    return (
        label.right < edge - 4 * line.size
        and figure.left > middle
        and figure.right > furthest - 3 * line.size
    )


def _is_title(lines: list[Line], index: int, edge: float) -> bool:
    """A short heading below both columns, which starts a new pair of them."""
    if not 0 < index < len(lines) - 1 or lines[index].right > edge:
        return False
    above, line, below = lines[index - 1 : index + 2]
    prominent = line.bold or line.size > 1.1 * below.size
    level = line.bottom < below.top and below.left < edge < below.right
    resumes = prose.starts_mid_sentence(below.phrases[-1].text)
    return prominent and level and not resumes and line.top - above.bottom > 1.2 * below.size


def _is_ruled(lines: list[Line], edge: float, sheet: Sheet) -> bool:
    """Rules that run through both sides make them a table's cells, however wordy."""
    inside = (rule for rule in sheet.across if lines[0].bottom < rule.position < lines[-1].top)
    lefts, rights = set(), set()
    for rule in inside:
        if rule.start < edge - 20 and rule.end > edge - 12:
            lefts.add(round(rule.position))
        if rule.start < edge + 2 and rule.end > edge + 20:
            rights.add(round(rule.position))
    return len(lefts & rights) > 1


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if len(left) < _FEWEST_LINES or not right:
        return False
    if right[0].top > left[-1].bottom or left[0].top > right[-1].bottom:
        return False
    if len(right) < _FEWEST_LINES:
        return _is_short_last_column(left, right)
    inner = [line.phrases[-1] for line in left], [line.phrases[0] for line in right]
    narrower, wider = sorted(map(_width, inner))
    if narrower < max(0.6 * wider, _NARROWEST_COLUMN) or not all(map(_is_filled, inner)):
        return False
    running_on = [_runs_on(side) for side in inner]
    return min(running_on) > 0 and sum(running_on) >= max(3, 0.2 * (len(left) + len(right)))


def _is_short_last_column(left: list[Line], right: list[Line]) -> bool:
    """Whether a line or two beside a column of prose are the end of that prose."""
    column = [line.phrases[-1] for line in left]
    if any(len(line.phrases) > 1 for line in right) or not prose.ends_sentence(right[-1].text):
        return False
    if not _is_filled(column) or _runs_on(column) < 2:
        return False
    carried_over = prose.starts_mid_sentence(right[0].text) and not prose.ends_sentence(
        column[-1].text
    )
    ending = [line.phrases[0] for line in right]
    return carried_over or (_runs_on(ending) > 0 and _width(ending) > 0.7 * _width(column))


def _width(phrases: list[Phrase]) -> float:
    return max(phrase.right - phrase.left for phrase in phrases)


def _is_filled(phrases: list[Phrase]) -> bool:
    width = _width(phrases)
    full = sum(p.right - p.left > 0.7 * width and len(p.tokens) > 2 for p in phrases)
    return full >= 0.4 * len(phrases)


def _runs_on(phrases: list[Phrase]) -> int:
    """How many of the lines carry on a sentence, as no address or list of values does."""
    return sum(
        prose.starts_mid_sentence(below.text) or prose.breaks_off(above.text)
        for above, below in pairwise(phrases)
    )
