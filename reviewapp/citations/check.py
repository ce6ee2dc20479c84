"""Tests each cited claim against the source that it cites, and not against just any source."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewapp.checks.model import Basis, Check, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.checks.money.tracing import traces_of
from reviewapp.citations.marks import Citation, citations_in
from reviewapp.citations.resolving import resolutions
from reviewapp.documents.model import Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.account import Figure, Measure, figures_in, stems
from reviewapp.facts.mentions import Quotation, mentions_of, within
from reviewapp.facts.sources import CaseFile, Evidence, Source

SHORTEST_QUOTATION = 4  # Words. Fewer are more often a name or scare quotes.

_WORKED_OUT = re.compile(
    r"(?i)\b(?:so|or|would|thus|hence|therefore|total\w*|together|combined|equivalent|that is)\b"
)
_HEDGED = re.compile(
    r"(?i)(?:about|around|roughly|nearly|almost|approximately|some|over|under|than|least|~) ?\Z"
)
_LOOSEST_ROUNDING = 20  # A hedged figure may be out by one part in this many.


@dataclass(frozen=True, slots=True)
class _Cited:
    """A citation whose every work is among the sources."""

    case: CaseFile
    citation: Citation
    sources: tuple[Source, ...]

    @property
    def names(self) -> str:
        return " or ".join(source.name for source in self.sources)

    @property
    def others(self) -> list[Source]:
        return [source for source in self.case.sources if source not in self.sources]


def cited_claims(case: CaseFile) -> Iterator[Finding | Claim]:
    for citation in citations_in(case.letter):
        if citation.claim.start == citation.claim.end:
            continue
        sources = [resolutions(case)[work] for work in citation.works]
        whole = tuple(source for source in sources if source and not source.document.unread)
        if len(whole) < len(sources):
            note = "A work that it cites is not among the sources, or was not read in full."
            yield Claim(
                span=citation.claim,
                basis=Basis.INFERRED,
                status=ClaimStatus.NOT_CHECKABLE,
                note=note,
            )
        else:
            yield from _tested(_Cited(case, citation, whole))


CITED_CLAIMS = Check(
    "Each cited figure and quotation stands in the source cited", "opposing-counsel", cited_claims
)


def _tested(cited: _Cited) -> Iterator[Finding | Claim]:
    draft, citation = cited.case.letter, cited.citation
    quotations = [
        quotation
        for quotation in within(mentions_of(draft).quotations, citation.claim)
        if len(quotation.text.split()) >= SHORTEST_QUOTATION and not quotation.defines_term
    ]
    yield from (_test_quotation(quotation, cited) for quotation in quotations)
    apart = [citation.span, *(quotation.span for quotation in quotations)]
    for figure in figures_in(draft):
        if citation.claim.covers(figure.span) and not any(map(figure.span.overlaps, apart)):
            yield from _test_figure(figure, cited)


def _test_quotation(quotation: Quotation, cited: _Cited) -> Finding | Claim:
    # "[T]he" changes only a capital; any other bracket stands for words left out.
    words = re.sub(r"\[[^\]]*\]", "…", re.sub(r"\[(\w)\](?=\w)", r"\1", quotation.text))
    if passage := _quoted_in(words, cited.sources):
        return _supported(quotation.span, passage)
    if passage := _quoted_in(words, cited.others):
        return _misattributed("These words", quotation.span, passage, cited)
    return Finding(
        kind=Family.QUOTATION,
        severity=Severity.MAJOR,
        span=quotation.span,
        summary=f"These words are not in {cited.names}, which is cited for them.",
        fix="Quote the source exactly, or take the quotation marks away.",
    )


def _quoted_in(words: str, sources: Sequence[Source]) -> Evidence | None:
    found = (source.cite(span) for source in sources if (span := locate(words, source.text)))
    return next(found, None)


def _test_figure(figure: Figure, cited: _Cited) -> Iterator[Finding | Claim]:
    printed = [each for source in cited.sources for each in figures_in(source)]
    if equals := [each for each in printed if _agrees(figure, each)]:
        # The same number, said of something else, bears nothing out.
        if same := _most_alike(figure, equals):
            yield _supported(figure.span, same.evidence)
        return
    if _is_the_authors_own(figure, cited):
        return
    elsewhere = [e for source in cited.others for e in figures_in(source) if _agrees(figure, e)]
    if not figure.in_words and (same := _most_alike(figure, elsewhere)):
        yield _misattributed(figure.written, figure.span, same.evidence, cited)
        return
    finding = _not_there(figure, [each for each in printed if _is_comparable(figure, each)], cited)
    # A small count in words is often the author's own: "two of them", "one reason".
    if finding.evidence or not figure.in_words:
        yield finding


def _is_the_authors_own(figure: Figure, cited: _Cited) -> bool:
    """Worked out by the author, or carried down from earlier in the draft."""
    trace = traces_of(cited.case).get(figure)
    if _WORKED_OUT.search(figure.lead) or (trace and trace.working and not trace.working.is_copy):
        return True
    earlier = (each for each in figures_in(figure.source) if each.span < cited.citation.claim)
    others = [c.claim for c in citations_in(figure.source) if c.works != cited.citation.works]
    return any(
        _agrees(figure, each) and any(claim.covers(each.span) for claim in others)
        for each in earlier
    )


def _agrees(stated: Figure, printed: Figure) -> bool:
    """Exactly, or as rounded. A table's cell may carry its sign or unit in the heading."""
    if stated.measure is not printed.measure and printed.column is None:
        return False
    gap = abs(stated.value - printed.value)
    is_near = _HEDGED.search(stated.lead) and gap * _LOOSEST_ROUNDING <= printed.value
    return gap * 2 <= stated.precision or bool(is_near)


def _is_comparable(stated: Figure, printed: Figure) -> bool:
    if stated.measure is not printed.measure or _is_doubtful(printed):
        return False
    return stated.measure is not Measure.COUNT or stated.unit == printed.unit != ""


def _is_doubtful(figure: Figure) -> bool:
    return any(map(figure.span.overlaps, figure.source.document.doubtful))


def _most_alike(figure: Figure, candidates: Sequence[Figure]) -> Figure | None:
    """The one with most words about it in common, if any has one."""
    best = max(candidates, key=lambda each: _likeness(figure, each), default=None)
    return best if best and _likeness(figure, best) else None


def _likeness(stated: Figure, printed: Figure) -> int:
    return len(stated.words & (printed.words | stems(printed.sentence)))


def _supported(span: Span, passage: Evidence) -> Claim:
    return Claim(
        span=span,
        basis=Basis.CHECKED,
        status=ClaimStatus.SUPPORTED,
        note=f"As in {passage.file}, which is cited for it.",
        evidence=(passage,),
    )


def _misattributed(what: str, span: Span, passage: Evidence, cited: _Cited) -> Finding:
    return Finding(
        kind=Family.MISATTRIBUTION,
        severity=Severity.MAJOR,
        span=span,
        summary=f"{what} can be found in {passage.file}, but not in {cited.names}, the work cited.",
        fix=f"Cite {passage.file} here.",
        evidence=(passage,),
    )


def _not_there(figure: Figure, comparable: Sequence[Figure], cited: _Cited) -> Finding:
    """Major where the source gives another figure for the same thing, and otherwise a note."""
    unit = stems(figure.unit)
    rival = _most_alike(figure, [each for each in comparable if figure.words & each.words - unit])
    gives = f" It gives {rival.written}." if rival else ""
    return Finding(
        kind=Family.AMOUNT,
        severity=Severity.MAJOR if rival else Severity.MINOR,
        span=figure.span,
        summary=f"{figure.written} is not in {cited.names}, which is cited for it.{gives}",
        fix="Use the source's figure, or say how this one was worked out.",
        evidence=(rival.evidence,) if rival else (),
    )
