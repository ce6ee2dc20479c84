"""A report for a terminal."""

import re
from collections.abc import Iterator
from textwrap import fill

from reviewapp.checks.model import ClaimStatus
from reviewapp.facts.sources import Evidence
from reviewapp.review.report import Report, ReportFinding
from reviewapp.review.wording import counted, headline

WIDTH = 100
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # A document must not drive the terminal.


def as_text(report: Report) -> str:
    return "\n".join(_lines(report))


def _lines(report: Report) -> Iterator[str]:
    yield headline(report).upper()
    yield _wrapped(report.reason)
    for finding in report.findings:
        yield from ("", *_finding(finding))
    sections = {
        "Assumed": [claim.quote for claim in report.assumed_premises],
        "Cut from an earlier draft": [line.quote for line in report.cut_lines],
        "Proposed edits": [f"{e.old} → {e.new}" for e in report.revision.edits]
        if report.revision
        else [],
        "Warnings": report.warnings,
        "Not checked": report.not_checked,
    }
    for title, items in sections.items():
        if items:
            yield from ("", title, *(_wrapped(item, "  - ") for item in items))
    yield from ("", _totals(report))


def _finding(finding: ReportFinding) -> Iterator[str]:
    reviewers = ", ".join(finding.reviewers)
    yield _wrapped(f"{finding.id} {finding.severity}, {finding.status} ({reviewers})")
    details = [
        ("", finding.summary),
        ("Letter: ", finding.quote and f"“{finding.quote}”"),
        *((f"{_place(cited)}: ", f"“{cited.quote}”") for cited in finding.evidence),
        ("Working: ", finding.working),
        *(("Assumes: ", assumption) for assumption in finding.assumes),
        ("Fix: ", finding.fix) if finding.status == "confirmed" else ("Why: ", finding.ruling),
    ]
    yield from (_wrapped(label + text, "  ") for label, text in details if text)


def _place(cited: Evidence) -> str:
    return f"{cited.file}, page {cited.page}" if cited.page else cited.file


def _totals(report: Report) -> str:
    statuses = [claim.status for claim in report.claims]
    claims = ", ".join(f"{statuses.count(s)} {s.replace('_', ' ')}" for s in ClaimStatus)
    cost = "cost unknown" if report.cost is None else f"${report.cost:.2f}"
    spent = f", {report.tokens:,} tokens, {cost}" if report.tokens else ""
    jobs = counted(len(report.jobs), "job")
    return f"Claims: {claims}. Level {report.level}, {report.engine}, {jobs}{spent}."


def _wrapped(text: str, lead: str = "") -> str:
    plain = _CONTROLS.sub(" ", text)
    return fill(plain, WIDTH, initial_indent=lead, subsequent_indent=" " * len(lead) + "  ")
