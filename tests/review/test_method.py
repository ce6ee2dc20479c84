from datetime import date

import pytest

from reviewapp.checks.model import Check
from reviewapp.jobs.model import Outcome
from reviewapp.llm.config import Engine
from reviewapp.review import built_in
from reviewapp.review.changes import compare
from reviewapp.review.report import Verdict
from reviewapp.review.request import Level
from reviewapp.review.wording import headline
from tests.support import panel
from tests.support.panel import LETTER, MAIL

INVOICE = (
    "INVOICE\nInvoice No: 4471\nInvoice date: January 6, 2031\n\n"
    "Description\tAmount\nSeals\t$480.00\nLabour\t$765.00\nTotal\t$1,245.00\n"
)


def review(*arguments, **options):
    return panel.review(*arguments, engine=Engine.RULES, **options)


def demand(amount):
    return LETTER.replace("We would like", f"Invoice 4471 is for {amount}. We would like")


def test_ready_by_rules_says_what_it_is_worth():
    report = review()
    assert (report.verdict, headline(report)) == (
        Verdict.READY,
        "No errors found by the built-in checks",
    )
    assert "No model read this letter: only the built-in checks ran." in report.not_checked
    assert {each.reason for each in report.not_run} == {"not run: needs a model"}
    assert any(
        c.quote.startswith("You admitted") and c.status == "not_checkable" for c in report.claims
    )
    assert all(job.outcome is Outcome.VERIFIED and len(job.sha256) == 64 for job in report.jobs)


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ({}, "No sources"),
        ({"mail.eml": MAIL, "empty.pdf": b""}, "empty.pdf"),
        ({"cut.pdf": b"%PDF-1.7\n1 0 obj"}, "cut.pdf"),
    ],
)
def test_no_sources_or_one_unread_is_never_ready(sources, cause):
    report = review(sources=sources)
    assert (report.verdict, report.complete) == (Verdict.INCOMPLETE, False)
    assert cause in report.reason


def test_an_unreadable_letter_still_ends_in_a_report():
    report = review(b"")
    assert (report.verdict, report.letter.text) == (Verdict.INCOMPLETE, "")
    assert "letter.txt" in report.reason


def test_a_check_that_breaks_rules_out_ready_and_stops_no_other(monkeypatch):
    broken = Check("The sum is right.", "auditor", lambda case: [1 / 0])
    monkeypatch.setattr(built_in, "CHECKS", (broken, *built_in.CHECKS))
    assert review().verdict is Verdict.INCOMPLETE
    report = review(demand("$1,254.00"), {"bill.txt": INVOICE})
    assert (report.findings[0].stops_letter, report.complete) == (True, False)


def test_rules_fix_a_figure_and_check_the_result():
    report = review(demand("$1,254.00"), {"bill.txt": INVOICE})
    assert [(edit.old, edit.new) for edit in report.revision.edits] == [("$1,254.00", "$1,245.00")]
    assert report.revision.verdict is Verdict.READY


@pytest.mark.parametrize("level", [Level.RECEIPTS, Level.TWIN_EXTRACTION])
def test_a_lower_level_seats_no_panel_and_says_so(level):
    report = review(demand("$1,254.00"), {"bill.txt": INVOICE}, level=level)
    stages = {job.stage for job in report.jobs}
    assert ("cold-panel" in stages, "extract" in stages) == (False, level is Level.TWIN_EXTRACTION)
    assert report.findings[0].reviewers == ("self-auditor",)
    assert any(f"level {level}" in line for line in report.not_checked)


def test_a_letter_dated_long_ago_gets_a_note_unless_a_send_date_is_given():
    later = date(2031, 9, 1)
    assert "long past" in review(requested_on=later).warnings[0]
    assert review(requested_on=later, send_date=later).warnings == ()


def test_a_statute_is_listed_and_leaves_the_verdict_alone():
    report = review(LETTER.replace("repaired.", "repaired, under the Supply of Goods Act 1982."))
    assert report.verdict is Verdict.READY
    assert any(line.startswith("Supply of Goods Act 1982:") for line in report.not_checked)


def test_versions_are_compared_by_their_findings():
    wrong, right = (
        review(demand(sum_), {"bill.txt": INVOICE}) for sum_ in ("$1,254.00", "$1,245.00")
    )
    assert compare(wrong, right).fixed == wrong.findings
    assert compare(right, wrong).new == wrong.findings
    assert compare(wrong, wrong).remaining == wrong.findings


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        ("On February 2, 2031 you wrote that you were sorry about the noise.", "supported"),
        ("On February 2, 2031 you wrote admitting fault for the noise.", "not_checkable"),
    ],
)
def test_a_true_date_is_not_shown_as_support_for_an_unchecked_admission(sentence, status):
    report = review(LETTER.replace(f"{panel.ADMITTED}.", sentence))
    assert [claim.status for claim in report.claims if claim.quote == "February 2, 2031"] == [
        status
    ]


def test_what_never_happened_is_an_assumed_premise_unless_it_is_only_supposed():
    added = "We have not been paid. If we have not been paid by Friday, we will stop work."
    report = review(LETTER.replace("We would like them repaired.", added))
    assert [claim.quote for claim in report.assumed_premises] == ["We have not been paid."]


@pytest.mark.parametrize(
    ("sentence", "is_reported"),
    [
        ("On February 2, 2031 you wrote that you were sorry about the noise.", True),
        ("On February 2, 2031 you wrote admitting fault for the noise.", False),
    ],
)
def test_a_true_date_does_not_make_a_cut_admission_a_supported_line(sentence, is_reported):
    earlier = LETTER.replace(f"{panel.ADMITTED}.", sentence)
    letter = LETTER.replace(f"{panel.ADMITTED}.", "")
    report = review(letter, drafts={"earlier.txt": earlier})
    assert [line.quote for line in report.cut_lines] == ([sentence] if is_reported else [])
