"""A report, arranged in the order that a reader wants it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from reviewapp.checks.model import ClaimStatus, MoneyRow, Severity
from reviewapp.documents.model import Span
from reviewapp.llm.config import Engine
from reviewapp.matters.display import labels
from reviewapp.matters.display.labels import Badge
from reviewapp.matters.display.letter import Grid, Mark, Paragraph, marked_text
from reviewapp.matters.display.stages import StageReceipts, receipts_by_stage
from reviewapp.matters.display.timeline import Timeline, draw_timeline
from reviewapp.review.report import Report, ReportClaim, ReportFinding, Status, Verdict
from reviewapp.review.request import Level
from reviewapp.review.wording import headline

CLAIM_RANK = len(Severity)  # Under every finding.
SUMS_IN_SIGHT = 10


@dataclass(frozen=True, slots=True)
class NumberedClaim:
    number: int
    claim: ReportClaim

    @property
    def target(self) -> str:
        return f"claim-{self.number}"


@dataclass(frozen=True, slots=True)
class ClaimGroup:
    badge: Badge
    claims: list[NumberedClaim]


@dataclass(frozen=True, slots=True)
class Sum:
    row: MoneyRow

    @property
    def differs(self) -> bool:
        return self.row.recomputed not in (None, self.row.claimed)

    @property
    def badge(self) -> Badge:
        if self.row.recomputed is None:
            return labels.NOT_TRACED
        return labels.DIFFERS if self.differs else labels.CORRECT


@dataclass(frozen=True)
class Dashboard:
    report: Report

    @property
    def badge(self) -> Badge:
        return labels.verdict_badge(self.report.verdict, self.report.engine)

    @property
    def headline(self) -> str:
        return headline(self.report)

    @property
    def read_by_model(self) -> bool:
        return self.report.engine is Engine.CLAUDE

    @property
    def level(self) -> str:
        return labels.LEVELS[Level(self.report.level)]

    @cached_property
    def findings(self) -> list[ReportFinding]:
        return worst_first(f for f in self.report.findings if f.status is not Status.REJECTED)

    @property
    def rejected(self) -> list[ReportFinding]:
        return [finding for finding in self.report.findings if finding.status is Status.REJECTED]

    @property
    def tally(self) -> list[Badge]:
        return _tally(map(labels.finding_badge, self.findings))

    @cached_property
    def claims(self) -> dict[ClaimStatus, ClaimGroup]:
        groups = {status: ClaimGroup(badge, []) for status, badge in labels.CLAIMS.items()}
        for number, claim in enumerate(self.report.claims, 1):
            groups[claim.status].claims.append(NumberedClaim(number, claim))
        return groups

    @property
    def letter(self) -> list[Paragraph | Grid]:
        marks = [mark for finding in self.findings if (mark := _finding_mark(finding))]
        marks += [_claim_mark(each) for group in self.claims.values() for each in group.claims]
        return marked_text(self.report.letter.text, marks)

    @cached_property
    def sums(self) -> list[Sum]:
        """What is demanded, then what differs, then what could not be traced, then the rest."""
        return sorted(
            map(Sum, self.report.money),
            key=lambda s: (not s.row.demanded, not s.differs, s.row.recomputed is not None),
        )

    @property
    def leading_sums(self) -> list[Sum]:
        """The others are folded away. No demand or difference ever is."""
        telling = sum(each.row.demanded or each.differs for each in self.sums)
        return self.sums[: max(telling, SUMS_IN_SIGHT)]

    @property
    def other_sums(self) -> list[Sum]:
        return self.sums[len(self.leading_sums) :]

    @property
    def sum_tally(self) -> list[Badge]:
        return _tally(each.badge for each in self.sums)

    @property
    def demands(self) -> list[Sum]:
        """Each sum that the letter asks for, once however often it asks."""
        demanded = (row for row in self.report.money if row.demanded)
        distinct = {(row.currency, row.claimed, row.recomputed): row for row in demanded}
        return [Sum(row) for row in distinct.values()]

    @property
    def gaps(self) -> list[str]:
        """Why the review is incomplete, less what the verdict's own sentence has said."""
        said = self.report.reason if self.report.verdict is Verdict.INCOMPLETE else ""
        return [cause for cause in self.report.incomplete_because if cause not in said]

    @property
    def timeline(self) -> Timeline | None:
        return draw_timeline(self.report.timeline, self.report.letter.text)

    @property
    def stages(self) -> list[StageReceipts]:
        return receipts_by_stage(self.report)


def worst_first(findings: Iterable[ReportFinding]) -> list[ReportFinding]:
    """What stops the letter, then what might, then notes."""
    return sorted(findings, key=lambda finding: (not finding.stops_letter, _rank(finding)))


def _tally(badges: Iterable[Badge]) -> list[Badge]:
    return [badge.counting(count) for badge, count in Counter(badges).items()]


def _rank(finding: ReportFinding) -> int:
    return list(Severity).index(finding.severity)


def _finding_mark(finding: ReportFinding) -> Mark | None:
    if finding.span is None:
        return None
    badge = labels.finding_badge(finding)
    style = f"finding tone-{badge.tone}"
    return Mark(finding.span, f"finding-{finding.id}", style, badge.label, _rank(finding))


def _claim_mark(numbered: NumberedClaim) -> Mark:
    claim = numbered.claim
    badge = labels.CLAIMS[claim.status]
    style = f"{claim.status} tone-{badge.tone}"
    return Mark(Span(claim.start, claim.end), numbered.target, style, badge.label, CLAIM_RANK)
