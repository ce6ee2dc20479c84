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
from reviewapp.review.report import Report, ReportFinding, Status, Verdict
from reviewapp.review.request import Level, ReviewRequest
from reviewapp.review.wording import counted
from reviewapp.runs.selectors import request_of
from reviewapp.signoff.models import Stop, Waiver

DO_NOT_SEND = "The verdict is “Do not send”."
STOPPED_BEFORE = "This same letter was stopped by a review that this one does not answer."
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
    if not review.verdict:
        return "This review has no verdict. Wait for it to finish, or review the letter again."
    days = review.matter.team.approval_lasts_days
    if review.created_at + timedelta(days=days) <= timezone.now():
        return (
            f"This review is more than {counted(days, 'day')} old, and deadlines and balances go "
            "stale. Review the letter again."
        )
    return ""


def obstacles(review: Review, report: Report, waivers: Sequence[Waiver]) -> list[str]:
    """What blocks approval until an owner overrides it."""
    if any(not waiver.finding_id for waiver in waivers):
        return []
    blocked = any(
        finding.severity is Severity.BLOCKER and finding.status is Status.CONFIRMED
        for finding in open_findings(report, waivers)
    )
    evaded = any(not _answers(review, stop) for stop in _earlier_stops(review, report))
    causes = {DO_NOT_SEND: blocked, STOPPED_BEFORE: evaded, NOT_COMPLETE: not report.complete}
    return [cause for cause, holds in causes.items() if holds]


def _earlier_stops(review: Review, report: Report) -> list[Stop]:
    """Blockers confirmed against this very letter, where the present report no longer stops it."""
    if report.verdict is Verdict.DO_NOT_SEND:
        return []
    stops = Stop.objects.filter(
        review__version__matter=review.version.matter_id,
        review__version__letter__stored=review.version.letter.stored_id,
    )
    return list(stops.select_related("review__run").order_by("review__created_at"))


def _answers(review: Review, stop: Stop) -> bool:
    """Only a review that is as thorough, lacks no source and was told something new can."""
    then, now = (request_of(each.run, ReviewRequest) for each in (stop.review, review))
    is_as_thorough = now.level >= then.level and now.engine in (then.engine, Engine.CLAUDE)
    lacks_none = {s.file.sha256 for s in then.sources} <= {s.file.sha256 for s in now.sources}
    told = [(each.sources, each.send_date, each.acting_for) for each in (then, now)]
    return is_as_thorough and lacks_none and told[0] != told[1]


def open_findings(report: Report, waivers: Sequence[Waiver]) -> list[ReportFinding]:
    dismissed = {waiver.finding_id for waiver in waivers}
    return [f for f in report.findings if f.status is not Status.REJECTED and f.id not in dismissed]


def acknowledgements(
    review: Review, report: Report, waivers: Sequence[Waiver]
) -> Iterator[Acknowledgement]:
    for waiver in waivers:
        if waiver.is_override:
            text = f"{waiver.author} overrode this: {waiver.subject} Reason: {waiver.text}"
            yield Acknowledgement(f"override:{waiver.pk}", text)
    for finding in open_findings(report, waivers):
        if finding.severity is not Severity.MINOR:
            text = f"{finding.severity.capitalize()} finding, still open: {finding.summary}"
            yield Acknowledgement(f"finding:{finding.id}", text)
    if stops := _earlier_stops(review, report):
        text = f"An earlier review of this same letter said “Do not send”: {stops[-1]}"
        yield Acknowledgement("stopped-before", text)
    if report.level < Level.ADVERSARIAL:
        text = f"The review was at level {report.level} of 3, so no cold reviewer read the letter."
        yield Acknowledgement("level", text)
    for claim in report.assumed_premises:
        text = f"The letter assumes, with no source: “{claim.quote}”"
        yield Acknowledgement(f"premise:{claim.start}-{claim.end}", text)
    if report.engine is Engine.RULES or not report.tokens:
        yield Acknowledgement("no-model", NO_MODEL)
