import hashlib

import pytest

from reviewapp.jobs.execution import execute, verify
from reviewapp.jobs.model import Delivery, Job, JobFailed, Outcome, Results, Tools
from reviewapp.jobs.pool import run_to_end

TOOLS = Tools(open_file={}.__getitem__)


def job(key):
    return Job(key=key, stage="count", reviewer=key, title=key, artifact="A number", check="Even")


class Counting:
    def next_jobs(self, results):
        return [
            job(key) for key in ("even", "odd", "half", "refuses", "breaks") if key not in results
        ]

    def perform(self, job, results, tools):
        tools.bill.add(10, None)
        if job.key == "refuses":
            raise JobFailed("It would not count.")
        if job.key == "breaks":
            raise KeyError("a confidential clause")
        return Delivery(3 if job.key == "odd" else 2, "Half done." if job.key == "half" else None)

    def check(self, job, artifact, results):
        return "It is odd." if int(artifact) % 2 else None


@pytest.mark.parametrize(
    ("key", "outcome", "reason"),
    [
        ("even", Outcome.VERIFIED, None),
        ("half", Outcome.PARTIAL, "Half done."),
        ("odd", Outcome.MISSING, "It is odd."),
        ("refuses", Outcome.MISSING, "It would not count."),
        ("breaks", Outcome.MISSING, "This step stopped on a fault in Coldread (KeyError)."),
    ],
)
def test_each_job_ends_with_a_receipt_whatever_its_neighbours_do(key, outcome, reason):
    receipt = run_to_end(Counting(), TOOLS).receipts[key]
    assert (receipt.outcome, receipt.reason, receipt.tokens) == (outcome, reason, 10)
    fingerprint = None if outcome is Outcome.MISSING else hashlib.sha256(b"2").hexdigest()
    assert receipt.sha256 == fingerprint


def test_the_dispatcher_checks_what_was_stored_and_not_what_was_claimed():
    results = Results({}, {}.__getitem__)
    claimed, _ = execute(Counting(), job("even"), results, TOOLS)
    assert "fingerprint" in verify(Counting(), claimed, b"4", results).reason


def test_a_fault_is_logged_without_its_message(caplog):
    run_to_end(Counting(), TOOLS)
    assert "KeyError" in caplog.text
    assert "KeyError: " not in caplog.text
