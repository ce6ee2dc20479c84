"""The works that a draft lists, under a heading such as "References" or in its notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reviewapp.citations.links import links_in
from reviewapp.documents.model import Span

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
IN_FIGURES = str.maketrans(SUPERSCRIPTS, "0123456789")

_LINE = re.compile(r"\S[^\n]*")
_HEADING = re.compile(
    r"(?i)(?:\d+\.? )?(?:(?P<notes>(?:foot|end)?notes)|references|sources(?: cited)?|citations"
    r"|bibliography|(?:works|literature) cited|reference list):?\s*"
)
_NOTE_LABEL = re.compile(rf"\[(?:(\d{{1,3}})|\^([\w-]+))\]:?\s+|([{SUPERSCRIPTS}]+)\s*")
_LIST_LABEL = re.compile(r"(\d{1,3})[.)]\s+|[•*-]\s+")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_NAMES_A_WORK = re.compile(rf"{_YEAR.pattern}|[\"“][^\"”]{{12,}}[\"”]|\w\.[a-z]{{2,4}}\b")
_REMARK = re.compile(r"\b(?:is|are|was|were|has|have|does|do|will|shall|we|our|(?:in|ex)cludes?)\b")
# Law is listed as not checked wherever it stands, and a contract's clauses have their own checks.
_LAW_OR_CLAUSE = re.compile(
    r" v\.? [A-Z]|§|\bU\.?S\.?C\b|\bC\.?F\.?R\b|\b(?:Act|Regulations) (?:of )?\d{4}"
    r"|\A(?:See,? )?(?i:clause|section|article|paragraph|invoice)\b"
)
_SAME_AGAIN = re.compile(r"(?i)(?:see )?(?:ibid|id)\b\.?")


@dataclass(frozen=True, slots=True)
class Work:
    """Something cited, as far as the draft describes it."""

    name: str  # For people: "[2]", "Okoro (2021)", or the address.
    description: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    span: Span
    label: str  # "" in a list by author.
    work: Work | None  # None for a note that cites nothing, or only law.


def entries_in(text: str) -> list[Entry]:
    entries: list[Entry] = []
    for span, label, words, is_listed in _candidates(text):
        if _SAME_AGAIN.match(words) and entries:
            entries.append(replace(entries[-1], span=span, label=label))
            continue
        url = next((link.url for link in links_in(words)), "")
        names_work = is_listed or (_NAMES_A_WORK.search(words) and not _REMARK.search(words))
        cites = url or (names_work and not _LAW_OR_CLAUSE.search(words))
        name = f"[{label}]" if label else _short_name(words)
        entries.append(Entry(span, label, Work(name, words, url) if cites else None))
    return entries


def _candidates(text: str) -> Iterator[tuple[Span, str, str, bool]]:
    """Each line that is a note or stands in a list of works, with its label and its words."""
    heading = None
    for line in _LINE.finditer(text):
        if found := _HEADING.fullmatch(line[0]):
            heading = found
            continue
        label = _NOTE_LABEL.match(line[0]) or (_LIST_LABEL.match(line[0]) if heading else None)
        is_listed = heading is not None and not heading["notes"]
        if label or (is_listed and (_YEAR.search(line[0]) or links_in(line[0]))):
            key = next(filter(None, label.groups()), "") if label else ""
            words = line[0][label.end() if label else 0 :].strip()
            yield Span(*line.span()), key.translate(IN_FIGURES), words, is_listed
        else:
            heading = None


def _short_name(words: str) -> str:
    author, year = re.split(r"[,.(]", words)[0].strip(), _YEAR.search(words)
    return f"{author[:60]} ({year[0]})" if year else words[:60]
