"""The self-audit's claims, brought into line with what the source check then confirmed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family
from reviewapp.documents.model import Span
from reviewapp.review.artifacts import Opinion
from reviewapp.review.report import ReportClaim, ReportFinding, Status
from reviewapp.review.source_check import clipped

MOSTLY = 0.7
_RECOMPUTED = (Family.ARITHMETIC, Family.SOURCE_ARITHMETIC, Family.PAYMENT)


def final_claims(
    audits: Sequence[Opinion], findings: Sequence[ReportFinding], text: str
) -> list[ReportClaim]:
    contradicted = [_contradiction(f, f.span) for f in findings if f.stops_letter and f.span]
    doubted = [f.span for f in findings if f.status is not Status.REJECTED and f.span]
    audited = [
        _reconsidered(claim, doubted)
        for audit in audits
        for claim in audit.claims
        if not any(claim.span.overlaps(other.span) for other in contradicted)
    ]
    examined = [*contradicted, *audited]
    rest = [
        sentence
        for audit in audits
        for sentence in audit.unchecked
        if _share_covered(sentence.span, (claim.span for claim in examined)) < MOSTLY
    ]
    one_for_each_place: dict[Span, Claim] = {}
    for claim in sorted([*examined, *rest], key=lambda claim: not claim.is_decided):
        one_for_each_place.setdefault(clipped(claim.span), claim)
    return [_shown(claim, span, text) for span, claim in sorted(one_for_each_place.items())]


def _contradiction(finding: ReportFinding, span: Span) -> Claim:
    return Claim(
        span=span,
        basis=Basis.MEASURED if finding.kind in _RECOMPUTED else Basis.CHECKED,
        status=ClaimStatus.CONTRADICTED,
        note=finding.summary,
        evidence=finding.evidence,
    )


def _reconsidered(claim: Claim, doubted: Sequence[Span]) -> Claim:
    if claim.status is ClaimStatus.CONTRADICTED:
        note = "The self-audit doubted this, and the source check found no serious fault in it."
    elif claim.status is ClaimStatus.SUPPORTED and any(map(claim.span.overlaps, doubted)):
        note = "A reviewer raised a point about these words."
    else:
        return claim
    return replace(claim, basis=Basis.INFERRED, status=ClaimStatus.NOT_CHECKABLE, note=note)


def _share_covered(span: Span, marks: Iterable[Span]) -> float:
    covered = {i for m in marks for i in range(max(m.start, span.start), min(m.end, span.end))}
    return len(covered) / (span.end - span.start)


def _shown(claim: Claim, span: Span, text: str) -> ReportClaim:
    return ReportClaim(
        quote=span.of(text),
        start=span.start,
        end=span.end,
        basis=claim.basis,
        status=claim.status,
        note=claim.note,
        evidence=claim.evidence,
    )
