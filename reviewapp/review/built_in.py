"""The built-in checks, run as the reviewers that they are dealt out to."""

from dataclasses import dataclass

from reviewapp.checks.model import Check, Claim, Finding
from reviewapp.checks.registry import CHECKS
from reviewapp.citations.check import CITED_CLAIMS
from reviewapp.facts.sources import CaseFile, derived
from reviewapp.jobs.execution import log_fault
from reviewapp.jobs.model import Delivery
from reviewapp.review.artifacts import Opinion, Raised
from reviewapp.review.report import Answer, ChecklistEntry


@dataclass(frozen=True, slots=True)
class CheckResult:
    check: Check
    findings: tuple[Finding, ...] = ()
    claims: tuple[Claim, ...] = ()
    failed: bool = False


@derived
def run_checks(case: CaseFile) -> list[CheckResult]:
    return [_run(check, case) for check in (*CHECKS, CITED_CLAIMS)]


def _run(check: Check, case: CaseFile) -> CheckResult:
    try:
        said = list(check.run(case))
    except Exception as error:  # One check's fault must not cost the user the others' findings.
        log_fault(f"The check {check.item!r}", error)
        return CheckResult(check, failed=True)
    findings = tuple(each for each in said if isinstance(each, Finding))
    return CheckResult(check, findings, tuple(each for each in said if isinstance(each, Claim)))


def review_by_rules(case: CaseFile, reviewer: str) -> Delivery:
    own = [result for result in run_checks(case) if result.check.reviewer == reviewer]
    opinion = Opinion(
        raised=tuple(Raised(finding=f, reviewer=reviewer) for r in own for f in r.findings),
        checklist=tuple(_answer(result, case) for result in own),
    )
    return Delivery(opinion, shortfall=failures_among(own))


def failures_among(results: list[CheckResult]) -> str | None:
    failed = "; ".join(result.check.item for result in results if result.failed)
    return f"These checks stopped on a fault in Coldread: {failed}" if failed else None


def _answer(result: CheckResult, case: CaseFile) -> ChecklistEntry:
    item = result.check.item
    if result.failed:
        return ChecklistEntry(item=item, answer=Answer.COULD_NOT_CHECK)
    said: list[Finding | Claim] = [*result.findings, *result.claims]
    if not said:
        note = "The check recognised nothing here to test."
        return ChecklistEntry(item=item, answer=Answer.DOES_NOT_APPLY, note=note)
    decided = [*result.findings, *(claim for claim in result.claims if claim.is_decided)]
    passages = [cited for each in said for cited in each.evidence]
    passages += [case.letter.cite(each.span) for each in said if each.span]
    return ChecklistEntry(
        item=item,
        answer=Answer.CHECKED if decided else Answer.COULD_NOT_CHECK,
        evidence=passages[0] if passages and decided else None,
    )
