"""Spots a text layer that does not say what the page shows, because a font's codes are wrong."""

import re
from collections import defaultdict

from reviewapp.documents.layout.sheet import Token
from reviewapp.documents.pdf.glyphs import Stroke

_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff]")
_MISDECODED = re.compile(r"[^\w\s.,:;!?'\"’‘“”„«»()\[\]/&%$£€¥#@*+=|§•·–—-]|[À-ÿ]{3}|[a-z][A-Z]{2}")
_LATIN_WORD = re.compile(r"\b(?![A-Z]{3,4}\b)[A-Za-z]{3,}\b")
# These make up over half of any European language, and under a third of scrambled letters.
_COMMONEST_LETTERS = "aeinorst"
_FEWEST_LETTERS = 40


def gibberish(strokes: list[Stroke]) -> set[Token]:
    """The words set in fonts that decode to nonsense. The fault is a font's, so each is judged."""
    by_font: dict[str, list[Token]] = defaultdict(list)
    for stroke in strokes:
        by_font[stroke.font] += stroke.tokens
    return {
        token
        for tokens in by_font.values()
        if _is_nonsense([t.text for t in tokens])
        for token in tokens
    }


def _is_nonsense(words: list[str]) -> bool:
    longer = [word for word in words if len(word) > 2]
    text = " ".join(longer)
    unmapped = sum(bool(_UNMAPPED.search(word)) for word in longer) if not text.isascii() else 0
    if unmapped > 0.03 * len(longer):
        return True
    if len(text) < _FEWEST_LETTERS:
        return False
    sample = longer[:120]
    if sum(bool(_MISDECODED.search(word)) for word in sample) > 0.5 * len(sample):
        return True
    letters = "".join(set(_LATIN_WORD.findall(" ".join(sample)))).lower()
    if len(letters) < max(_FEWEST_LETTERS, 0.5 * sum(map(len, set(sample)))):
        return False
    common = sum(map(letters.count, _COMMONEST_LETTERS)) / len(letters)
    vowels = sum(map(letters.count, "aeiouy")) / len(letters)
    return common < 0.36 or vowels < 0.18 or (common < 0.47 and vowels < 0.28)
