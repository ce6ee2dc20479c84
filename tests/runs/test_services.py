from decimal import Decimal

import pytest

from reviewapp.jobs.model import FINAL, FileRef, JobFailed, Outcome
from reviewapp.llm.meter import Funds
from reviewapp.runs import signals
from reviewapp.runs.files import file_store
from reviewapp.runs.models import Artifact, Run, StoredFile
from reviewapp.runs.selectors import final_result, results_of, spending_of
from reviewapp.runs.services import job_retry, run_cancel, run_delete
from tests.runs.staged import BEHAVIOUR, PERFORMED


def paying(call):
    def pay(tools):
        if tools.meter.recall(call) is None:
            if tools.meter.reserve(call, Decimal(1)) is not Funds.RESERVED:
                raise JobFailed("The cap was reached.")
            tools.meter.settle(call, Decimal(1), b"reply")

    return pay


def test_cancelling_stops_the_running_job_and_all_that_wait(start, finish_runs, endings):
    run, noticed = start(["a", "b"]), []

    def be_cancelled(tools):
        run_cancel(run=run)
        noticed.append(tools.cancelled())

    BEHAVIOUR["a"] = be_cancelled
    finish_runs()
    run_cancel(run=run)
    assert (PERFORMED, noticed, endings) == (["a"], [True], [Run.State.CANCELLED])
    assert {record.receipt.reason for record in run.jobs.all()} == {"The run was cancelled."}
    assert not Artifact.objects.exists()


def test_a_finished_run_cannot_be_cancelled(start, finish_runs, endings):
    run = start()
    finish_runs()
    run_cancel(run=run)
    assert endings == [Run.State.DONE]


def test_a_retry_repeats_that_job_and_later_stages_alone(start, finish_runs, listen):
    reopened = []
    listen(signals.run_reopened, lambda run, **details: reopened.append(run.pk))
    BEHAVIOUR.update({key: paying(key) for key in "bcd"})
    run = start(["a"], ["b", "c"], ["d"])
    finish_runs()
    PERFORMED.clear()

    job_retry(run=run, key="b")
    job_retry(run=run, key="b")
    assert run.is_running
    assert final_result(run, list[str]) is None
    finish_runs()
    assert PERFORMED == ["b", "d", FINAL]
    assert reopened == [run.pk]
    assert results_of(run).artifact("b", list[str]) == ["a"]
    assert spending_of(run).spent == 4  # The retried job asked afresh; the later one did not.


def test_later_stages_read_what_the_retry_delivered(start, finish_runs):
    def fail(tools):
        raise JobFailed("No luck.")

    BEHAVIOUR["a"] = fail
    run = start(["a"])
    finish_runs()
    assert final_result(run, list[str]) == []
    BEHAVIOUR.clear()
    job_retry(run=run, key="a")
    finish_runs()
    assert final_result(run, list[str]) == ["a"]


@pytest.mark.parametrize(
    ("cap", "outcome"), [(None, Outcome.MISSING), (Decimal(2), Outcome.VERIFIED)]
)
def test_a_retry_may_raise_the_cap(cap, outcome, start, finish_runs):
    BEHAVIOUR.update(a=paying("a"), b=paying("b"))
    run = start(["a", "b"], cap=Decimal(1))
    finish_runs()
    job_retry(run=run, key="b", cap=cap)
    finish_runs()
    assert results_of(run).receipts["b"].outcome is outcome


def test_a_retry_resumes_a_cancelled_run(start, finish_runs):
    run = start(["a", "b"])
    run_cancel(run=run)
    job_retry(run=run, key="a")
    finish_runs()
    assert final_result(run, list[str]) == ["a", "b"]


def test_a_run_can_be_deleted_under_a_running_job(start, finish_runs, team):
    file = file_store(team=team, content=b"letter")
    run = start(["a"], files=(FileRef("letter.txt", file.sha256),))
    BEHAVIOUR["a"] = lambda tools: run_delete(run=run)
    finish_runs()
    assert [model.objects.count() for model in (Run, Artifact, StoredFile)] == [0, 0, 0]
