"""The numbers that may open a clause: "4.2", "(a)", "ARTICLE V", "Schedule B"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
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
_DOTTED = r"(?:\d{1,3}|[A-Z]|[IVX]{2,5})(?:\.\d{1,3})+[A-Z]?"
_MARKER = re.compile(
    rf"(?:(?P<label>{_capitalised(_LABELS)}|§){_GAP}*"
    rf"(?P<labelled>{_DOTTED}|\d{{1,4}}[A-Z]?|[IVXL]{{1,6}}|{_capitalised(_SPELLED)}|[A-Z])[.:]?"
    rf"|(?P<dotted>{_DOTTED})\.?"
    r"|\((?P<bracketed>\d\d?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})\)"
    r"|(?P<stopped>\d{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})(?P<stop> ?\.|\))(?!\w\.)"
    r"|\.(?P<pointed>\d\d?)"
    rf"|(?P<bare>\d\d?)(?={_GAP}+[A-Z][A-Za-z ,&/-]{{3,50}}(?:\n|\Z)))"
    r"(?:\s+|\Z|(?<=[.)])(?=[A-Z][A-Za-z]))"
)
_ANNEX = re.compile(
    rf"(?:(?P<label>{_capitalised(ANNEX_LABELS)}){_GAP}+(?:No\. ?)?[\"“]?"
    r"(?P<number>(?:\d{1,2}|[IVX]{2,5}|[A-Z])(?:[.-]\d{1,2})?)[\"”]?"
    rf"(?:{_GAP}*(?:[:–—-]|\.(?!\d)|(?=\n|\Z))|(?={_GAP}+[A-Z]))"
    r"|(?P<terms>(?:(?:[A-Z]+ ){1,3}(?:TERMS AND )?CONDITIONS|(?:[A-Z][a-z]+ ){0,3}Terms and Conditions"
    r"|TERMS (?:AND|&) CONDITIONS)(?: (?:OF|of) [A-Z]\w+)?)(?=\n))"
)
_OPENING = re.compile(rf"(?P<line>^){_GAP}*(?=\S)|[.:;][\"”)]?{_GAP}+(?=[\d(A-Z§])", re.MULTILINE)
_NO_CLAUSE_FOLLOWS = re.compile(
    r"(?:of|and|or|to|through|above|below|here\w+|shall|is|days?|months?|years?|percent)\b|[,;%]"
)
_ABBREVIATION = re.compile(r"\b(?:No|Nos|Sec|Art|Mr|Ms|Dr|v|[A-Z])\Z")
_TITLE = re.compile(r"[\s:–—-]*(?P<title>[^\n]{2,120}?)(?:[.:](?:\s|\Z)|\s*(?:\n|\Z|--))")
_CONTENTS_ENTRY = re.compile(r"[^\n]{0,100}?(?:\. ?){5}[ .\t]*\d+")


class Reading(NamedTuple):
    """ "(i)" has two: the ninth letter and the first roman numeral."""

    style: str
    ordinal: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Marker:
    start: int
    end: int
    number: str
    label: str = ""
    title: str = ""
    readings: tuple[Reading, ...] = ()
    run_in: bool = False  # It stands inside a line, where a number is more often a reference.
    is_annex: bool = False

    @property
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
    """ "4.02(B)" is ("4", "2", "b"), and "4.0" is ("4",)."""
    parts = [part.lstrip("0") for part in re.findall(r"[^\W_]+", number.lower())]
    return tuple(str(_SPELLED.get(part, part)) for part in parts if part)


def markers_in(text: str) -> list[Marker]:
    """Every candidate in the order of the text, less those of a table of contents."""
    markers = [marker for marker in _markers(text) if not _CONTENTS_ENTRY.match(text, marker.end)]
    return markers[_end_of_contents(markers) :]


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
            if run_in and _ABBREVIATION.search(text, max(start - 8, 0), opening.start()):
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
    is_label = len(words) <= 4 and not {"shall", "will", "is", "are", "may"} & set(words)
    return title if in_capitals or is_label else ""


def _end_of_contents(markers: list[Marker]) -> int:
    """A table of contents is a run of headings with no text, after which they begin again."""
    firsts = [
        (index, marker)
        for index, marker in enumerate(markers)
        if not marker.is_annex and marker.is_first and marker.is_major
    ]
    for index, marker in firsts[1:]:
        first_index, first = firsts[0]
        if marker.path != first.path or index - first_index < 3:
            continue
        run = markers[first_index:index]
        lengths = [after.start - entry.start for entry, after in pairwise(run)]
        same_title = marker.title[:5].lower() == first.title[:5].lower()
        if marker.title and same_title and median(lengths) < LONGEST_CONTENTS_ENTRY:
            return index
    return 0
