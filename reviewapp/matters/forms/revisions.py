"""A choice for each edit of a revision. An edit is accepted unless it is rejected."""

from collections.abc import Mapping
from dataclasses import dataclass

from reviewapp.review.report import Report, ReportEdit, ReportFinding

REJECT = "reject"


@dataclass(frozen=True, slots=True)
class Decision:
    edit: ReportEdit
    reasons: list[ReportFinding]

    @property
    def name(self) -> str:
        return f"edit-{self.edit.id}"


def decisions(report: Report) -> list[Decision]:
    return [
        Decision(edit, [finding for finding in report.findings if finding.id in edit.findings])
        for edit in (report.revision.edits if report.revision else ())
    ]


def chosen_edits(report: Report, answers: Mapping[str, object]) -> list[ReportEdit]:
    return [each.edit for each in decisions(report) if answers.get(each.name) != REJECT]
