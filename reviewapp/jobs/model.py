"""Level 1: a job says what must come back and how that is checked, and ends with a receipt."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Generic, Protocol, cast

import msgspec
from typing_extensions import TypeVar

from reviewapp.documents.cache import NoCache, ReadingCache
from reviewapp.llm.meter import MemoryMeter, Meter

Artifact = TypeVar("Artifact")
Delivered = TypeVar("Delivered", covariant=True, default=object)


class Outcome(StrEnum):
    VERIFIED = "verified"
    PARTIAL = "partial"
    MISSING = "missing"


@dataclass(frozen=True, slots=True, kw_only=True)
class Job:
    key: str  # Unique in its run, and the same each time the run is planned.
    stage: str
    reviewer: str
    title: str
    artifact: str  # What must come back.
    check: str  # How the dispatcher checks it.
    shortcuts: tuple[str, ...] = ()
    slow: bool = False  # OCR, which has a queue of its own.


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    job: Job
    outcome: Outcome
    sha256: str | None = None
    reason: str | None = None
    notes: tuple[str, ...] = ()
    seconds: float = 0
    tokens: int = 0
    cost: Decimal | None = Decimal(0)  # None where the model's price is not known.


@dataclass(frozen=True, slots=True)
class Delivery(Generic[Delivered]):
    """What a job hands back. A `shortfall` says what was left undone, and makes it `partial`."""

    artifact: Delivered  # Stored as JSON.
    shortfall: str | None = None
    notes: tuple[str, ...] = ()


class JobFailed(Exception):
    """Ends a job `missing`. The message is shown to the user as the reason."""


class Cancelled(JobFailed):
    def __str__(self) -> str:
        return "The run was cancelled."


class Results:
    """The finished jobs of a run, in the order planned. Artifacts are fetched when asked for."""

    def __init__(self, receipts: Mapping[str, Receipt], fetch: Callable[[str], bytes]) -> None:
        self.receipts = receipts
        self._fetch = fetch
        self._loaded: dict[tuple[str, object], object] = {}

    def __contains__(self, key: str) -> bool:
        return key in self.receipts

    def artifact(self, key: str, shape: type[Artifact]) -> Artifact | None:
        """What a job delivered, or None where it has not run or ended `missing`."""
        receipt = self.receipts.get(key)
        if receipt is None or receipt.outcome is Outcome.MISSING:
            return None
        if (key, shape) not in self._loaded:
            self._loaded[key, shape] = msgspec.json.decode(self._fetch(key), type=shape)
        return cast(Artifact, self._loaded[key, shape])

    def needed(self, key: str, shape: type[Artifact]) -> Artifact:
        """For a job that cannot go on without it, and so fails for the same reason."""
        artifact = self.artifact(key, shape)
        if artifact is None:
            raise JobFailed(self.receipts[key].reason)
        return artifact

    def next_of(self, stages: Iterable[list[Job]]) -> list[Job]:
        """The unfinished jobs of the first stage that has any.

        A generator of stages is resumed only once the one that it last yielded has finished, so
        it may read that stage's results.
        """
        for stage in stages:
            if unfinished := [job for job in stage if job.key not in self]:
                return unfinished
        return []


@dataclass(slots=True)
class Bill:
    """What one job's model calls came to, whether or not the job succeeded."""

    tokens: int = 0
    cost: Decimal | None = Decimal(0)

    def add(self, tokens: int, cost: Decimal | None) -> None:
        self.tokens += tokens
        self.cost = None if cost is None or self.cost is None else self.cost + cost


def _ignore_progress(done: int, total: int) -> None:
    return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Tools:
    """All that a job may touch outside its inputs. Whatever runs the job supplies them."""

    open_file: Callable[[str], bytes]  # By SHA-256.
    readings: ReadingCache = field(default_factory=NoCache)
    meter: Meter = field(default_factory=MemoryMeter)
    progress: Callable[[int, int], None] = _ignore_progress
    cancelled: Callable[[], bool] = bool
    bill: Bill = field(default_factory=Bill)


class Method(Protocol):
    """A kind of run. Celery and the thread pool both drive one, and neither knows its stages.

    A method is built from a request that can be stored as JSON. Its last job has the key
    `FINAL`, and that job's artifact is the result of the run.
    """

    def next_jobs(self, results: Results) -> list[Job]:
        """The unfinished jobs of the first stage that has any. Pure; empty once the run is over."""

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery: ...

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        """Why the stored artifact is not what the job declared, or None where it is."""


FINAL = "result"


@dataclass(frozen=True, slots=True)
class FileRef:
    """A file by its name, which is unique in its run, and the hash that `Tools` opens it by."""

    name: str
    sha256: str
