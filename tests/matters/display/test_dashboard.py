from decimal import Decimal

import pytest

from reviewapp.checks.model import Family, MoneyRow, Severity
from reviewapp.documents.model import Span
from reviewapp.jobs.model import Job
from reviewapp.llm.config import Engine
from reviewapp.matters.display import labels
from reviewapp.matters.display.dashboard import SUMS_IN_SIGHT, Dashboard
from reviewapp.matters.display.stages import PURPOSES, JobProgress, progress_by_stage
from reviewapp.review.report import Report, ReportFinding, ReportLetter, Status, Verdict
from reviewapp.review.stages import Stage


def dashboard(**fields):
    empty = {"sources": (), "claims": (), "findings": (), "not_checked": (), "jobs": ()}
    letter = ReportLetter(file="letter.txt", sha256="", text="Pay now.")
    given = {"verdict": Verdict.REVISE, "reason": "", "complete": True, "engine": Engine.RULES}
    return Dashboard(Report(letter=letter, **given | empty | fields))


def row(claimed, recomputed, **fields):
    return MoneyRow(
        label="",
        span=Span(0, 3),
        currency="USD",
        claimed=Decimal(claimed),
        recomputed=None if recomputed is None else Decimal(recomputed),
        **fields,
    )


def finding(severity, status=Status.CONFIRMED):
    unplaced = {"quote": None, "start": None, "end": None, "reviewers": (), "summary": ""}
    return ReportFinding(id="", kind=Family.DATE, severity=severity, status=status, **unplaced)


@pytest.mark.parametrize(
    ("recomputed", "label"), [("5.00", "Correct"), ("0", "Differs"), (None, "Not traced")]
)
def test_a_demand_made_twice_shows_once_with_its_result(recomputed, label):
    [demand] = dashboard(money=(row(5, recomputed, demanded=True),) * 2).demands
    assert demand.badge.label == label


def test_no_sum_that_differs_is_folded_away():
    shown = dashboard(money=(row(1, 1),) * 3 + (row(1, 2),) * (SUMS_IN_SIGHT + 1))
    assert [each.differs for each in shown.other_sums] == [False] * 3


def test_findings_are_counted_worst_first_and_rejected_ones_not_at_all():
    findings = (
        finding(Severity.MINOR),
        finding(Severity.BLOCKER, Status.UNVERIFIED),
        finding(Severity.BLOCKER, Status.REJECTED),
        finding(Severity.MINOR),
        finding(Severity.MAJOR),
    )
    tally = dashboard(findings=findings).tally
    assert [badge.label for badge in tally] == ["1 major", "1 unverified", "2 notes"]


def test_every_stage_and_family_has_words():
    assert set(PURPOSES) == set(Stage)
    assert set(labels.FAMILIES) == set(Family)


@pytest.mark.parametrize(("running", "last"), [(True, Stage.VERDICT), (False, Stage.READ)])
def test_stages_ahead_show_only_while_the_review_runs(running, last):
    job = Job(key="read/1", stage=Stage.READ, reviewer="", title="", artifact="", check="")
    assert progress_by_stage([JobProgress(job)], running=running)[-1].title == last.title
