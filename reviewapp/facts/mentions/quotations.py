"""Words in quotation marks."""

import re
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.scanning import ending_at


@dataclass(frozen=True, slots=True)
class Quotation:
    span: Span  # The words, without their marks.
    text: str
    defines_term: bool  # As in: Acme Ltd (the "Supplier"). Such words quote nobody.


_QUOTED = re.compile(
    r"“([^“”\n]+)[”\"]"
    r"|(?<![\w\"])\"(?=\S)([^\"“”\n]+)[\"”]"
    r"|„([^„“”\n]+)[“”]"
    r"|«\s?([^«»\n]+?)\s?»"
    # A single mark between letters is an apostrophe, and does not close the quotation.
    r"|(?<![^\s(\[])[‘'](?=[^\s\d])((?:[^‘’'\n]|(?<=\w)[’'](?=\w))+)[’'](?!\w)"
)
_NAMING_BEFORE = re.compile(
    r"(?:\((?:[^()\n]{0,60}\b(?:the|this|an?|our|your|as|each|together|collectively|or|and"
    r"|hereinafter|hereafter|called),? )?|\b(?:referred to as|hereinafter|called)(?: the)? )\Z",
    re.IGNORECASE,
)
_NAMING_AFTER = re.compile(r" (?:shall )?(?:means?|has the meaning)\b")
LONGEST_TERM = 5  # Words.


def quotations_in(text: str) -> tuple[Quotation, ...]:
    return tuple(_quotation(text, match) for match in _QUOTED.finditer(text))


def _quotation(text: str, match: re.Match[str]) -> Quotation:
    span = Span(*match.span(match.lastindex or 0))
    words = span.of(text)
    named = ending_at(_NAMING_BEFORE, text, match.start(), reach=80) or _NAMING_AFTER.match(
        text, match.end()
    )
    return Quotation(span, words, bool(named) and len(words.split()) <= LONGEST_TERM)
