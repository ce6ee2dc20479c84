"""A finding as the text of a comment in Word."""

from reviewapp.facts.sources import Evidence
from reviewapp.matters.display.labels import finding_badge
from reviewapp.review.report import ReportFinding


def comment_on(finding: ReportFinding) -> str:
    parts = [
        (finding_badge(finding).label, finding.summary),
        ("Working", finding.working),
        ("What to do", finding.fix),
        *(("Assumes", assumption) for assumption in finding.assumes),
        *((_place(each), f"“{each.quote}”") for each in finding.evidence),
    ]
    return "\n".join(f"{heading}: {text}" for heading, text in parts if text)


def _place(evidence: Evidence) -> str:
    return f"{evidence.file}, page {evidence.page}" if evidence.page else evidence.file
