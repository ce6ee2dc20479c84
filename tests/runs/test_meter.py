from collections import Counter
from contextlib import ExitStack
from decimal import Decimal

import pytest

from reviewapp.jobs.model import Cancelled
from reviewapp.llm.meter import Funds
from reviewapp.runs import leases
from reviewapp.runs.meter import DatabaseMeter
from reviewapp.runs.selectors import Spending, spending_of
from tests.runs.staged import at_once, sweep_after_the_lease

ONE = Decimal(1)


@pytest.fixture
def claim_meters():
    with ExitStack() as stack:
        yield lambda run: [
            DatabaseMeter(run, record.key, stack.enter_context(leases.claim(record.pk)))
            for record in run.jobs.all()
        ]


def test_reservations_made_at_once_cannot_pass_the_cap(transactional_db, start, claim_meters):
    meters = claim_meters(start(list("abcdefgh"), cap=Decimal(3)))
    answers = at_once(lambda meter: meter.reserve(meter.job_key, ONE), meters)
    assert Counter(answers) == {Funds.RESERVED: 3, Funds.WAIT: 5}


def test_each_try_of_a_call_is_charged_and_its_usable_reply_kept(start, claim_meters):
    run = start(["a"], cap=Decimal("1.20"))
    [meter] = claim_meters(run)
    for cost, reply in [("0.000000011", None), ("0.25", b"reply")]:
        assert meter.recall("call") is None
        assert meter.reserve("call", ONE) is Funds.RESERVED
        meter.settle("call", Decimal(cost), reply)
    assert meter.recall("call") == b"reply"
    assert spending_of(run) == Spending(spent=Decimal("0.25000002"), held=Decimal(0))
    assert meter.reserve("another", ONE) is Funds.SPENT


def test_a_lost_workers_reservation_counts_as_spent_until_it_reports(start, claim_meters):
    run = start(["a"], cap=Decimal("1.50"))
    [lost] = claim_meters(run)
    lost.reserve("call", ONE)
    assert spending_of(run) == Spending(spent=0, held=1)

    sweep_after_the_lease()
    [successor] = claim_meters(run)
    assert successor.reserve("call", ONE) is Funds.SPENT
    with pytest.raises(Cancelled):
        lost.reserve("next", Decimal("0.01"))

    lost.settle("call", Decimal("0.10"), b"reply")
    assert successor.recall("call") == b"reply"
    assert spending_of(run) == Spending(spent=Decimal("0.10"), held=0)
