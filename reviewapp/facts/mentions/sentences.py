"""Sentences, in prose that is full of abbreviations and clause numbers."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from reviewapp.documents.model import Span

# Something always follows these, so their full stop ends no sentence.
_NEVER_LAST = frozenset({
    "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
    "mr", "mrs", "ms", "messrs", "dr", "prof", "hon", "no", "nos", "nr", "sec", "secs", "art",
    "para", "paras", "cl", "ch", "pp", "vol", "fig", "ex", "exh", "inv", "ref", "acct", "approx",
    "attn", "dept", "v", "vs", "cf", "e.g", "i.e", "viz", "rs", "ste", "tel", "ext", "p.o",
})  # fmt: skip
# These may end a sentence, and do where a usual first word follows.
_SOMETIMES_LAST = frozenset({
    "inc", "corp", "co", "ltd", "bros", "jr", "sr", "esq", "st", "ave", "blvd", "rd", "etc", "al",
    "admin", "stat", "rev", "gen", "civ", "supp", "app", "pty", "pte", "pvt",
})  # fmt: skip
_FIRST_WORDS = frozenset({
    "A", "Accordingly", "After", "All", "Although", "An", "Any", "As", "At", "Because", "Both",
    "But", "By", "Despite", "Each", "Either", "Except", "For", "He", "However", "I", "If", "In",
    "It", "Its", "My", "Neither", "No", "Nothing", "Notwithstanding", "On", "Our", "Payment",
    "Please", "She", "Since", "Such", "That", "The", "Their", "There", "These", "They", "This",
    "Those", "To", "Under", "Unless", "Upon", "We", "When", "You", "Your",
})  # fmt: skip
_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_STOP = re.compile(r"[.!?][\"”’')\]]*(?P<gap>[ \u00a0]+)(?=[\"“‘'(\[$£€§]*(?P<next>\w+))")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_NUMBERING = re.compile(r"(?:(?i:section|article|clause) )?\(?(?:[\d.]+|[A-Za-z]|[IVXivx]+)\)?")


def sentences_in(text: str) -> tuple[Span, ...]:
    """A line break always ends a sentence, and a table row is never split."""
    return tuple(span for line in _LINE.finditer(text) for span in _split(text, Span(*line.span())))


def sentence_at(sentences: Sequence[Span], offset: int) -> Span:
    """The sentence that holds a character or, between sentences, the one before."""
    index = bisect_right(sentences, offset, key=lambda sentence: sentence.start)
    return sentences[max(index - 1, 0)]


def _split(text: str, line: Span) -> Iterator[Span]:
    start = line.start
    # One tab may only set off a paragraph's number.
    if text.count("\t", *line) < 2:
        for stop in _STOP.finditer(text, *line):
            if _ends_sentence(text, start, stop):
                yield Span(start, stop.start("gap"))
                start = stop.end()
    yield Span(start, line.end)


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = stop["next"]
    if following[0].islower() and text[stop.end()] != "(":
        return False
    if not stop[0].startswith((". ", ".\u00a0")):
        return True
    if _NUMBERING.fullmatch(text, start, stop.start()) or text.endswith(
        (" .", ".."), 0, stop.start() + 1
    ):
        return False
    last = _LAST_WORD.search(text, max(start, stop.start() - 20), stop.start())
    word = last[0].lower() if last else ""
    if word in _NEVER_LAST:
        return word == "no" and following in _FIRST_WORDS
    if word in _SOMETIMES_LAST or re.fullmatch(r"(?:[a-z]\.)*[a-z]", word):
        return following in _FIRST_WORDS
    return True
