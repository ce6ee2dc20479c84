"""Joins wrapped lines into paragraphs, and leaves headings, addresses and list items apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from reviewapp.documents import prose
from reviewapp.documents.layout.lines import Line

_SINGLE_SPACING = 1.3  # Baseline to baseline, in ems.
_SLACK = 0.22


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    edge: float  # Where its last line would have had to wrap.

    def runs_into(self, line: Line) -> bool:
        """Whether `line`, coming next in reading order, carries this paragraph on."""
        last = self.lines[-1]
        if not _could_follow(last, line):
            return False
        room = self.edge - last.right
        full = room < line.tokens[0].right - line.left + 0.6 * line.size
        if prose.starts_mid_sentence(line.text):
            unfinished = len(last.tokens) > 4 and not prose.ends_sentence(last.text)
            return full or unfinished or last.text.endswith("-") or prose.breaks_off(last.text)
        width = last.right - last.left
        if room < width and (prose.breaks_off(last.text) or _stops_short(last)):
            return True
        if len(self.lines) == 1 and (last.bold != line.bold or _is_bare_marker(last)):
            return _is_bare_marker(last)
        return full and len(last.tokens) > 3 and width > 12 * last.size

    def resumes_with(self, following: "Paragraph") -> bool:
        """Whether it goes on at the top of the next column or page, where spacing is no guide."""
        last, line = self.lines[-1], following.lines[0]
        if line.bold and not last.bold and len(following.lines) == 1:
            return False
        if prose.ends_sentence(last.text):
            unfinished = last.text.endswith(prose.ABBREVIATIONS) or prose.starts_mid_sentence(
                line.text
            )
            return unfinished and self.runs_into(line)
        in_mid_sentence = len(self.lines) > 1 and last.tokens[-1].text.islower()
        return self.runs_into(line) or (in_mid_sentence and _could_follow(last, line))


def line_spacing(lines: Sequence[Line]) -> float:
    """The usual distance, in ems, between lines that are plainly in one sentence."""
    pitches = Counter(
        round((below.bottom - above.bottom) / below.size, 1)
        for above, below in pairwise(lines)
        if prose.starts_mid_sentence(below.text)
        and len(above.tokens) > 3
        and not prose.ends_sentence(above.text)
    )
    return min(max(pitches.most_common(1)[0][0], 1.1), 2.8) if pitches else _SINGLE_SPACING


def paragraphs_of(lines: list[Line], edge: float, spacing: float) -> Iterator[Paragraph]:
    """The paragraphs in lines that could run as far right as `edge`."""
    for group in _close_groups(lines, spacing):
        wrapped = any(prose.starts_mid_sentence(line.text) for line in group[1:])
        # An indented passage wraps at an edge of its own.
        own_edge = max(line.right for line in group) if wrapped else edge
        paragraph = Paragraph([group[0]], own_edge)
        for line in group[1:]:
            if paragraph.runs_into(line) and not _is_indented_start(paragraph, line):
                paragraph.lines.append(line)
            else:
                yield paragraph
                paragraph = Paragraph([line], own_edge)
        yield paragraph


def _close_groups(lines: list[Line], spacing: float) -> list[list[Line]]:
    groups = [[lines[0]]]
    for above, below in pairwise(lines):
        pitch = (below.bottom - above.bottom) / below.size
        mid_sentence = not prose.ends_sentence(above.text) and (
            prose.starts_mid_sentence(below.text) or prose.breaks_off(above.text)
        )
        if pitch > (max(spacing + _SLACK, 2.5) if mid_sentence else spacing + _SLACK):
            groups.append([])
        groups[-1].append(below)
    return groups


def _is_indented_start(paragraph: Paragraph, line: Line) -> bool:
    last = paragraph.lines[-1]
    shifted = len(paragraph.lines) > 1 and abs(line.left - last.left) > line.size
    return shifted and prose.ends_sentence(last.text) and not prose.starts_mid_sentence(line.text)


def _could_follow(last: Line, line: Line) -> bool:
    alike = abs(last.size - line.size) <= 0.18 * last.size
    return alike and not prose.starts_afresh(line.text, last.text)


def _stops_short(line: Line) -> bool:
    """Whether a line is too long to be a label or a heading, and ends inside a sentence."""
    last = line.tokens[-1].text
    unfinished = (last.isalpha() and last.islower()) or (last.endswith("-") and len(last) > 2)
    return unfinished and len(line.tokens) > 12 and not line.bold


def _is_bare_marker(line: Line) -> bool:
    """A clause's number, left on a line of its own by the words that did not fit beside it."""
    return line.text[-1] in ".)" and prose.MARKER.fullmatch(line.text) is not None
