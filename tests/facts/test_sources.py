from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, BrokenBarrierError

import pytest

from reviewapp.documents.reading import plain_document
from reviewapp.facts.sources import Kind, Source, derived


@pytest.fixture
def source():
    return Source(plain_document("Some text.", "note.txt"), Kind.OTHER)


def test_a_fact_that_two_jobs_ask_for_at_once_is_worked_out_once(source):
    both_inside, times = Barrier(2), []

    @derived
    def fact(subject):
        times.append(subject)
        with pytest.raises(BrokenBarrierError):
            both_inside.wait(timeout=0.2)
        return object()

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(fact, [source, source])

    assert first is second
    assert times == [source]


def test_a_fact_that_failed_is_tried_again_by_the_next_job(source):
    divisors = iter([0, 2])
    fact = derived(lambda subject: 10 // next(divisors))

    with pytest.raises(ZeroDivisionError):
        fact(source)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(fact, source).result() == 5
