"""Ways of searching long texts that every kind of mention shares."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from reviewapp.documents.model import Span

# Spaces that keep words together. A tab or a line break ends a mention.
GAP = "[ \u00a0\u202f\u2009]"


class Mention(Protocol):
    @property
    def span(self) -> Span: ...


Found = TypeVar("Found", bound=Mention)


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of some literal words, trying the longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=lambda w: (-len(w), w)))) + ")"


def opening(words: Iterable[str]) -> str:
    """A look-ahead for the words' first letters, which saves trying each word at every place."""
    return f"(?=[{re.escape(''.join(sorted({word[0] for word in words})))}])"


def ending_at(
    pattern: re.Pattern[str], text: str, end: int, reach: int = 120
) -> re.Match[str] | None:
    """Match a pattern that closes with `\\Z` against what stands just before `end`.

    Finding a rare word ("days", "%") and looking back is many times faster than trying every
    word of a contract as the start of a number.
    """
    return pattern.search(text, max(end - reach, 0), end)


def within(mentions: Sequence[Found], span: Span) -> Sequence[Found]:
    """Those that lie inside a span, from mentions in the order of their text."""
    first = bisect_left(mentions, span.start, key=lambda mention: mention.span.start)
    last = bisect_right(mentions, span.end, key=lambda mention: mention.span.end)
    return mentions[first:last]


def without_overlaps(mentions: Iterable[Found]) -> tuple[Found, ...]:
    """In the order of the text. Of two that overlap, the earlier stays, and then the longer."""
    kept: list[Found] = []
    for mention in sorted(mentions, key=lambda found: (found.span.start, -found.span.end)):
        if not kept or kept[-1].span.end <= mention.span.start:
            kept.append(mention)
    return tuple(kept)
