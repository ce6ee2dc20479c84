"""Decides whether a hyphen at the end of a line belongs to the word."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from reviewapp.documents.layout.sheet import Token

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")

_HYPHENATED_HEADS = frozenset({
    "all", "cross", "eighty", "fifty", "first", "five", "forty", "four", "full", "half", "high",
    "long", "low", "ninety", "non", "one", "self", "seventy", "short", "sixty", "then", "third",
    "thirty", "three", "twenty", "two", "well",
})  # fmt: skip
_HYPHENATED_TAILS = frozenset({
    "based", "called", "current", "date", "day", "due", "end", "free", "hour", "level", "month",
    "of", "off", "owned", "party", "pocket", "related", "site", "term", "the", "time", "to", "up",
    "week", "year",
})  # fmt: skip
# Words in their own right that also begin longer ones.
_CLOSED_HEADS = frozenset({
    "any", "be", "can", "for", "here", "how", "in", "not", "other", "out", "over", "there",
    "through", "under", "where", "with",
})  # fmt: skip
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder"})


class Hyphenation:
    """Judges by how the same document spells the word elsewhere, then by its halves."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._tokens = list(tokens)

    def ending(self, last: str, following: str) -> str:
        """A line's last word, with whatever joins it to the first word of the next."""
        if len(last) < 2 or last[-1] not in "-–/" or last[-2] == "-" or following in _CONJUNCTIONS:
            return f"{last} "
        if last[-1] == "/" and following[0].isupper() and not last.isupper():
            return f"{last} "
        heads, tail = _WORD.findall(last), _WORD.match(following)
        if last[-1] != "-" or not last[-2].isalpha() or not heads or tail is None:
            return last
        return last[:-1] if self._is_one_word(heads[-1], tail[0]) else last

    def _is_one_word(self, head: str, tail: str) -> bool:
        shouted = head.isupper() and tail.isupper() and len(head + tail) > 6
        capitalised = tail[0].isupper() and not shouted
        head, tail = head.lower(), tail.lower()
        if f"{head}-{tail}" in self._vocabulary:
            return False
        if head + tail in self._vocabulary:
            return True
        if capitalised or len(head) < 2 or "-" in head + tail:
            return False
        if head in _HYPHENATED_HEADS or (tail in _HYPHENATED_TAILS and head not in _CLOSED_HEADS):
            return False
        return head in _CLOSED_HEADS or not {head, tail} <= self._vocabulary

    @cached_property
    def _vocabulary(self) -> set[str]:
        """The document's words, leaving out the halves of broken ones."""
        texts = ["", *(token.text for token in self._tokens)]
        whole = {
            text
            for before, text in pairwise(texts)
            if not (before.endswith("-") or text.endswith("-"))
        }
        return set(_WORD.findall(" ".join(whole).lower()))
