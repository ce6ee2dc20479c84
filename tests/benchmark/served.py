"""`scripts/serve` on each stack, measured from outside."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from statistics import median, quantiles

from tests.benchmark.line import Line
from tests.benchmark.matters import sample
from tests.support.install import Install
from tests.support.model_server import ModelServer
from tests.support.panel import edits, finding, finds, panel
from tests.support.processes import wait_until
from tests.support.servers import PostgreSQL, Redis
from tests.support.visitor import Visitor

SECONDS_A_CALL = 2
ROUNDS = 3
REVIEWS = 50
RUNNING = "SELECT 1 FROM runs_run WHERE state = 'running'"
# Stages run in order and a job's calls do too, so each stage adds the calls of its busiest job.
LONGEST_CHAIN = """
    SELECT sum(most) FROM (
        SELECT max(calls) AS most FROM (
            SELECT step, count(*) AS calls FROM runs_modelcall AS paid
            JOIN runs_runjob AS job ON job.run_id = paid.run_id AND job.key = paid.job_key
            GROUP BY step, job.key
        ) AS jobs GROUP BY step
    ) AS stages
"""
OVERSTATED = "We paid the rest of these invoices in full"


@contextmanager
def _embedded():
    yield {}


@contextmanager
def _redis_and_postgresql():
    with Redis() as redis, PostgreSQL() as postgresql:
        yield {"REDIS_URL": redis.url, "DATABASE_URL": postgresql.new_database()}


STACKS = {"SQLite": _embedded, "Redis and PostgreSQL": _redis_and_postgresql}


@contextmanager
def _serving(folder, stack, **environment):
    with STACKS[stack]() as services, Install(folder, **services, **environment) as install:
        install.start()
        install.wait_until_healthy()
        yield Visitor(install).set_up()


def upload_to_verdict(folder):
    """A whole loop on the sample: a finding, its source check, a revision and final reviewers."""
    script = panel(
        {
            "Our litigator": finds(finding(OVERSTATED, evidence=(), no_source_says=True)),
            "Reviser": lambda call: edits((OVERSTATED, "We paid the rest of these invoices")),
        }
    )
    for stack in STACKS:
        with ModelServer(script, SECONDS_A_CALL) as model:
            rounds = [_one_review(folder / f"{stack} {n}", stack, model) for n in range(ROUNDS)]
        seconds, chain = map(median, zip(*rounds, strict=True))
        yield Line(
            f"upload to verdict with a {SECONDS_A_CALL} s model, on {stack}",
            f"{seconds / chain:.2f} times ({seconds:.1f} s against {chain} s of dependent calls)",
            "at most 1.25 times",
            seconds <= 1.25 * chain,
        )


def _one_review(folder, stack, model):
    """The first review of a new install, so that no reading is cached."""
    with _serving(folder, stack, **model.environment) as visitor:
        started = time.perf_counter()
        matter = visitor.review(*sample("clean.docx"))
        wait_until(lambda: not visitor.install.query(RUNNING), "the verdict", interval=0.1)
        seconds = time.perf_counter() - started
        assert visitor.report(matter)["complete"]
        [(calls,)] = visitor.install.query(LONGEST_CHAIN)
        return seconds, int(calls) * SECONDS_A_CALL


def fifty_at_once(folder):
    for stack in STACKS:
        with _serving(folder / stack, stack) as visitor:
            reviewed = visitor.review(*sample())
            visitor.report(reviewed)
            matters = [visitor.upload(*sample()) for _ in range(REVIEWS)]
            started = time.perf_counter()
            waits = _dashboard_waits_while_reviewing(visitor, reviewed, matters)
            seconds = time.perf_counter() - started
            finished = sum(visitor.report(matter)["complete"] for matter in matters)
        p95 = quantiles(waits, n=20)[-1] * 1000
        yield Line(
            f"{REVIEWS} reviews of the sample at once, on {stack}",
            f"{finished} finished in {seconds:.0f} s; dashboard p95 {p95:.0f} ms of {len(waits)}",
            "all finish; p95 under 300 ms",
            finished == REVIEWS and p95 < 300,
        )


def _dashboard_waits_while_reviewing(visitor, reviewed, matters):
    """Asks by turns for a finished review's dashboard and for that of one of the fifty."""
    pages, waits = cycle(page for matter in matters for page in (reviewed, matter)), []
    with ThreadPoolExecutor(len(matters)) as pool:
        starts = [pool.submit(visitor.post, f"{matter}start/") for matter in matters]
        while not all(start.done() for start in starts) or visitor.install.query(RUNNING):
            asked = time.perf_counter()
            visitor.get(next(pages)).raise_for_status()
            waits.append(time.perf_counter() - asked)
            time.sleep(0.1)
    assert all(start.result().is_redirect for start in starts)
    return waits
