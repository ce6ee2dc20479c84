"""The numbers that may open a clause: "4.2", "(a)", "ARTICLE V", "Schedule B"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from reviewapp.documents.numerals import numeral
from reviewapp.facts.mentions import any_of

ANNEX_LABELS = ("schedule", "exhibit", "appendix", "annex", "annexure", "attachment", "rider")
ROMAN = {numeral(value, "lowerRoman"): value for value in range(1, 60)}
LONGEST_TITLE = 90
LONGEST_CONTENTS_ENTRY = 150

_LABELS = ("article", "section", "clause", "paragraph", "item", "part")
_SPELLED = {numeral(value, "cardinalText").lower(): value for value in range(1, 21)}
_SMALL_WORDS = frozenset({
    "a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "upon",
    "with",
})  # fmt: skip


def _capitalised(words: tuple[str, ...] | dict[str, int]) -> str:
    return any_of(spelling for word in words for spelling in (word.title(), word.upper()))


_GAP = r"[ \t\u00a0]"
_DOTTED = r"(?:(?:\d{1,3}|[A-Z]|[IVX]{2,5})(?:\.\d{1,3})+[A-Z]?|[A-N][1-9]\d?(?= [A-Z][a-z]))"
_MARKER = re.compile(
    rf"(?:(?P<label>{_capitalised(_LABELS)}|§){_GAP}*"
    rf"(?P<labelled>{_DOTTED}|\d{{1,4}}[A-Z]?|[IVXL]{{1,6}}|{_capitalised(_SPELLED)}|[A-Z])[.:]?"
    rf"|(?P<dotted>{_DOTTED})\.?"
    r"|\((?P<bracketed>\d\d?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)"
    r"|(?P<stopped>\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})(?P<stop> ?\.|\))(?!\w\.)"
    r"|\.(?P<pointed>\d\d?)"
    rf"|(?P<bare>\d\d?)(?={_GAP}+[A-Z][A-Za-z ,&/-]{{3,50}}(?:\n|\Z)))"
    r"(?:\s+|\Z|(?<=[.)])(?=[A-Z][A-Za-z])|(?(dotted)(?=[A-Z][a-z]{2})|(?!)))"
)
_ANNEX = re.compile(
    rf"(?:(?P<label>{_capitalised(ANNEX_LABELS)}){_GAP}+(?:No\. ?)?[\"“]?"
    r"(?P<number>(?:\d{1,2}|[IVX]{2,5}|[A-Z])(?:[.-]\d{1,2})?)[\"”]?"
    rf"(?:{_GAP}*(?:[:–—-]|\.(?!\d)|(?=\n|\Z))|(?={_GAP}+[A-Z]))"
    r"|(?P<terms>(?:(?:[A-Z]+ ){1,3}CONDITIONS|(?:[A-Z][a-z]+ ){0,3}Terms and Conditions"
    r"|(?:[A-Z]+ ){0,3}TERMS (?:AND|&) CONDITIONS)(?: (?:OF|of) [A-Z]\w+)?)(?=\n))"
)
_OPENING = re.compile(
    rf"(?P<line>^){_GAP}*(?=\S)|[.:;][\"”)]?{_GAP}+(?=[\d(A-Z§])"
    # In text that has lost its line breaks, a number may come straight after a heading.
    rf"|{_GAP}(?=(?:(?:Section )?\d+\.\d[\d.]*|\d\d?\.|(?:ARTICLE|SECTION) \w+\.?) [A-Z\"“])",
    re.MULTILINE,
)
_NO_CLAUSE_FOLLOWS = re.compile(
    r"(?:of|and|or|to|through|above|below|here\w+|shall|is|days?|months?|years?|percent)\b|[,;%]"
)
# What stands before a number that is only being referred to.
_REFERRING = re.compile(
    rf"(?:\b(?:Nos?|Sec|Art|Mr|Ms|Dr|v|[A-Z])\.|(?i:\b{any_of(_LABELS + ANNEX_LABELS)}s?|§"
    r"|\b(?:in|of|to|and|or|under|this|with|see|by))|\b[a-z]+|,)\s+\Z"
)
_TITLE = re.compile(r"[\s:–—-]*(?P<title>[^\n]{2,120}?)(?:[.:](?:\s|\Z)|\s*(?:\n|\Z|--))")
_VERB = re.compile(r"\b(?:shall|will|must|may|is|are|means)\b")
_CONTENTS_ENTRY = re.compile(r"[^\n]{0,100}?(?:\. ?){5}[ .\t]*\d+")


class Reading(NamedTuple):
    """ "(i)" has two: the ninth letter and the first roman numeral."""

    style: str
    ordinal: int


@dataclass(frozen=True, kw_only=True)
class Marker:
    start: int
    end: int
    number: str
    label: str = ""
    title: str = ""
    readings: tuple[Reading, ...] = ()
    run_in: bool = False  # It stands inside a line, where a number is more often a reference.
    is_annex: bool = False

    @cached_property
    def path(self) -> tuple[str, ...]:
        return parts_of(self.number)

    @property
    def is_dotted(self) -> bool:
        return len(self.path) > 1 and not self.is_annex

    @property
    def is_major(self) -> bool:
        """Whether it is of a kind that numbers a contract's main clauses, not the items in one."""
        styles = {reading.style for reading in self.readings}
        return bool(self.label) or not styles or bool(styles & {"1.", "1"})

    @property
    def is_first(self) -> bool:
        return set(self.path) == {"1"} or any(reading.ordinal == 1 for reading in self.readings)


def parts_of(number: str) -> tuple[str, ...]:
    """ "4.02(B)" is ("4", "2", "b"), "C2" is ("c", "2"), and "4.0" is ("4",)."""
    parts = [part.lstrip("0") for part in re.findall(r"^[a-z](?=\d)|[^\W_]+", number.lower())]
    return tuple(str(_SPELLED.get(part, part)) for part in parts if part)


def markers_in(text: str) -> list[Marker]:
    """Every candidate in the order of the text, less those of a table of contents."""
    markers = [marker for marker in _markers(text) if not _CONTENTS_ENTRY.match(text, marker.end)]
    return markers[_end_of_contents(text, markers) :]


def _markers(text: str) -> Iterator[Marker]:
    reached = 0
    for opening in _OPENING.finditer(text):
        start, run_in = opening.end(), opening["line"] is None
        if start < reached:
            continue
        if annex := None if run_in else _annex_at(text, start):
            yield annex
            continue
        while marker := _marker_at(text, start, run_in):
            if run_in and _REFERRING.search(text, max(start - 16, 0), start):
                break
            yield marker
            start = reached = marker.end  # As in "3.5 (a)".


def _annex_at(text: str, start: int) -> Marker | None:
    match = _ANNEX.match(text, start)
    if not match:
        return None
    title = match["terms"] or _title_at(text, match.end())
    label, number = (match["label"] or "").lower(), match["number"] or ""
    return Marker(
        start=start, end=match.end(), number=number, label=label, title=title, is_annex=True
    )


def _marker_at(text: str, start: int, run_in: bool) -> Marker | None:
    match = _MARKER.match(text, start)
    if not match or (run_in and (match["bare"] or match["pointed"])):
        return None
    following = text[match.end() : match.end() + 12]
    if (run_in or match["label"] or match["dotted"]) and (
        _NO_CLAUSE_FOLLOWS.match(following) or (run_in and following[:1].islower())
    ):
        return None
    label = (match["label"] or "").lower().replace("§", "section")
    shapes = {
        "labelled": label + " {}", "dotted": "{}.", "bracketed": "({})", "pointed": ".{}",
        "stopped": "{}" + (match["stop"] or "").strip(), "bare": "{}",
    }  # fmt: skip
    number, shape = next((match[group], shape) for group, shape in shapes.items() if match[group])
    number = "O" if match["stopped"] == "0" else number  # As a scan may read the letter.
    path = parts_of(number)
    readings = tuple(_readings(path[0], number.isupper(), shape)) if len(path) == 1 else ()
    if not readings and len(path) < 2:
        return None
    return Marker(
        start=start,
        end=match.end(),
        number=number,
        label=label,
        title=_title_at(text, match.end()),
        readings=readings,
        run_in=run_in,
    )


def _readings(token: str, upper: bool, shape: str) -> Iterator[Reading]:
    if figures := re.match(r"\d+", token):
        yield Reading(shape.format(1), int(figures[0]))
    if token in ROMAN:
        yield Reading(shape.format("I" if upper else "i"), ROMAN[token])
    if len(token) == 1 and token.isalpha():
        yield Reading(shape.format("A" if upper else "a"), ord(token) - ord("a") + 1)


def _title_at(text: str, start: int) -> str:
    match = None if _MARKER.match(text, start) else _TITLE.match(text, start)
    words = match["title"].split() if match else []
    title = " ".join(words)
    if not title[:1].isupper() or len(title) > LONGEST_TITLE:
        return ""
    in_capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    is_label = len(words) <= 4 and not _VERB.search(title)
    return title if in_capitals or is_label else ""


def _end_of_contents(text: str, markers: list[Marker]) -> int:
    """A table of contents is a run of headings with no text, after which they begin again."""
    firsts = [i for i, m in enumerate(markers) if not m.is_annex and m.is_first and m.is_major]
    for index in firsts[1:]:
        run, again = markers[firsts[0] : index], markers[index]
        if again.path == run[0].path and again.title and _is_contents(text, run, again):
            return index
    return 0


def _is_contents(text: str, run: list[Marker], again: Marker) -> bool:
    lengths = [after.start - entry.start for entry, after in pairwise(run)]
    if len(lengths) < 2 or median(lengths) > LONGEST_CONTENTS_ENTRY:
        return False
    if again.title[:5].lower() == run[0].title[:5].lower():
        return True
    return len(run) > 10 and not _VERB.search(text, run[0].start, run[10].start)
