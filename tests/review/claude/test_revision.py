import json

from reviewapp.jobs.model import Outcome
from reviewapp.review.report import Verdict
from tests.support.model_server import Say
from tests.support.panel import (
    ADMITTED,
    COLD,
    MAIL,
    edits,
    finding,
    finds,
    listed_in,
    panel,
    review,
)

WROTE = "You wrote on February 2 that the pumps were sound"
MORNING = "any weekday morning"
FIXES_IT = {"Auditor": finds(finding()), "Reviser": lambda call: edits((ADMITTED, WROTE))}
NEVER_DONE = {
    "Auditor": finds(finding()),
    "The judge": finds(finding(MORNING)),
    "Reviser": lambda call: edits(("Our engineer", "Our engineer, yes,")),
}


def test_a_revision_is_judged_apart_from_the_letter_as_given(model):
    model.script = panel(FIXES_IT)
    report = review()
    revision = report.revision
    assert (report.verdict, revision.verdict, revision.rounds) == (Verdict.REVISE, Verdict.READY, 1)
    assert revision.text == report.letter.text.replace(ADMITTED, WROTE)
    assert [edit.findings for edit in revision.edits] == [("f1",)]
    [corrections] = [listed_in(call) for call in model.calls if call.role == "Reviser"]
    assert [(each["id"], each["draft_says"]) for each in corrections] == [("f1", ADMITTED)]


def test_the_loop_stops_after_three_rounds_and_hands_over_what_remains(model):
    model.script = panel(NEVER_DONE)
    revision = review().revision
    assert sum(call.role == "Reviser" for call in model.calls) == revision.rounds == 3
    assert [found.quote for found in revision.findings] == [MORNING]
    assert revision.note.startswith("Stopped after 3 rounds")


def test_the_loop_stops_at_the_cap_with_the_panel_paid_first(model):
    script = panel(NEVER_DONE)
    model.script = lambda call: Say(json.dumps(script(call)), output_tokens=10_000)
    report = review(cap="2.00")
    assert {call.role for call in model.calls} >= COLD | {"Source checker"}
    assert report.cost <= 2
    assert (report.verdict, report.complete) == (Verdict.REVISE, False)
    assert all("spending cap" in j.reason for j in report.jobs if j.outcome is Outcome.MISSING)
    assert sum(call.role == "Reviser" for call in model.calls) < 3


def test_a_final_finding_counts_against_the_original_only_where_the_words_are_unchanged(model):
    judge = finds(finding(MORNING, kind="date", severity="blocker"), finding(WROTE, kind="term"))
    model.script = panel(FIXES_IT | {"The judge": judge})
    report = review()
    assert [found.quote for found in report.findings] == [MORNING, ADMITTED]
    assert report.verdict is Verdict.DO_NOT_SEND
    assert {found.quote for found in report.revision.findings} == {MORNING, WROTE}


def test_a_fault_that_only_a_final_reviewer_finds_is_revised_too(model):
    model.script = panel({"The judge": finds(finding()), "Reviser": FIXES_IT["Reviser"]})
    report = review()
    assert report.verdict is Verdict.REVISE
    assert WROTE in report.revision.text


def test_an_edit_to_words_that_are_not_there_is_dropped(model):
    model.script = panel(FIXES_IT | {"Reviser": lambda call: edits(("Never written", "Other"))})
    report = review()
    assert report.revision is None
    assert {each.reviewer for each in report.not_run} == {"judge", "recipient"}


def test_the_reviser_never_draws_on_an_internal_source(model):
    secret = {"file": "memo.txt", "quote": "We dropped the pumps ourselves"}
    found = finding(
        evidence=[secret], summary="We dropped them.", fix="Own up that we dropped them."
    )
    model.script = panel(FIXES_IT | {"Auditor": finds(found)})
    review(sources={"mail.eml": MAIL, "memo.txt": secret["quote"]}, internal={"memo.txt"})
    [reviser] = [call for call in model.calls if call.role == "Reviser"]
    assert "dropped" not in reviser.text


def test_a_fault_that_the_reviser_passes_over_stands_though_no_final_reviewer_sees_it(model):
    model.script = panel(FIXES_IT | {"Auditor": finds(finding(), finding(MORNING, kind="date"))})
    revision = review().revision
    [left] = revision.findings
    assert (revision.verdict, revision.text[left.start : left.end]) == (Verdict.REVISE, MORNING)


def test_an_edit_that_brings_in_a_figure_from_nowhere_is_dropped(model):
    model.script = panel(FIXES_IT | {"Reviser": lambda c: edits((ADMITTED, "You owe $9,999.00"))})
    assert review().revision is None


def test_a_reviewers_words_are_withheld_from_the_reviser_where_any_source_is_internal(model):
    model.script = panel(FIXES_IT | {"Auditor": finds(finding(summary="We would settle cheaply."))})
    review(sources={"mail.eml": MAIL, "memo.txt": "Take any offer."}, internal={"memo.txt"})
    assert not any("cheaply" in call.text for call in model.calls if call.role == "Reviser")


def test_the_reviser_may_repeat_a_figure_that_a_finding_worked_out(model):
    twice = {"label": "Two visits", "expression": "2 * 140.00", "result": "280"}
    note = "Decide whether to claim $280.00."
    reviser = {"Reviser": lambda call: edits((ADMITTED, WROTE), left=[note])}
    model.script = panel({"Auditor": finds(finding(calculations=[twice])), **reviser})
    assert review().revision.note == note
