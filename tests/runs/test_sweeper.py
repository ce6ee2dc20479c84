from datetime import timedelta

import pytest
from django.utils import timezone

from reviewapp.jobs.model import FINAL, JobFailed, Outcome
from reviewapp.runs import leases, working
from reviewapp.runs.models import Run, RunJob
from reviewapp.runs.selectors import results_of
from reviewapp.runs.sweeper import GAVE_UP, MAX_ATTEMPTS, sweep
from tests.runs.staged import BEHAVIOUR, PERFORMED, Killed, die, sweep_after_the_lease


def test_a_dead_workers_job_is_taken_up_only_once_its_lease_is_over(start, finish_runs, endings):
    BEHAVIOUR["b"] = die
    start(["a", "b"])
    with pytest.raises(Killed):
        finish_runs()
    BEHAVIOUR.clear()

    sweep()
    finish_runs()
    assert endings == []

    sweep_after_the_lease()
    finish_runs()
    assert PERFORMED == ["a", "b", "b", FINAL]
    assert endings == [Run.State.DONE]


@pytest.mark.parametrize("moment", ["verify", "run_advance"])
def test_work_that_was_stored_is_not_repeated(moment, start, finish_runs, endings):
    start(["a"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(working, moment, die)
        with pytest.raises(Killed):
            finish_runs()
    sweep_after_the_lease()
    finish_runs()
    assert PERFORMED == ["a", FINAL]
    assert endings == [Run.State.DONE]


def test_a_job_that_keeps_killing_its_worker_ends_missing(start, finish_runs, endings):
    BEHAVIOUR["a"] = die
    run = start(["a"])
    for _ in range(MAX_ATTEMPTS):
        with pytest.raises(Killed):
            finish_runs()
        sweep_after_the_lease()
    finish_runs()
    assert results_of(run).receipts["a"].reason == GAVE_UP
    assert endings == [Run.State.DONE]


def test_a_worker_that_wakes_after_losing_its_lease_changes_nothing(start, finish_runs):
    def stall_while_another_finishes(tools):
        BEHAVIOUR.clear()
        sweep_after_the_lease()
        finish_runs()
        raise JobFailed("Too late.")

    BEHAVIOUR["a"] = stall_while_another_finishes
    run = start(["a"])
    finish_runs()
    assert PERFORMED == ["a", "a", FINAL]
    assert results_of(run).receipts["a"].outcome is Outcome.VERIFIED


def test_a_lost_message_is_sent_again_less_and_less_often(published, start):
    run = start(["a"])
    lost = published()
    run.jobs.update(queued_at=timezone.now() - timedelta(minutes=3))
    sweep_after_the_lease()
    assert published() == lost
    assert run.jobs.get().overdue_at > timezone.now() + timedelta(minutes=2)
    sweep()
    assert published() == []


@pytest.mark.parametrize(
    ("hung_after", "state"),
    [
        pytest.param(timedelta(hours=1), RunJob.State.RUNNING, id="alive"),
        pytest.param(timedelta(0), RunJob.State.QUEUED, id="hung"),
    ],
)
def test_a_lease_is_renewed_unless_its_job_has_hung(hung_after, state, start, monkeypatch):
    monkeypatch.setattr(leases, "HUNG_AFTER", hung_after)
    run = start(["a"])
    with leases.claim(run.jobs.get().pk):
        run.jobs.update(overdue_at=timezone.now())
        sweep()
    assert run.jobs.get().state == state
