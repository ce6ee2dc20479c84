"""Merges findings about the same fault, and keeps who found it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from reviewapp.checks.model import Severity
from reviewapp.llm.config import Engine
from reviewapp.review.report import ReportFinding, Status

MOST_PASSAGES = 8

_STATUS_ORDER = [Status.CONFIRMED, Status.UNVERIFIED, Status.REJECTED]


def pooled(
    findings: Iterable[ReportFinding], same_as: Mapping[str, str] | None = None
) -> list[ReportFinding]:
    """Weightiest first. `same_as` holds the source checker's word that two ids are one fault."""
    same_as = same_as or {}
    groups: list[list[ReportFinding]] = []
    for finding in sorted(findings, key=_weight):
        home = next((group for group in groups if _belongs(finding, group, same_as)), None)
        if home is None:
            groups.append([finding])
        else:
            home.append(finding)
    return sorted(map(_merged, groups), key=lambda f: (_weight(f)[:2], f.start is None, f.start))


def _weight(finding: ReportFinding) -> tuple[int, int, bool]:
    status, severity = _STATUS_ORDER.index(finding.status), list(Severity).index(finding.severity)
    return status, severity, finding.engine is not Engine.RULES


def _belongs(
    finding: ReportFinding, group: list[ReportFinding], same_as: Mapping[str, str]
) -> bool:
    lead = group[0]
    # A rejection stays visible, and a doubt is not lost inside a lesser fault.
    covers_doubt = finding.status is Status.UNVERIFIED and _weight(lead)[1] <= _weight(finding)[1]
    if finding.status is not lead.status and not covers_doubt:
        return False
    return any(_one_fault(finding, other, same_as) for other in group)


def _one_fault(one: ReportFinding, other: ReportFinding, same_as: Mapping[str, str]) -> bool:
    if _root(one.id, same_as) == _root(other.id, same_as):
        return True
    if one.span is None or other.span is None:
        return one.summary == other.summary
    return one.span.overlaps(other.span) and one.kind is other.kind


def _root(id_: str, same_as: Mapping[str, str]) -> str:
    chain = [id_]
    while (earlier := same_as.get(chain[-1])) and earlier not in chain:
        chain.append(earlier)
    return min(chain)


def _merged(group: list[ReportFinding]) -> ReportFinding:
    lead = group[0]
    proved = [finding for finding in group if finding.status is lead.status]
    evidence = list(lead.evidence)
    for cited in (cited for finding in proved for cited in finding.evidence):
        if len(evidence) < MOST_PASSAGES and not any(map(cited.overlaps, evidence)):
            evidence.append(cited)
    reviewers = dict.fromkeys(reviewer for finding in group for reviewer in finding.reviewers)
    return replace(lead, reviewers=tuple(reviewers), evidence=tuple(evidence))
