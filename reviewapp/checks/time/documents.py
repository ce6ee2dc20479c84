"""Whether a message or report on file is the one that the letter dates.

A file seldom holds all the correspondence, so being on the same subject is not enough.
"""

import re

from reviewapp.documents.quotes import locate
from reviewapp.facts.assertions.dated import Dated
from reviewapp.facts.letter import addressee, layout_of
from reviewapp.facts.mentions import mentions_of, within
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.sources import CaseFile, Kind, Source

BESIDE = 40  # Characters.
TITLE = 200
SHORTEST_QUOTATION = 3  # Words.

_PAPER = words(r"notice|report|statement|minutes|meeting|order|certificate|quot\w+")
_MESSAGE = words(
    "letter|e-?mail|message|wrote|told|said|confirmed|admitted|promised|offered|suggested",
    "replied|advised",
)
_OUR_OWN = words(r"(?:our|my|we|i)\b(?!.*\byour?\b)")
_YOURS = words(r"(?<!told )(?<!to )you|your(?= (?:\S+ ){0,3}(?:letter|e-?mail|message|$))")
_FROM = re.compile(r"^From:(.*)", re.MULTILINE)
_NAME = re.compile(r"\b[A-Z][a-z]{2,}\b")
_GREETING = re.compile(r"^Dear (.*)", re.MULTILINE)


def is_the_document(case: CaseFile, dated: Dated, source: Source) -> bool:
    sentence = dated.sentence
    before = sentence.limb(dated.span).before(dated.span)
    beside = f"{before[-BESIDE:]} {sentence.after(dated.span, BESIDE)}"
    has_the_day = any(each.matches(dated.day) for each in mentions_of(source).dates if each.day)
    if source.kind in (Kind.INVOICE, Kind.AMENDMENT) or has_the_day or _OUR_OWN.search(before):
        return False
    quotations = within(sentence.mentions.quotations, sentence.span)
    quoted = [each.text for each in quotations if len(each.text.split()) >= SHORTEST_QUOTATION]
    if quoted:
        is_named = _PAPER.search(beside) or _MESSAGE.search(beside)
        return bool(is_named) and all(locate(each, source.text) for each in quoted)
    if writer := _FROM.search(source.text, 0, TITLE):
        return bool(_MESSAGE.search(beside)) and _is_by(case, beside, writer[1])
    paper = _PAPER.search(beside)
    return bool(paper and words(paper[0]).search(source.text.partition("\n\n")[0], 0, TITLE))


def _is_by(case: CaseFile, beside: str, writer: str) -> bool:
    """Whether the words name the writer, or say "you" of a writer to whom the letter goes."""
    names = set(_NAME.findall(writer))
    if not _YOURS.search(beside):
        return not names.isdisjoint(_NAME.findall(beside))
    greeting = _GREETING.search(case.letter.text, *layout_of(case.letter).heading)
    if greeting and not names.isdisjoint(_NAME.findall(greeting[1])):
        return True
    other = addressee(case)
    return bool(other and other.stem.split()[0] in writer.lower())
