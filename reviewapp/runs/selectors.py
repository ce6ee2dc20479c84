from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import TypeVar

import msgspec
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from reviewapp.jobs.model import FINAL, Receipt, Results
from reviewapp.runs.broker import Queue
from reviewapp.runs.models import Artifact, Heartbeat, Run, RunJob
from reviewapp.runs.outages import waits_for_database

Shape = TypeVar("Shape")


def runs_between_stages() -> QuerySet[Run]:
    waiting = RunJob.objects.unfinished().filter(run=OuterRef("pk"))
    return Run.objects.filter(~Exists(waiting), state=Run.State.RUNNING)


def results_of(run: Run) -> Results:
    return Results(receipts_of(run), artifact_reader(run))


def receipts_of(run: Run, *, before_step: int | None = None) -> dict[str, Receipt]:
    finished = run.jobs.filter(state=RunJob.State.DONE)
    if before_step is not None:
        finished = finished.filter(step__lt=before_step)
    rows = finished.values_list("key", "receipt_json")
    return {key: msgspec.json.decode(receipt, type=Receipt) for key, receipt in rows}


def artifact_reader(run: Run) -> Callable[[str], bytes]:
    @waits_for_database
    def read(key: str) -> bytes:
        return bytes(Artifact.objects.get(job__run=run, job__key=key).content)

    return read


def final_result(run: Run, shape: type[Shape]) -> Shape | None:
    return results_of(run).artifact(FINAL, shape)


def request_of(run: Run, shape: type[Shape]) -> Shape:
    return msgspec.json.decode(run.request_json, type=shape)


@dataclass(frozen=True, slots=True)
class Spending:
    spent: Decimal
    held: Decimal


def spending_of(run: Run) -> Spending:
    """A call whose worker was lost may still have been billed, so its reservation counts as spent.

    Nobody then waits for it, and the cap holds. If the worker does report, the true cost counts.
    """
    in_flight = Exists(run.jobs.filter(lease=OuterRef("lease")))
    spent = held = Decimal(0)
    calls = run.calls.annotate(in_flight=in_flight).values_list("reserved", "cost", "in_flight")
    for reserved, cost, is_in_flight in calls:
        if cost is None and is_in_flight:
            held += reserved
        else:
            spent += reserved if cost is None else cost
    return Spending(spent, held)


def queues_served() -> set[Queue]:
    alive = Heartbeat.objects.filter(expires_at__gt=timezone.now())
    return {Queue(name) for name in alive.values_list("queue", flat=True)}


def worker_running() -> bool:
    return queues_served() == set(Queue)
