"""A contract's sentences, made whole again where a page break or a list has cut them up."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from reviewapp.documents.model import Role, Span
from reviewapp.facts.contract.clauses import Outline
from reviewapp.facts.contract.outline import outline_of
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
LONGEST_HEADING = 60
HEADING_REACH = 500

_PAGE_MARK = re.compile(r"(?i)\W*(?:page\s*)?(?:[A-Z] ?- ?)?\d{1,3}(?: of \d+)?\W*|[-_=*\s]+")
_ITEM = re.compile(r"(?:\(?(?:\d\d?|[a-zA-Z]|[ivx]{2,4})[.)]|\d+(?:\.\d+)+\.?|[•·▪*-])\s")
_NUMBERING = re.compile(rf"\A(?:(?i:section|clause|§) )?(?:{_ITEM.pattern}|[A-Z]\.\d+ )+")
_REPEATED_FIGURE = re.compile(r"\(\d+\) (?i:(?:business |calendar )?(?:day|week|month|year))")
_UNFINISHED = re.compile(r"(?:[\w,]|\bi\.e\.|\be\.g\.)\Z")
_DANGLING = re.compile(r"(?i)(?:,|\b(?:the|of|to|an?|and|or|in|on|by|for|any|i\.e\.|with))\Z")
_LEADS_IN = re.compile(r"(?::|:-|—)\Z")
_AGREES = re.compile(r"(?i)agreed?s?(?: as follows)?:")  # What follows is clauses, not a list.
_NOT_A_HEADING = re.compile(
    r"(?i)[a-z,:] \d|: \w|\b(?:shall|will|may|must|is|are|applies|governs|runs|renews|lasts|days"
    r"|months?|years?)\b"
)
_TERM_COLUMN = re.compile(r"(?i)(?:\w+ ){0,2}(?:(?:start|end|expir\w+|commence\w+) date|term)")
_BLANK = re.compile(r"\[[\s*_●•.]*\]|\*{2,}|_{3,}|x{5,}")
_QUOTES = str.maketrans({"“": None, "”": None, '"': None, "’": "'", "‘": "'", "‑": "-"})


@dataclass(frozen=True)
class Statement:
    span: Span
    text: str  # On one line, without its number. An item of a list has the list's lead-in.
    order: DateOrder | None = None
    heading: str = ""  # The nearest one above it.

    @property
    def is_heading(self) -> bool:
        return _is_heading(self.text)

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


class StemIndex:
    """Picks out the few statements worth weighing for a term."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._statements = statements
        texts = [statement.text.lower() for statement in statements]
        self._text = "\n".join(texts)
        self._starts = list(accumulate((len(text) + 1 for text in texts), initial=0))

    def holding(self, groups: Sequence[Sequence[str]]) -> list[Statement]:
        """Those with a stem from each group."""
        places = ({place for stem in stems for place in self._places(stem)} for stems in groups)
        return [self._statements[place] for place in sorted(set.intersection(*places))]

    def _places(self, stem: str) -> Iterator[int]:
        at = self._text.find(stem)
        while at >= 0:
            following = bisect_right(self._starts, at)
            yield following - 1
            at = self._text.find(stem, self._starts[following])


def statements_in(source: Source, order: DateOrder | None = None) -> Iterator[Statement]:
    heading, reach = "", 0
    for span, written in sorted([*_sentences(source), *_under_headings(source)]):
        text = _NUMBERING.sub("", " ".join(written.split()))
        yield Statement(span, text, order, heading if span.start <= reach else "")
        if _is_heading(text):
            heading, reach = text, span.end + HEADING_REACH


def _sentences(source: Source) -> Iterator[tuple[Span, str]]:
    prose = _with_clauses_apart(prose_of(source), outline_of(source))
    lead: Span | None = None
    for sentence in sentences_in(prose):
        text = sentence.of(prose)
        is_item = _ITEM.match(text) and not _is_heading(_NUMBERING.sub("", text))
        if lead and is_item and sentence.end - lead.start <= LONGEST_PASSAGE:
            yield Span(lead.start, sentence.end), f"{lead.of(prose)} {text}"
            # The last item of a list ends in a full stop; those before it may too, if lettered.
            lead = None if text.endswith(".") and text[0].isdecimal() else lead
            continue
        if lead and prose[sentence.start - 1] == "\n":
            lead = None
        if _LEADS_IN.search(text[-2:]) and not _AGREES.search(text):
            lead = sentence
        yield from ((piece, piece.of(prose)) for piece in _pieces(prose, sentence))


def _under_headings(source: Source) -> Iterator[tuple[Span, str]]:
    """An order form may give a date or a term in a cell, with its name above it."""
    for table in source.document.tables:
        for names, row in pairwise(table.rows[:2]):
            for name, cell in zip(names, row, strict=True):
                label, value = name.of(source.text), cell.of(source.text)
                if _TERM_COLUMN.fullmatch(label) and re.search(r"\d", value):
                    yield cell, f"{label}: {value}"


def _with_clauses_apart(prose: str, outline: Outline) -> str:
    """Text that has lost its line breaks gets one back before each clause."""
    starts = [clause.span.start for clause in outline.clauses if "(" not in clause.number]
    cuts = [0, *(start for start in starts if start and prose[start - 1] == " "), len(prose) + 1]
    return "\n".join(prose[start : end - 1] for start, end in pairwise(dict.fromkeys(cuts)))


def _is_heading(text: str) -> bool:
    """A few words, or words in capitals, with no figure and no verb."""
    if len(text) > LONGEST_HEADING or _NOT_A_HEADING.search(text):
        return False
    return text.count(" ") < 4 or not re.search(r"\b[a-z]{5}", text)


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
