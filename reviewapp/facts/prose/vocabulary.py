"""Words that letters and contracts use alike."""

import re

_WORD = r"[^\s;:,]+(?:[:,]\d[^\s;:,]*)*"  # "5:00" and "$1,200" are each one.


def words(*patterns: str) -> re.Pattern[str]:
    """Any of some patterns, as whole words and in any case."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


def leading(*patterns: str) -> re.Pattern[str]:
    """For searching the text that leads up to a mention: words that stand right before it."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})[\s,:(]*\Z", re.IGNORECASE)


def trailing(*patterns: str) -> re.Pattern[str]:
    """For matching the text that follows a mention: words that stand right after it."""
    return re.compile(rf"['’]?s?[\s,)-]*(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


def gap(most: int) -> str:
    """A pattern for the space between two words, with up to `most` other words in it."""
    return rf"(?:,? {_WORD}){{0,{most}}}?,? "


CONTRACT = (
    r"(?:agreement|(?:sub)?contract|(?:sub)?lease|subscription|licen[cs]e|order form|tenancy"
    r"|engagement|membership|arrangement|statement of work|promissory note|MSA|SOW)"
)
AMENDMENT = r"(?:amendment|addendum|deed|change order|variation|side letter)"
CURE = (
    r"(?:(?:un)?cur(?:e[ds]?|ing)|(?:un)?remed(?:y|ied|ying)|rectif\w+|(?:un)?correct(?:ed|ion)?"
    r"|put (?:\w+ ){0,3}right|ma[kd]e good)"
)
BREACH = r"(?:breach\w*|default\w*|fail(?:s|ed|ure)|deficienc\w+|violat\w+|non-?compliance)"
NON_PAYMENT = (
    r"(?:non-?payment|unpaid|overdue|past[- ]due|arrears|(?:fail\w*|not|neglects) (?:to )?"
    r"(?:make (?:\w+ ){0,2})?(?:pay\w*|paid))"
)
DENIAL = words("not", "no", "never", "neither", "nor", "none", "nothing", "cannot", r"\w+n['’]t")
