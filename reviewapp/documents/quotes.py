"""Finds a quotation in a text. Spacing, case and punctuation may differ; no word or digit may."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from reviewapp.documents.model import Span

LONGEST_ELISION = 1500

_TOKEN = re.compile(
    r"(?P<number>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*)|(?:[^\W\d_][\u0300-\u036f]*)+"
)
_ELLIPSIS = re.compile(r"\[?(?:…|\.\s?\.\s?\.)\]?")
_SIGNS = re.compile(r"(?:(?<!\w)[-−])?[$£€¥₹]?\Z")


@dataclass(frozen=True, slots=True)
class _Index:
    """A text's tokens run together, with where each begins in that key and in the text."""

    key: str
    key_starts: list[int]  # One more than there are tokens, to mark the end.
    spans: list[Span]

    def find(self, wanted: str, first_token: int = 0) -> tuple[int, int] | None:
        """The tokens that spell `wanted`. Part of a word is no match."""
        at = self.key.find(wanted, self.key_starts[first_token])
        while at >= 0:
            first = bisect_left(self.key_starts, at)
            last = bisect_left(self.key_starts, at + len(wanted))
            if self.key_starts[first] == at and self.key_starts[last] == at + len(wanted):
                return first, last
            at = self.key.find(wanted, at + 1)
        return None


def locate(quote: str, text: str, start: int = 0) -> Span | None:
    """Where the quotation stands. One with an ellipsis gives the whole stretch that it abridges."""
    pieces = [key for piece in _ELLIPSIS.split(quote) if (key := _build_index(piece).key)]
    if not pieces:
        return None
    index = _index(text)
    start_from = bisect_left(index.spans, start, key=lambda span: span.start)
    while opening := index.find(pieces[0], start_from):
        if (last := _follow(index, pieces[1:], opening[1])) is not None:
            span = Span(index.spans[opening[0]].start, index.spans[last - 1].end)
            return _with_signs(span, text)
        start_from = opening[0] + 1
    return None


def _follow(index: _Index, pieces: list[str], position: int) -> int | None:
    for piece in pieces:
        found = index.find(piece, position)
        if (
            not found
            or index.spans[found[0]].start - index.spans[position - 1].end > LONGEST_ELISION
        ):
            return None
        position = found[1]
    return position


def _with_signs(span: Span, text: str) -> Span:
    """A figure is shown with its currency and its minus sign, even if the quotation left them."""
    signs = _SIGNS.search(text, max(span.start - 2, 0), span.start)
    start = signs.start() if signs and text[span.start].isdigit() else span.start
    return Span(start, span.end + text.startswith("%", span.end))


def _build_index(text: str) -> _Index:
    keys, key_starts, spans = [], [0], []
    for token in _TOKEN.finditer(text):
        # Fencing a number keeps "1 800" apart from "18 00".
        word = f"<{token[0].replace(',', '')}>" if token["number"] else token[0]
        keys.append(unicodedata.normalize("NFKC", word).casefold())
        key_starts.append(key_starts[-1] + len(keys[-1]))
        spans.append(Span(*token.span()))
    return _Index("".join(keys), key_starts, spans)


_index = lru_cache(maxsize=32)(_build_index)
