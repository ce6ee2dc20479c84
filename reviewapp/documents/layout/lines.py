"""Groups words into lines, and splits each line at its wide gaps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter

from reviewapp.documents import prose
from reviewapp.documents.layout.sheet import Rule, Token

# Gaps, in ems. Any gap past the widest parts cells; one past the narrowest may.
_NARROWEST_GAP, _WIDEST_GAP = 0.6, 2.4
_CURRENCY_SIGNS = frozenset("$£€¥₹")


class Phrase:
    """Words that follow one another on a line."""

    __slots__ = ("left", "right", "text", "tokens")

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.left, self.right = tokens[0].left, tokens[-1].right
        self.text = " ".join([token.text for token in tokens])


class Line(Phrase):
    __slots__ = ("bold", "bottom", "phrases", "size", "top")

    def __init__(self, tokens: list[Token], down: Sequence[Rule] = ()) -> None:
        tokens = sorted(tokens, key=attrgetter("left"))
        lengths = [len(token.text) for token in tokens]
        typical = tokens[lengths.index(max(lengths))]
        self.top, self.bottom, self.size = typical.top, typical.bottom, typical.size
        gaps = _gaps(tokens, self.size)
        if min(gaps, default=0) < -0.1:
            tokens = _without_overprints(tokens)
            gaps = _gaps(tokens, self.size)
        super().__init__(tokens)
        self.bold = typical.bold and all(token.bold for token in tokens)
        borders = [rule.position for rule in down if rule.start < typical.middle < rule.end]
        unbroken = not borders and max(gaps, default=0) < _NARROWEST_GAP
        self.phrases = [Phrase(tokens)] if unbroken else _phrases(tokens, gaps, borders)


def lines_of(tokens: Iterable[Token], down: Sequence[Rule] = ()) -> list[Line]:
    """The lines, from the top. `down` are the page's vertical rules."""
    levels: dict[tuple[float, float], list[Token]] = defaultdict(list)
    for token in tokens:
        levels[(token.top + token.bottom) / 2, token.size].append(token)
    groups: list[list[Token]] = []
    line_middle = line_size = 0.0
    for middle, size in sorted(levels):
        if not groups or middle - line_middle >= 0.45 * min(size, line_size) + 0.5:
            groups.append([])
            line_middle, line_size = middle, size
        groups[-1] += levels[middle, size]
    return [Line(group, down) for group in groups]


def _gaps(tokens: list[Token], size: float) -> list[float]:
    return [(after.left - before.right) / size for before, after in pairwise(tokens)]


def _without_overprints(tokens: list[Token]) -> list[Token]:
    """The words, less those printed twice over for a bold or shadowed look."""
    kept = tokens[:1]
    for token in tokens[1:]:
        last = kept[-1]
        if token.text != last.text or token.left - last.left > 0.4 * (last.right - last.left):
            kept.append(token)
    return kept


def _phrases(tokens: list[Token], gaps: list[float], borders: list[float]) -> list[Phrase]:
    threshold = _threshold(tokens, gaps)
    groups = [[tokens[0]]]
    for (before, after), gap in zip(pairwise(tokens), gaps, strict=True):
        # Typists leave two spaces after a stop.
        wide = gap > (max(threshold, 1.4) if before.text[-1] in ".:;," else threshold)
        ruled = any(before.right - 1 < border < after.left + 1 for border in borders)
        signed = (
            groups[-1] == [before]
            and before.text in _CURRENCY_SIGNS
            and prose.is_figure(after.text)
        )
        if ruled or (wide and not signed):
            groups.append([])
        groups[-1].append(after)
    return [Phrase(group) for group in _with_marker_joined(groups)]


def _threshold(tokens: list[Token], gaps: list[float]) -> float:
    """The narrowest gap that parts cells on this line, given how its words are spaced."""
    if tokens[0].monospaced:
        wordy = sum(token.text.isalpha() for token in tokens) > 0.7 * len(tokens) > 4
        return _WIDEST_GAP + 0.1 if wordy else 1.0
    usual = sorted(gaps)[len(gaps) // 2] if gaps else 0
    alike = sum(abs(gap - usual) < 0.04 for gap in gaps)
    figures = sum(prose.is_figure(token.text) for token in tokens)
    justified = alike >= 3 and alike > 0.6 * len(gaps) and figures * 2 < len(tokens)
    return min(max(usual * 1.5, _NARROWEST_GAP), _WIDEST_GAP) if justified else _NARROWEST_GAP


def _with_marker_joined(groups: list[list[Token]]) -> list[list[Token]]:
    """A clause's number is set off from its words, but is no cell."""
    markers = [token for group in groups[:-1] for token in group]
    words = groups[-1]
    label = " ".join(token.text for token in markers)
    numbered = prose.CLAUSE_LABEL.fullmatch(label) or all(
        prose.MARKER.fullmatch(t.text) for t in markers
    )
    beside = bool(markers) and words[0].left - markers[-1].right < 10 * words[0].size
    if beside and numbered and not prose.is_value(" ".join(token.text for token in words)):
        return [markers + words]
    return groups
