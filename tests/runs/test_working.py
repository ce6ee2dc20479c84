import logging

import pytest
from django.db.models.signals import post_save

from reviewapp.jobs.model import FINAL, FileRef, JobFailed, Outcome
from reviewapp.logs import DiscreetFormatter
from reviewapp.runs import signals
from reviewapp.runs.files import file_store
from reviewapp.runs.models import Artifact, Run
from reviewapp.runs.selectors import final_result, results_of
from reviewapp.runs.working import job_run
from tests.runs.staged import BEHAVIOUR, PERFORMED, Staged, at_once


def raising(error):
    def fail(*arguments, **details):
        raise error

    return fail


def outcomes(run):
    return {key: receipt.outcome for key, receipt in results_of(run).receipts.items()}


def test_stages_run_in_order_and_no_job_sees_a_sibling(start, finish_runs, endings):
    run = start(["a"], ["b", "c"])
    finish_runs()
    assert results_of(run).artifact("c", list[str]) == ["a"]
    assert final_result(run, list[str]) == ["a", "b", "c"]
    assert endings == [Run.State.DONE]


def test_a_failed_job_and_a_failed_check_stop_no_other(start, finish_runs):
    BEHAVIOUR["a"] = raising(JobFailed("No luck."))
    run = start(["a", "unsound", "b"])
    finish_runs()
    assert outcomes(run) == {
        "a": Outcome.MISSING,
        "unsound": Outcome.MISSING,
        "b": Outcome.VERIFIED,
        FINAL: Outcome.VERIFIED,
    }


def test_the_check_is_of_what_was_stored(start, finish_runs, listen):
    def spoil(sender, instance, **details):
        if sender is Artifact and instance.job.key == "a":
            Artifact.objects.filter(pk=instance.pk).update(content=b'["other"]')

    listen(post_save, spoil)
    run = start(["a"])
    finish_runs()
    assert "does not match its fingerprint" in results_of(run).receipts["a"].reason


def test_a_run_with_no_result_fails_with_the_reason(start, finish_runs):
    BEHAVIOUR[FINAL] = raising(JobFailed("Nothing to report."))
    run = start()
    finish_runs()
    run.refresh_from_db()
    assert (run.state, run.reason) == (Run.State.FAILED, "Nothing to report.")


@pytest.mark.parametrize("place", ["plan", "job_finished", "run_finished"])
def test_a_fault_outside_any_job_ends_the_run(place, start, finish_runs, listen, monkeypatch):
    run = start(["a"])
    if place == "plan":
        monkeypatch.setattr(Staged, "next_jobs", raising(KeyError()))
    else:
        listen(getattr(signals, place), raising(KeyError()))
    finish_runs()
    run.refresh_from_db()
    assert run.state == Run.State.FAILED
    assert "KeyError" in run.reason
    assert not run.jobs.unfinished()


def test_logs_name_the_run_and_quote_no_document(start, finish_runs, listen, caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    caplog.set_level(logging.INFO)
    quoting = ValueError("privileged words")
    BEHAVIOUR["privileged.pdf"] = raising(quoting)
    listen(signals.run_finished, raising(quoting))
    run = start(["privileged.pdf"])
    finish_runs()
    assert caplog.text.count(f"run={run.pk}") == len(caplog.records) > 0
    assert "ValueError" in caplog.text
    assert "privileged" not in caplog.text


def test_a_job_opens_only_the_files_of_its_request(start, finish_runs, team):
    named, other = (file_store(team=team, content=each) for each in (b"named", b"other"))
    opened = []
    BEHAVIOUR["a"] = lambda tools: opened.append(tools.open_file(named.sha256))
    BEHAVIOUR["b"] = lambda tools: opened.append(tools.open_file(other.sha256))
    start(["a", "b"], files=(FileRef("named.txt", named.sha256),))
    finish_runs()
    assert opened == [b"named"]


def test_progress_is_visible_while_the_job_runs(start, finish_runs):
    run, seen = start(["a"]), []

    def report(tools):
        tools.progress(2, 5)
        seen.extend(run.jobs.values_list("progress_done", "progress_total"))

    BEHAVIOUR["a"] = report
    finish_runs()
    assert seen == [(2, 5)]


def test_scans_have_a_queue_of_their_own(published, start):
    text, scan = start(["text", "scan"]).jobs.all()
    assert (published("jobs"), published("ocr")) == ([text.pk], [scan.pk])


def test_a_task_delivered_many_times_at_once_runs_once(published, start):
    start(["a"])
    at_once(job_run, published() * 6)
    assert PERFORMED == ["a"]


def test_jobs_that_end_together_plan_the_next_stage_once(published, start, endings):
    run = start(*([f"{stage}-{job}" for job in range(6)] for stage in range(4)))
    sizes = []
    while waiting := published():
        sizes.append(len(waiting))
        at_once(job_run, waiting)
    assert sizes == [6, 6, 6, 6, 1]
    assert set(outcomes(run).values()) == {Outcome.VERIFIED}
    assert endings == [Run.State.DONE]
