"""What an approval is bound to, what stands in its way, and what an approver must acknowledge."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from reviewapp.checks.model import Severity
from reviewapp.llm.config import Engine
from reviewapp.matters.models import MatterFile, Review
from reviewapp.matters.selectors import files_of
from reviewapp.review.report import Report, ReportFinding, Status
from reviewapp.review.wording import counted
from reviewapp.signoff.models import Waiver

DO_NOT_SEND = "The verdict is “Do not send”."
NOT_COMPLETE = "The review is not complete."
NO_MODEL = "No model read this letter. Only the built-in checks ran, and they cannot judge meaning."


@dataclass(frozen=True, slots=True)
class Acknowledgement:
    key: str
    text: str


def present_hashes(review: Review) -> dict[str, str]:
    """Of the matter's files as they are now, and not as the review remembers them."""
    version = review.matter.current_version
    sources = sorted(file.sha256 for file in files_of(review.matter, MatterFile.Part.SOURCE))
    listing = "".join(f"{sha256}\n" for sha256 in sources)
    return {
        "letter_sha256": version.letter.sha256 if version else "",
        "sources_sha256": hashlib.sha256(listing.encode()).hexdigest(),
        "report_sha256": review.report_sha256,
    }


def why_unusable(review: Review) -> str:
    """Why nothing can be signed off on this review. No override lifts it."""
    if review.outdated or review.pk != review.matter.latest_review_id:
        return "The matter has changed since this review. Review it again."
    if not review.verdict or review.run.finished_at is None:
        return "This review has no verdict. Wait for it to finish, or review the letter again."
    days = review.matter.team.approval_lasts_days
    if review.run.finished_at + timedelta(days=days) <= timezone.now():
        return (
            f"This review is more than {counted(days, 'day')} old, and deadlines and balances go "
            "stale. Review the letter again."
        )
    return ""


def obstacles(report: Report, waivers: Sequence[Waiver]) -> list[str]:
    """What blocks approval until an owner overrides it."""
    if any(not waiver.finding_id for waiver in waivers):
        return []
    blocked = any(
        finding.severity is Severity.BLOCKER and finding.status is Status.CONFIRMED
        for finding in open_findings(report, waivers)
    )
    causes = {DO_NOT_SEND: blocked, NOT_COMPLETE: not report.complete}
    return [cause for cause, holds in causes.items() if holds]


def open_findings(report: Report, waivers: Sequence[Waiver]) -> list[ReportFinding]:
    dismissed = {waiver.finding_id for waiver in waivers}
    return [f for f in report.findings if f.status is not Status.REJECTED and f.id not in dismissed]


def acknowledgements(report: Report, waivers: Sequence[Waiver]) -> Iterator[Acknowledgement]:
    for waiver in waivers:
        if waiver.is_override:
            text = f"{waiver.author} overrode this: {waiver.subject} Reason: {waiver.text}"
            yield Acknowledgement(f"override:{waiver.pk}", text)
    for finding in open_findings(report, waivers):
        if finding.severity is not Severity.MINOR:
            text = f"{finding.severity.capitalize()} finding, still open: {finding.summary}"
            yield Acknowledgement(f"finding:{finding.id}", text)
    for claim in report.assumed_premises:
        text = f"The letter assumes, with no source: “{claim.quote}”"
        yield Acknowledgement(f"premise:{claim.start}-{claim.end}", text)
    if report.engine is Engine.RULES or not report.tokens:
        yield Acknowledgement("no-model", NO_MODEL)
