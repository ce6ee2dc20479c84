"""Whether a writer stands behind some words, or only reports, supposes or denies them."""

import re

from reviewapp.documents.model import Span
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.vocabulary import DENIAL, gap, words

DENIAL_REACH = 45

_SAYING = (
    r"(?:says?|said|states?|stated|writes?|wrote|told|tells?|claim(?:s|ed)?|believes?|thinks?"
    r"|maintains?|treats?|treated|cites?|cited|relies|relied|rely|quotes?|quoted|calls?|called"
    r"|assumes?|assumed|describes?|described|refers?|referred|puts?|gives? as|points?|pointed"
    r"|mention(?:s|ed)?|thought|speaks? of|counts?|counted)"
)
_THEY = (
    r"(?:you|they|he|she|(?:mrs?|ms|dr)\.? \w+"
    rf"|(?:your|their|his|her){gap(2)}(?:letter|e-?mail|notice|reply|invoice|statement|message"
    r"|counsel|office|team|manager|client)(?: (?:of|dated) \w+ \w+,?(?: \d{4})?)?)"
)
_REPORTED = words(
    rf"{_THEY}(?: (?:have|has|had|now|also|then|still|(?:seem|appear)s? to))* {_SAYING}",
    r"(?<!than )(?:assert|contend|alleg|argu|insist|purport|suggest)(?:e?s|ed|e|ing)?",
    r"claim(?:s|ed) that",
    r"(?:believes|thinks|assumes|supposes|(?:seem|appear)s? to (?:believe|think))",
    r"(?:position|view|claim|assertion|contention|suggestion|belief|idea|notion|argument) that",
    r"your (?:position|view|case|assertion|contention|suggestion|reliance|reference)",
    r"according to (?:you|your)",
    r"(?:wrongly|mistakenly|incorrectly|erroneously)",
    r"(?:wrong|mistaken|incorrect) (?:to|in)",
)
_REFUTED = words(
    r"(?:is|was) (?:simply |plainly )?(?:wrong|mistaken|misconceived|incorrect|untrue)"
)
_SUPPOSED = words(
    "if", "unless", "should (?:you|it|we|they|the)", "would", "could have", "whether", "failing",
    "otherwise", "in the event", "(?:were|had) (?:we|you|it)", "absent", "in default of",
)  # fmt: skip
_NEW_CLAUSE = re.compile(r",| and |(?<!that)(?<!mean)(?<!say) (?=(?:we|I) (?:will|may|shall)\b)")


def is_reported(passage: Passage, span: Span) -> bool:
    """Whether the words are given as somebody else's, as in "you say that the term has ended"."""
    limb = passage.limb(span)
    return bool(_REPORTED.search(limb.before(span)) or _REFUTED.search(limb.after(span)))


def is_supposed(passage: Passage, span: Span) -> bool:
    return bool(_SUPPOSED.search(passage.limb(span).before(span, reach=400)))


def is_denied(passage: Passage, span: Span) -> bool:
    lead = passage.limb(span).before(span, reach=DENIAL_REACH)
    return bool(DENIAL.search(_NEW_CLAUSE.split(lead)[-1].replace("No.", "")))


def is_asserted(passage: Passage, span: Span) -> bool:
    return not any(test(passage, span) for test in (is_reported, is_supposed, is_denied))
