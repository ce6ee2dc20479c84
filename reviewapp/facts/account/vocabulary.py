"""Comparing what two passages are about, and spotting the words that signal a calculation."""

import re
from functools import lru_cache

STEM_LENGTH = 5

_WORD = re.compile(r"[^\W\d_]{3,}")
_EMPTY_WORDS = frozenset({
    "about", "after", "again", "all", "also", "amount", "and", "any", "approximately", "are",
    "been", "before", "being", "both", "but", "can", "cent", "cents", "clause", "could", "dated",
    "did", "does", "dollar", "dollars", "each", "every", "for", "from", "had", "has", "have", "her",
    "here", "his", "hundred", "into", "its", "may", "more", "must", "not", "now", "one", "only",
    "our", "out", "paragraph", "per", "please", "pounds", "section", "shall", "should", "since",
    "still", "such", "sum", "than", "that", "the", "their", "them", "then", "there", "therefore",
    "these", "they", "this", "those", "thousand", "under", "until", "upon", "was", "were", "what",
    "when", "which", "who", "will", "with", "within", "would", "you", "your",
})  # fmt: skip
_SAME_STEM = {
    "paid": "pay",
    "payment": "pay",
    "payable": "pay",
    "addition": "add",
    "held": "hold",
    "security": "depos",
}


def cue(pattern: str) -> re.Pattern[str]:
    """A pattern that matches whole words only, in any case."""
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """The words that carry meaning, cut so that "repairs" and "repaired" are one."""
    words = _WORD.findall(text.casefold())
    return frozenset(_stem(word) for word in words if word not in _EMPTY_WORDS)


def _stem(word: str) -> str:
    bare = word.removesuffix("s")
    return _SAME_STEM.get(bare) or re.sub(r"(?<=\w{3})(?:ed|ing|ly|e)$", "", bare)[:STEM_LENGTH]
