"""The verdict, which code alone gives, from confirmed findings and job outcomes."""

from collections.abc import Iterable, Iterator, Sequence

from reviewapp.checks.model import Severity
from reviewapp.jobs.model import Outcome, Receipt
from reviewapp.llm.config import Engine
from reviewapp.review.report import ReportFinding, Status, Verdict
from reviewapp.review.stages import Stage

NO_SOURCES = "No sources were supplied, so nothing in the letter could be checked against them."


def decide(findings: Iterable[ReportFinding], gaps: Sequence[str]) -> Verdict:
    confirmed = {finding.severity for finding in findings if finding.status is Status.CONFIRMED}
    if Severity.BLOCKER in confirmed:
        return Verdict.DO_NOT_SEND
    if Severity.MAJOR in confirmed:
        return Verdict.REVISE
    return Verdict.INCOMPLETE if gaps else Verdict.READY


def gaps_in_jobs(receipts: Iterable[Receipt]) -> Iterator[str]:
    for receipt in receipts:
        if receipt.outcome is Outcome.VERIFIED:
            continue
        names_its_file = receipt.job.stage in (Stage.READ, Stage.OCR) and not receipt.sha256
        yield str(receipt.reason) if names_its_file else f"{receipt.job.title}: {receipt.reason}"


def gaps_in_findings(findings: Iterable[ReportFinding]) -> Iterator[str]:
    for finding in findings:
        by_rules = finding.engine is Engine.RULES and finding.severity is Severity.BLOCKER
        if finding.status is Status.UNVERIFIED and finding.severity is not Severity.MINOR:
            yield f"A serious finding could not be verified: {finding.summary}"
        elif finding.status is Status.REJECTED and by_rules:
            yield (
                "The model rejected a blocker from the built-in checks, so a person must decide: "
                f"{finding.summary}"
            )
