"""The sentences of the letter under review."""

import re

from reviewapp.facts.letter import address_block, body
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.sources import CaseFile, derived


@derived
def body_sentences(case: CaseFile) -> tuple[Passage, ...]:
    return tuple(each for each in passages_of(case.letter, case) if body(case).covers(each.span))


@derived
def heading_lines(case: CaseFile) -> tuple[Passage, ...]:
    """The route, the inside address and the subject line."""
    block = address_block(case)
    return tuple(each for each in passages_of(case.letter, case) if block.overlaps(each.span))


def all_sentences(case: CaseFile) -> tuple[Passage, ...]:
    return (*heading_lines(case), *body_sentences(case))


def letter_says(case: CaseFile, pattern: re.Pattern[str]) -> bool:
    return any(sentence.has(pattern) for sentence in all_sentences(case))
