"""The citations in a draft, each with the words that it is cited for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from reviewapp.citations.links import links_in
from reviewapp.citations.works import IN_FIGURES, SUPERSCRIPTS, Entry, Work, entries_in
from reviewapp.documents.model import Span
from reviewapp.facts.letter import layout_of
from reviewapp.facts.mentions import any_of, mentions_of, sentence_at, sentences_in
from reviewapp.facts.mentions.months import ENGLISH_MONTHS
from reviewapp.facts.sources import Source, derived

LONGEST_RANGE = 30

_NUMBERED = re.compile(
    r"\[(?P<numbers>\d{1,3}(?: ?[,;–-] ?\d{1,3})*)(?:, (?:pp?\.|at|§) ?[\d–-]+)?\]"
    rf"|\[\^(?P<name>[\w-]+)\]|(?<=\S)(?P<raised>[{SUPERSCRIPTS}]+)"
)
_POINTS_ELSEWHERE = re.compile(r"(?i)\b(?:at|clause|section|para\w*\.?|item|within|of|number) \Z")
_UNIT_BEFORE = re.compile(r"(?:\d|\b(?:[ck]?m|mm|ft|in))\Z")
_SURNAME = rf"(?!{any_of(month.title() for month in ENGLISH_MONTHS)}\b)[A-Z][^\W\d_][\w'’-]+"
_AUTHORS = (
    rf"(?P<author>{_SURNAME})(?: {_SURNAME}){{0,3}}(?P<others> et al\.?| (?:and|&) {_SURNAME})?"
)
_YEAR = r"(?P<year>(?:19|20)\d\d[a-z]?)(?:[,:] ?(?:pp?\. ?)?[\d–-]+)?"
_IN_BRACKETS = re.compile(
    rf"(?:\(|; )(?:see |e\.g\.,? )?{_AUTHORS}(?P<comma>,)? {_YEAR}(?:\)|(?=; [^()]*\)))"
)
_IN_PROSE = re.compile(rf"\b{_AUTHORS} \({_YEAR}\)")
_CITING = re.compile(r"(?i)(?:\(|\b(?:see(?: also)?|source|according to|available at)[:,]? <?)\Z")
_DIRECTS = re.compile(r"(?i)\b(?:pay|visit|log ?in|sign|click|contact|portal|upload|download)\b")


@dataclass(frozen=True, slots=True)
class Citation:
    span: Span  # The mark or marks: "[2][3]".
    claim: Span
    works: tuple[Work, ...]


@dataclass(frozen=True, slots=True)
class _Mark:
    span: Span
    work: Work
    is_subject: bool = False  # As in "Okoro (2021) found", where the claim follows it.


@derived
def citations_in(draft: Source) -> tuple[Citation, ...]:
    entries = entries_in(draft.text)
    candidates = [*_numbered(draft, entries), *_by_author(draft.text, entries), *_linked(draft)]
    marks = [m for m in candidates if not any(entry.span.overlaps(m.span) for entry in entries)]
    marks.sort(key=lambda mark: mark.span)
    return tuple(_with_claims(draft.text, marks)) if marks else ()


def works_cited(draft: Source) -> list[Work]:
    return list(dict.fromkeys(work for cited in citations_in(draft) for work in cited.works))


def _numbered(draft: Source, entries: list[Entry]) -> Iterator[_Mark]:
    text, listed = draft.text, {entry.label: entry.work for entry in entries if entry.label}
    found = [
        (Span(*match.span()), label)
        for match in _NUMBERED.finditer(text)
        for label in _labels(match)
        if label in listed or (not match["raised"] and _could_cite(draft, match))
        if not (
            match["raised"] and _UNIT_BEFORE.search(text, max(match.start() - 3, 0), match.start())
        )
    ]
    # With no list, brackets cite only if they count from 1, which blanks and pinpoints do not.
    if listed or any(label == "1" or not label.isdecimal() for _, label in found):
        works = ((span, listed.get(label, Work(f"[{label}]"))) for span, label in found)
        yield from (_Mark(span, work) for span, work in works if work)


def _labels(match: re.Match[str]) -> Iterator[str]:
    if not match["numbers"]:
        yield match["name"] or match["raised"].translate(IN_FIGURES)
        return
    for part in re.split("[,;]", match["numbers"]):
        ends = [int(end) for end in re.findall(r"\d+", part)]
        yield from map(str, range(ends[0], min(ends[-1], ends[0] + LONGEST_RANGE) + 1))


def _could_cite(draft: Source, match: re.Match[str]) -> bool:
    """Not a pinpoint in a judgment, an index in code, or a change made to a quotation."""
    start, text = match.start(), draft.text
    is_index = match["numbers"] and re.match(r"\w", text[start - 1 : start])
    is_quoted = any(q.span.covers(Span(*match.span())) for q in mentions_of(draft).quotations)
    return not (is_index or is_quoted or _POINTS_ELSEWHERE.search(text, max(start - 12, 0), start))


def _by_author(text: str, entries: list[Entry]) -> Iterator[_Mark]:
    works = [entry.work for entry in entries if entry.work]
    matches = [*_IN_BRACKETS.finditer(text), *_IN_PROSE.finditer(text)]
    formal = [m for m in matches if m["others"] == " et al." or m.groupdict().get("comma")]
    is_habit = len(formal) > 1 or any(match["others"] for match in formal)
    for match in matches:
        year, names = match["year"], re.findall(_SURNAME, match[0])
        dated = (work for work in works if year in work.description)
        work = next((w for w in dated if any(w.description.startswith(n) for n in names)), None)
        if work or (match in formal and (works or is_habit)):
            unlisted = Work(f"{match['author']} ({year})", f"{' '.join(names)} {year[:4]}")
            yield _Mark(Span(*match.span()), work or unlisted, is_subject=match.re is _IN_PROSE)


def _linked(draft: Source) -> Iterator[_Mark]:
    """Not the letterhead's website, nor a page that the reader is asked to go and use."""
    text, body = draft.text, layout_of(draft).body
    for link in links_in(text):
        start, end = link.span
        if not body.covers(link.span) or not _CITING.search(text, max(start - 16, 0), start):
            continue
        sentence = sentence_at(mentions_of(draft).sentences, start)
        if not _DIRECTS.search(text, sentence.start, start):
            span = Span(start - (text[start - 1] == "("), end + text.startswith(")", end))
            yield _Mark(span, Work(link.url, url=link.url), is_subject=True)


def _with_claims(text: str, marks: list[_Mark]) -> Iterator[Citation]:
    """A mark answers for its sentence, back as far as the mark before."""
    prose = _masked(text, marks)
    sentences = sentences_in(prose)
    for sentence, found in groupby(marks, key=lambda m: sentence_at(sentences, m.span.start)):
        runs = _runs(list(found), prose)
        start = sentence.start
        for run in runs:
            span = Span(run[0].span.start, run[-1].span.end)
            reaches_on = run is runs[-1] and any(mark.is_subject for mark in run)
            end = sentence.end if reaches_on else min(span.start, sentence.end)
            works = tuple(dict.fromkeys(mark.work for mark in run))
            yield Citation(span, _trimmed(prose, Span(min(start, end), end)), works)
            start = span.end


def _masked(text: str, marks: list[_Mark]) -> str:
    """A mark reads as a word or, after a full stop, as a space that ends that sentence."""
    masked = list(text)
    for start, end in (mark.span for mark in marks):
        before = "".join(masked[max(start - 40, 0) : start]).rstrip(' "”')
        trails = before.endswith((".", "?", "!")) and not text[start].isalpha()
        masked[start:end] = (" " if trails else "X") * (end - start)
    return "".join(masked)


def _runs(marks: list[_Mark], prose: str) -> list[list[_Mark]]:
    runs: list[list[_Mark]] = []
    for mark in marks:
        if runs and not prose[runs[-1][-1].span.end : mark.span.start].strip(" ,;"):
            runs[-1].append(mark)
        else:
            runs.append([mark])
    return runs


def _trimmed(prose: str, span: Span) -> Span:
    words = span.of(prose)
    start = span.end - len(words.lstrip(" ,;"))
    return Span(start, start + len(words.strip(" ,;")))
