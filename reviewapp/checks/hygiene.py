"""What should not be in a letter when it goes out, and what should be with it."""

import re
from collections.abc import Iterator

from reviewapp.checks.model import Check, Family, Finding, Severity
from reviewapp.documents import notices
from reviewapp.documents.model import Span
from reviewapp.facts.account import cue, stems
from reviewapp.facts.letter import body, layout_of
from reviewapp.facts.mentions import mentions_of, sentence_at
from reviewapp.facts.sources import CaseFile, Source

BORROWED_WORDS = 7  # In a row; fewer turn up in two documents by chance.
LEAST_TELLING_WORDS = 3
OPENING = 600  # Characters in which a source says what it is.

_BRACKETED = re.compile(r"\[(?P<words>[^\[\]\n]{0,120})\](?!\()")
_FOR_THE_DRAFTER = cue(
    r"insert|enter|add|confirm|check|verify|tb[acd]|to ?do|to (?:come|follow)|note|query"
    r"|date|amount|name|address|number|sum|figure|client|recipient|company|deadline|title|x{2,}|[●•_?.]{2,}|●"
)
_CITATION = re.compile(r"^(?:[Ss]ee|[Tt]he) |^\w+ \d+$|\b(?:19|20)\d\d$")
_EDITORIAL = cue(r"sic|emphasis|omitted|signed|signature|by (?:e-?mail|hand)|letterhead|logo|seal")
_BLANK = re.compile(
    r"\{\{[^{}\n]{1,60}\}\}|<<[^<>\n]{1,60}>>|«[A-Z]\w+»|(?<!\w)(?:TBD|TBC|TODO)(?!\w)|\?{3,}"
    r"|[$£€] ?(?:_{2,}|[Xx][Xx,.]+[Xx])|(?<=[a-z] )_{3,}|Error! Reference source not found"
)
_ENCLOSURES = re.compile(r"(?im)^enc(?:losures?|ls?|s)?\b[.:]* *(?P<list>.*(?:\n.+){0,10})")
_WORD = re.compile(r"\w+(?:[.,'’]\w+)*")


def unfilled_blanks(case: CaseFile) -> Iterator[Finding]:
    text = case.letter.text
    quoted = [each.span for each in mentions_of(case.letter).quotations]
    notes = (each for each in _BRACKETED.finditer(text) if _is_for_the_drafter(each["words"]))
    blanks = _BLANK.finditer(text, 0, body(case).end)
    for span in sorted(Span(*match.span()) for match in (*notes, *blanks)):
        if not any(quotation.covers(span) for quotation in quoted):
            yield Finding(
                kind=Family.HYGIENE,
                severity=Severity.MAJOR,
                span=span,
                summary=f"“{span.of(text)}” is a blank or a drafting note.",
                fix="Fill it in or take it out.",
            )


def _is_for_the_drafter(words: str) -> bool:
    is_a_field = words.isupper() and len(words) > 3 and not re.search(r"\d", words)
    return bool(
        is_a_field or (_FOR_THE_DRAFTER.search(words) and not _CITATION.search(words))
    ) and not _EDITORIAL.search(words)


def leftover_markup(case: CaseFile) -> Iterator[Finding]:
    for warning in case.letter.document.warnings:
        if warning.startswith(notices.COMMENTS):
            summary = "The file still holds comments, which the recipient could read."
            yield _about_the_file(Severity.MAJOR, summary, "Delete the comments.")
        elif warning == notices.TRACKED_CHANGES:
            summary = "The file still holds tracked changes, which show what was taken out."
            yield _about_the_file(Severity.MINOR, summary, "Accept or reject them before sending.")


def _about_the_file(severity: Severity, summary: str, fix: str) -> Finding:
    return Finding(kind=Family.HYGIENE, severity=severity, span=None, summary=summary, fix=fix)


def missing_enclosures(case: CaseFile) -> Iterator[Finding]:
    text, layout = case.letter.text, layout_of(case.letter)
    listed = _ENCLOSURES.search(text, *layout.closing) or _ENCLOSURES.search(text, *layout.body)
    if not listed or listed.start() < len(text) / 2:
        return
    supplied = [stems(f"{source.name} {source.text[:OPENING]}") for source in case.sources]
    items = (item.strip(" .•-") for item in re.split(r"[;\n]", listed["list"].split("\ncc")[0]))
    missing = [item for item in items if stems(item) and not _is_among(item, supplied)]
    if missing:
        yield Finding(
            kind=Family.HYGIENE,
            severity=Severity.MINOR,
            span=Span(listed.start(), listed.start() + len(listed[0].partition("\n")[0])),
            summary=f"Listed as enclosed but not among the sources: {'; '.join(missing)}.",
            fix="Make sure that they go with the letter, or add them so that they can be checked.",
        )


def _is_among(item: str, supplied: list[frozenset[str]]) -> bool:
    words = stems(item)
    return any(len(words & each) >= len(words) / 2 for each in supplied)


def internal_wording(case: CaseFile) -> Iterator[Finding]:
    """Runs of words that the letter shares with an internal source and with no other."""
    internal = [source for source in case.sources if source.internal]
    if not internal:
        return
    private = {run: (s, span) for s in internal for run, span in _runs(s)}
    shared = {run for s in case.sources if not s.internal for run, _ in _runs(s)}
    for sentence in (
        each for each in mentions_of(case.letter).sentences if body(case).covers(each)
    ):
        runs = [
            (r, span)
            for r, span in _runs(case.letter, sentence)
            if r in private and r not in shared
        ]
        if runs:
            source, start = private[runs[0][0]]
            yield Finding(
                kind=Family.HYGIENE,
                severity=Severity.MAJOR,
                span=Span(runs[0][1].start, runs[-1][1].end),
                summary=f"This wording comes from {source.name}, which is marked internal.",
                fix="Take it out, or say it in other words if it may be disclosed.",
                evidence=(source.cite(sentence_at(mentions_of(source).sentences, start.start)),),
            )


def _runs(source: Source, part: Span | None = None) -> Iterator[tuple[str, Span]]:
    """Every few consecutive words of prose, leaving out runs that are mostly names and figures."""
    words = list(_WORD.finditer(source.text, *(part or (0, len(source.text)))))
    for start in range(len(words) - BORROWED_WORDS + 1):
        run = [word[0] for word in words[start : start + BORROWED_WORDS]]
        span = Span(words[start].start(), words[start + BORROWED_WORDS - 1].end())
        telling = stems(" ".join(word for word in run if word.islower()))
        if len(telling) >= LEAST_TELLING_WORDS and "\t" not in span.of(source.text):
            yield " ".join(run).casefold().replace("’", "'"), span


CHECKS = (
    Check("No blanks or drafting notes are left", "litigator", unfilled_blanks),
    Check("No comments or tracked changes are left", "litigator", leftover_markup),
    Check("Enclosures are at hand", "litigator", missing_enclosures),
    Check("Nothing is quoted from an internal document", "litigator", internal_wording),
)
