"""Numbers as people write them: 1,234.50, 1.234,50, 1,23,456 and "twelve hundred and five"."""

import re
from decimal import Decimal

from reviewapp.facts.mentions.scanning import GAP, any_of, opening

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
    "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS_ORDINALS = "twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth"


def _counted(small: str, first: int, tens: str) -> dict[str, int]:
    return {word: value for value, word in enumerate(small.split(), first)} | {
        word: value * 10 for value, word in enumerate(tens.split(), 2)
    }


CARDINALS = _counted(_SMALL, 0, _TENS)
ORDINALS = _counted(_SMALL_ORDINALS, 1, _TENS_ORDINALS)
SCALES = {
    "thousand": 10**3, "lakh": 10**5, "lakhs": 10**5, "million": 10**6,
    "crore": 10**7, "crores": 10**7, "billion": 10**9,
}  # fmt: skip

_JOIN = rf"(?:{GAP}+|{GAP}?[-‐‑]{GAP}?)"
_UNIT, _TEN = any_of(_SMALL.split()[1:10]), any_of(_TENS.split())
_BELOW_100 = rf"(?:{_TEN}(?:{_JOIN}{_UNIT}\b)?|{any_of(_SMALL.split())})\b"
_BELOW_1000 = rf"(?:{_BELOW_100}|a\b)(?:{_JOIN}hundred\b(?:{_JOIN}(?:and )?{_BELOW_100})?)?"
_SCALE = rf"{_JOIN}{any_of(SCALES)}\b"
_OPENING = opening(["a", *CARDINALS])
_NOT_A_ALONE = r"(?<!\ba)"  # "A hundred" and "a million" are numbers.

# Patterns to build on; compile those in words with re.IGNORECASE.
IN_WORDS = (
    rf"\b{_OPENING}{_BELOW_1000}(?:{_SCALE},?{_JOIN}(?:and )?{_BELOW_1000})*"
    rf"(?:{_SCALE})?{_NOT_A_ALONE}"
)
SMALL_IN_WORDS = rf"\b{_BELOW_100}"  # Far quicker to compile.
ORDINAL_IN_WORDS = rf"\b(?:{_TEN}{_JOIN})?{any_of(ORDINALS)}\b"
IN_FIGURES = (
    r"(?:\d{1,3}(?:(?:,\d{3})+|(?:,\d{2})+,\d{3})(?:\.\d+)?"
    r"|\d{1,3}(?:\.\d{3})+(?:,\d+)?"
    r"|\d{1,3}(?:['’\u00a0\u202f\u2009]\d{3})+(?:[.,]\d+)?"
    r"|\d{1,3}(?: \d{3})+[.,]\d{2}"
    r"|\d+(?:[.,]\d+)?|\.\d+)(?!\d)"
)

_FIGURES = re.compile(IN_FIGURES)
_CENTS = re.compile(r"(?=\d)(?<![\d.,])\d+(?:[.,]\d{3})*([.,])\d{2}(?![.,]?\d)")


def parse_number(written: str, *, decimal_comma: bool = False) -> Decimal | None:
    """The value of unsigned figures. `decimal_comma` matters only for the like of "1.234"."""
    if not _FIGURES.fullmatch(written):
        return None
    compact = re.sub(r"[^\d.,]", "", written)
    marks = re.findall("[.,]", compact)
    whole, fraction = compact, ""
    if marks and _ends_in_fraction(compact, marks, decimal_comma or compact != written):
        whole, _, fraction = compact.rpartition(marks[-1])
    digits = re.sub("[.,]", "", whole) or "0"
    return Decimal(f"{digits}.{fraction}" if fraction else digits)


def _ends_in_fraction(figures: str, marks: list[str], decimal_comma: bool) -> bool:
    if len(marks) > 1:
        return marks[-1] != marks[0]
    whole, _, last = figures.partition(marks[0])
    could_be_thousands = len(last) == 3 and 1 <= len(whole) <= 3 and int(whole) > 0
    return not could_be_thousands or marks[0] == ("," if decimal_comma else ".")


def uses_decimal_comma(text: str) -> bool:
    """Whether more of a text's figures end like 12,50 than like 12.50."""
    marks = _CENTS.findall(text)
    return marks.count(",") > marks.count(".")


def number_from_words(words: str) -> int:
    """The value of what `IN_WORDS` or `ORDINAL_IN_WORDS` matched."""
    total = group = 0
    for word in re.findall(r"[a-z]+", words.casefold().replace("ı", "i").replace("\u0307", "")):
        if word == "hundred":
            group = (group or 1) * 100
        elif word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        else:
            group += CARDINALS.get(word) or ORDINALS.get(word, 0)
    return total + group
