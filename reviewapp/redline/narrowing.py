"""Cuts edits down to the words that change, so that a redline marks no more than it must."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate, zip_longest

from reviewapp.documents.characters import INVISIBLE
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span

# A figure is replaced whole: "$1,600" for "$1,800", never "6" for "8".
_TOKEN = re.compile(r"[$£€]?\w+(?:[.,'’/-]\w+)*%?|.", re.DOTALL)
_BOUNDARY = re.compile(r"([\t\n])")


def narrowed(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Edits with the same effect, in order. None reaches across cells or lines unless it must."""
    found: list[Edit] = []
    for edit in _on_whole_words(text, sorted(edits, key=lambda edit: edit.span)):
        replacement = re.sub(r"\r\n?|[\v\f]", "\n", INVISIBLE.sub("", edit.replacement))
        for part in _by_cell(text, Edit(edit.span, replacement)):
            for change in _changes(text, part):
                _add(found, change)
    return found


def _on_whole_words(text: str, edits: list[Edit]) -> list[Edit]:
    words = [Span(*word.span()) for word in _TOKEN.finditer(text) if len(word[0]) > 1]
    word_around = {offset: word for word in words for offset in range(word.start + 1, word.end)}
    widened: list[Edit] = []
    done = 0
    for edit, following in zip_longest(edits, edits[1:]):
        start, end = edit.span
        limit = following.span.start if following else len(text)
        if not 0 <= start <= end <= limit:
            raise ValueError("Edits overlap, or lie outside the text.")
        first = max(word_around.get(start, edit.span).start, done)
        done = min(word_around.get(end, edit.span).end, limit)
        _add(
            widened, Edit(Span(first, done), text[first:start] + edit.replacement + text[end:done])
        )
    return widened


def _by_cell(text: str, edit: Edit) -> Iterator[Edit]:
    old, new = _BOUNDARY.split(edit.span.of(text)), _BOUNDARY.split(edit.replacement)
    if old[1::2] != new[1::2]:
        yield edit
        return
    start = edit.span.start
    for before, after in zip(old, new, strict=True):
        yield Edit(Span(start, start + len(before)), after)
        start += len(before)


def _changes(text: str, edit: Edit) -> Iterator[Edit]:
    old, new = _TOKEN.findall(edit.span.of(text)), _TOKEN.findall(edit.replacement)
    starts = list(accumulate(map(len, old), initial=edit.span.start))
    matches = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    old_at = new_at = 0
    for first, other, size in matches:
        at_an_end = first == other == 0 or (first + size, other + size) == (len(old), len(new))
        # A word or two that survive in mid-change make confetti, not a saving.
        if at_an_end or size > 5:
            if (old_at, new_at) != (first, other):
                yield Edit(Span(starts[old_at], starts[first]), "".join(new[new_at:other]))
            old_at, new_at = first + size, other + size


def _add(edits: list[Edit], edit: Edit) -> None:
    if edits and edits[-1].span.end == edit.span.start:
        last = edits.pop()
        edit = Edit(Span(last.span.start, edit.span.end), last.replacement + edit.replacement)
    edits.append(edit)
