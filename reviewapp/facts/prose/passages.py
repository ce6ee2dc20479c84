"""A sentence or table row, of the letter or of a source, with all that it mentions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from reviewapp.documents.model import Role, Span
from reviewapp.facts.mentions import (
    DateMention,
    Mentions,
    Money,
    PeriodMention,
    Rate,
    Reference,
    mentions_of,
    within,
)
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.sources import CaseFile, Evidence, Source

REACH = 160  # Characters that count as near a mention.
LONGEST_CITATION = 600
SHORTEST_BROKEN_LINE = 50

# Where one limb of a sentence ends and the next begins.
_JOINT = re.compile(r"[;:]\s|,? (?:but|however|whereas|yet|so)\b|, (?:and|which|while)\b|\s[—–]\s")
_SEMICOLON = re.compile(r";\s(?!see\b)")
_COMMA = re.compile(r"[,;:]\s(?!\d{4})")
_CARRIES_ON = re.compile(r"[a-z]{2}|\(\d\d+\) ")


@dataclass(frozen=True, eq=False)
class Passage:
    source: Source
    span: Span
    mentions: Mentions

    @cached_property
    def text(self) -> str:
        return self.span.of(self.source.text).replace("\n", " ")

    @cached_property
    def keywords(self) -> frozenset[str]:
        return keywords(self.text)

    @property
    def dates(self) -> Sequence[DateMention]:
        return within(self.mentions.dates, self.span)

    @property
    def periods(self) -> Sequence[PeriodMention]:
        return within(self.mentions.periods, self.span)

    @property
    def rates(self) -> Sequence[Rate]:
        return within(self.mentions.rates, self.span)

    @property
    def money(self) -> Sequence[Money]:
        return within(self.mentions.money, self.span)

    @property
    def document_references(self) -> Sequence[Reference]:
        return within(self.mentions.document_references, self.span)

    @property
    def is_row(self) -> bool:
        return self.text.count("\t") > 1

    @property
    def evidence(self) -> Evidence:
        return self.cite_around(self.span)

    @property
    def paragraph(self) -> "Passage":
        text = self.source.text
        end = text.find("\n", self.span.end)
        start = text.rfind("\n", 0, self.span.start) + 1
        return self.part(Span(start, len(text) if end < 0 else end))

    def cite_around(self, span: Span) -> Evidence:
        """The whole passage or, where that runs on for too long, the stretch around `span`."""
        start = max(self.span.start, min(span.start - REACH, self.span.end - LONGEST_CITATION))
        end = min(self.span.end, start + LONGEST_CITATION)
        text = self.source.text
        if start > self.span.start:
            start = text.find(" ", start, end) + 1 or start
        if end < self.span.end:
            end = max(text.rfind(" ", start, end), start + 1)
        return self.source.cite(Span(start, end))

    def part(self, span: Span) -> "Passage":
        return Passage(self.source, span, self.mentions)

    def has(self, pattern: re.Pattern[str]) -> bool:
        return pattern.search(self.text) is not None

    def find(self, pattern: re.Pattern[str]) -> Span | None:
        return next(self.find_all(pattern), None)

    def find_all(self, pattern: re.Pattern[str]) -> Iterator[Span]:
        return (
            Span(*found.span()).shifted(self.span.start) for found in pattern.finditer(self.text)
        )

    def wording(self, span: Span) -> str:
        return span.shifted(-self.span.start).of(self.text)

    def before(self, span: Span, reach: int = REACH) -> str:
        return self.wording(Span(max(self.span.start, span.start - reach), span.start))

    def after(self, span: Span, reach: int = REACH) -> str:
        return self.wording(Span(span.end, min(self.span.end, span.end + reach)))

    def limb(self, span: Span) -> "Passage":
        """The part of the sentence that holds `span`, up to a semicolon, a "but" or the like."""
        return self._between(_JOINT, span)

    def half(self, span: Span) -> "Passage":
        """Its side of any semicolon."""
        return self._between(_SEMICOLON, span)

    def phrase(self, span: Span) -> "Passage":
        """The words around `span`, up to the nearest commas."""
        return self._between(_COMMA, span)

    def _between(self, joint: re.Pattern[str], span: Span) -> "Passage":
        joints = list(self.find_all(joint))
        start = max((j.end for j in joints if j.end <= span.start), default=self.span.start)
        end = min((j.start for j in joints if j.start >= span.end), default=self.span.end)
        return self.part(Span(start, end))


def passages_of(source: Source, case: CaseFile) -> list[Passage]:
    """A source's own sentences, leaving its attachments to be sources themselves."""
    if Passage not in source.memo:
        mentions = mentions_of(source, case)
        spans = _mended(source, mentions.sentences)
        source.memo[Passage] = [Passage(source, span, mentions) for span in spans]
    passages: list[Passage] = source.memo[Passage]
    return passages


def _mended(source: Source, sentences: Sequence[Span]) -> list[Span]:
    """Join the halves of a sentence that the end of a page or a stray line break has parted."""
    document = source.document
    end = min((each.offset for each in document.attachments), default=len(document.text))
    margins = {block.span.start for block in document.blocks if block.role is Role.MARGIN}
    mended: list[Span] = []
    for span in (span for span in sentences if span.start < end):
        if margins & {span.start} and mended:
            continue
        if mended and _is_unfinished(mended[-1].of(source.text), span.of(source.text)):
            mended[-1] = Span(mended[-1].start, span.end)
        else:
            mended.append(span)
    return mended


def _is_unfinished(sentence: str, following: str) -> bool:
    stops_short = len(sentence) >= SHORTEST_BROKEN_LINE and sentence[-1] not in '.:;!?”"'
    return stops_short and "\t" not in sentence[10:] and bool(_CARRIES_ON.match(following))
