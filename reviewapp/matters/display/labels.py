"""The words, colour and icon for each value in a report. Colour never stands alone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from reviewapp.checks.model import Basis, ClaimStatus, Family, Severity
from reviewapp.facts.sources import Kind
from reviewapp.jobs.model import Outcome
from reviewapp.llm.config import Engine
from reviewapp.review.report import Answer, ReportFinding, Status, Verdict
from reviewapp.review.request import Level


@dataclass(frozen=True, slots=True)
class Badge:
    label: str
    tone: str
    icon: str
    plural: str = ""

    def counting(self, count: int) -> "Badge":
        label = self.plural if count > 1 and self.plural else self.label
        return replace(self, label=f"{count} {label.lower()}")


VERDICTS = {
    Verdict.DO_NOT_SEND: Badge("Do not send", "bad", "stop"),
    Verdict.REVISE: Badge("Revise", "warn", "warn"),
    Verdict.INCOMPLETE: Badge("Not fully checked", "neutral", "unknown"),
    Verdict.READY: Badge("Ready", "good", "pass"),
}
# Rules cannot judge meaning, so their best verdict claims less and is not green.
NO_ERRORS_FOUND = Badge("No errors found", "info", "note")
NOT_STARTED = Badge("Not reviewed", "neutral", "file")
RUNNING = Badge("In review", "info", "clock")
WORKING = Badge("Working", "info", "clock")
NOT_RUN = Badge("Not run", "neutral", "note")
NO_VERDICT = Badge("No verdict", "neutral", "unknown")
OUTDATED = Badge("Changed since review", "neutral", "clock")

CORRECT = Badge("Correct", "good", "pass")
DIFFERS = Badge("Differs", "bad", "stop", "Differ")
NOT_TRACED = Badge("Not traced", "warn", "unknown")

SEVERITIES = {
    Severity.BLOCKER: Badge("Blocker", "bad", "stop", "Blockers"),
    Severity.MAJOR: Badge("Major", "warn", "warn"),
    Severity.MINOR: Badge("Note", "info", "note", "Notes"),
}
UNCONFIRMED = {
    Status.UNVERIFIED: Badge("Unverified", "neutral", "unknown"),
    Status.REJECTED: Badge("Rejected", "neutral", "note"),
}
CLAIMS = {
    ClaimStatus.SUPPORTED: Badge("Supported", "good", "pass"),
    ClaimStatus.CONTRADICTED: Badge("Contradicted", "bad", "stop"),
    ClaimStatus.NOT_CHECKABLE: Badge("Not checked", "neutral", "unknown"),
}
OUTCOMES = {
    Outcome.VERIFIED: Badge("Verified", "good", "pass"),
    Outcome.PARTIAL: Badge("Partial", "warn", "warn"),
    Outcome.MISSING: Badge("Missing", "bad", "stop"),
}
ANSWERS = {
    # Not green: an item that was checked may be the very one that found a fault.
    Answer.CHECKED: Badge("Checked", "info", "note"),
    Answer.DOES_NOT_APPLY: Badge("Does not apply", "neutral", "note"),
    Answer.COULD_NOT_CHECK: Badge("Could not check", "warn", "unknown"),
}

BASES = {
    Basis.MEASURED: "Recomputed",
    Basis.CHECKED: "Found in a source",
    Basis.INFERRED: "Inferred",
    Basis.ASSUMED: "Assumed",
}
FAMILIES = {
    Family.AMOUNT: "Amount",
    Family.ARITHMETIC: "Arithmetic",
    Family.SOURCE_ARITHMETIC: "A source does not add up",
    Family.PAYMENT: "Payments and credits",
    Family.DATE: "Date",
    Family.REFERENCE: "Reference",
    Family.QUOTATION: "Quotation",
    Family.PARTY: "Party",
    Family.TERM: "Contract term",
    Family.RENEWAL: "Term and renewal",
    Family.NOTICE: "Notice",
    Family.AMENDMENT: "Amendment",
    Family.EXPOSURE: "What sending costs",
    Family.MISATTRIBUTION: "Misattribution",
    Family.OVERSTATEMENT: "Overstatement",
    Family.HYGIENE: "Drafting",
}
KINDS = {kind: kind.replace("_", " ").capitalize() for kind in Kind}
LEVELS = {
    Level.ADVERSARIAL: "3: Adversarial review",
    Level.TWIN_EXTRACTION: "2: Twin extraction",
    Level.RECEIPTS: "1: Receipts",
}
NAMES: dict[type, Mapping[Any, str]] = {Basis: BASES, Family: FAMILIES, Kind: KINDS}


def verdict_badge(verdict: Verdict, engine: Engine) -> Badge:
    if verdict is Verdict.READY and engine is Engine.RULES:
        return NO_ERRORS_FOUND
    return VERDICTS[verdict]


def finding_badge(finding: ReportFinding) -> Badge:
    return UNCONFIRMED.get(finding.status, SEVERITIES[finding.severity])
