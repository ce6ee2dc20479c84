"""A contract's sentences, made whole again where a page break or a list has cut them up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from reviewapp.documents.model import Role, Span
from reviewapp.facts.mentions import (
    DateMention,
    DateOrder,
    PeriodMention,
    dates_in,
    periods_in,
    sentences_in,
)
from reviewapp.facts.sources import Source, derived

LONGEST_PASSAGE = 1_500
SHORTEST_BROKEN_LINE = 50

_PAGE_MARK = re.compile(r"(?i)\W*(?:page\s*)?(?:[A-Z] ?- ?)?\d{1,3}(?: of \d+)?\W*|[-_=*\s]+")
_ITEM = re.compile(r"(?:\(?(?:\d\d?|[a-zA-Z]|[ivx]{2,4})[.)]|\d+(?:\.\d+)+\.?|[•·▪*-])\s")
_REPEATED_FIGURE = re.compile(r"\(\d+\) (?i:(?:business |calendar )?(?:day|week|month|year))")
_UNFINISHED = re.compile(r"(?:[\w,]|\bi\.e\.|\be\.g\.)\Z")
_DANGLING = re.compile(r"(?i)(?:,|\b(?:the|of|to|an?|and|or|in|on|by|for|any|i\.e\.|with))\Z")
_LEADS_IN = re.compile(r"(?::|:-|—)\Z")
_BLANK = re.compile(r"\[[\s*_●•.]*\]|\*{2,}|_{3,}|x{5,}")
_QUOTES = str.maketrans({"“": None, "”": None, '"': None, "’": "'", "‘": "'", "‑": "-"})


@dataclass(frozen=True)
class Statement:
    span: Span
    text: str  # On one line; an item of a list comes after the words that lead in to the list.
    order: DateOrder | None = None

    @cached_property
    def periods(self) -> tuple[PeriodMention, ...]:
        return periods_in(self.text)

    @cached_property
    def dates(self) -> tuple[DateMention, ...]:
        return dates_in(self.text, self.order)

    @cached_property
    def wording(self) -> str:
        """In lower case, with "<period>", "<date>" and "<blank>" in place of the particulars."""
        return self.wording_of(0, len(self.text))

    def before(self, span: Span) -> str:
        return self.wording_of(0, span.start)

    def after(self, span: Span) -> str:
        return self.wording_of(span.end, len(self.text))

    def wording_of(self, start: int, end: int) -> str:
        words = ""
        for span, token in self._particulars:
            if start <= span.start and span.end <= end:
                words += self.text[start : span.start] + token
                start = span.end
        return _BLANK.sub("<blank>", (words + self.text[start:end]).lower().translate(_QUOTES))

    @cached_property
    def _particulars(self) -> list[tuple[Span, str]]:
        periods = [(mention.span, "<period>") for mention in self.periods]
        return sorted(periods + [(mention.span, "<date>") for mention in self.dates])


def statements_in(source: Source, order: DateOrder | None = None) -> Iterator[Statement]:
    prose = prose_of(source)
    lead: Span | None = None
    for sentence in sentences_in(prose):
        text = sentence.of(prose)
        if lead and _ITEM.match(text) and sentence.end - lead.start <= LONGEST_PASSAGE:
            yield _statement(Span(lead.start, sentence.end), f"{lead.of(prose)} {text}", order)
            continue
        if lead and prose[sentence.start - 1] == "\n":
            lead = None
        if _LEADS_IN.search(text[-2:]):
            lead = sentence
        for piece in _pieces(prose, sentence):
            yield _statement(piece, piece.of(prose), order)


@derived
def prose_of(source: Source) -> str:
    """The text with page furniture blanked and broken lines joined, every offset unchanged."""
    margins = {block.span.start for block in source.document.blocks if block.role is Role.MARGIN}
    lines, last, offset = [], None, 0
    for line in source.text.split("\n"):
        is_furniture = offset in margins or _PAGE_MARK.fullmatch(line)
        offset += len(line) + 1
        if is_furniture or not line:
            lines.append(" " * (len(line) + 1))
            continue
        if last is not None and _runs_on(lines[last].strip(), line.strip()):
            lines[last] = lines[last][:-1] + " "
        last = len(lines)
        lines.append(line.replace("\t", " ").replace("\u00a0", " ") + "\n")
    return "".join(lines)[:-1]


def _runs_on(line: str, following: str) -> bool:
    if not _UNFINISHED.search(line[-5:]):
        return False
    if _ITEM.match(following):
        return bool(_REPEATED_FIGURE.match(following))
    if len(line) < SHORTEST_BROKEN_LINE:
        return following[:1].islower()
    in_capitals = line[-30:].isupper() and following[:30].isupper() and len(line) > 80
    return following[:1].islower() or in_capitals or bool(_DANGLING.search(line[-6:]))


def _statement(span: Span, text: str, order: DateOrder | None) -> Statement:
    return Statement(span, " ".join(text.split()), order)


def _pieces(prose: str, sentence: Span) -> Iterator[Span]:
    """A sentence too long to quote is cut at a semicolon, or failing that at a comma or space."""
    start = sentence.start
    while sentence.end - start > LONGEST_PASSAGE:
        window = (start + LONGEST_PASSAGE // 2, start + LONGEST_PASSAGE)
        cuts = (prose.rfind(mark, *window) for mark in ("; ", ", ", " "))
        cut = next((cut + 1 for cut in cuts if cut >= 0), window[1])
        yield Span(start, cut)
        start = cut + prose.startswith(" ", cut)
    yield Span(start, sentence.end)
