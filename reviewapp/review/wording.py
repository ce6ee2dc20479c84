"""A verdict in words, the same on the page, in mail and on the command line."""

from collections.abc import Sequence

from reviewapp.llm.config import Engine
from reviewapp.review.report import Report, ReportFinding, Verdict

HEADLINES = {
    Verdict.DO_NOT_SEND: "Do not send",
    Verdict.REVISE: "Revise before sending",
    Verdict.INCOMPLETE: "Not fully checked",
    Verdict.READY: "Ready to send",
}
READY_BY_RULES = "No errors found by the built-in checks"


def headline(report: Report) -> str:
    if report.verdict is Verdict.READY and report.engine is Engine.RULES:
        return READY_BY_RULES
    return HEADLINES[report.verdict]


def reason_for(findings: Sequence[ReportFinding], gaps: Sequence[str], unchecked: int) -> str:
    """`findings` are in order of weight."""
    if lead := next((finding for finding in findings if finding.stops_letter), None):
        return lead.summary
    if gaps:
        return gaps[0]
    if not unchecked:
        return "Each claim was checked against the sources, and no fault was confirmed."
    return f"No fault was confirmed, and {counted(unchecked, 'claim')} could not be checked."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
