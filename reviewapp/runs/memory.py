"""What this process has loaded of the runs that it works on.

A method keeps what it has worked out from a run's results, so the run's jobs share one of each, as
they do in the thread pool. Nothing depends on this but speed.
"""

from dataclasses import dataclass
from threading import Lock
from uuid import UUID

from reviewapp.jobs.model import Method, Receipt, Results
from reviewapp.runs.methods import method_of
from reviewapp.runs.models import Run
from reviewapp.runs.selectors import artifact_reader, receipts_of

MOST_RUNS = 64


@dataclass(frozen=True, slots=True)
class _Loaded:
    method: Method
    receipts: dict[str, Receipt]
    results: Results


# By a run's id and its count of retries: between two retries, results are only ever added to.
_loaded: dict[tuple[UUID, int], _Loaded] = {}
_lock = Lock()


def method_and_results(run: Run, *, before_step: int) -> tuple[Method, Results]:
    """The caller must know that every earlier step has ended."""
    finished = receipts_of(run, before_step=before_step)
    with _lock:
        loaded = _loaded.pop((run.pk, run.retries), None) or _load(run)
        loaded.receipts.update(finished)
        _loaded[run.pk, run.retries] = loaded
        if len(_loaded) > MOST_RUNS:
            del _loaded[next(iter(_loaded))]
    return loaded.method, loaded.results


def _load(run: Run) -> _Loaded:
    receipts: dict[str, Receipt] = {}
    return _Loaded(method_of(run), receipts, Results(receipts, artifact_reader(run)))


def forget_ended_runs() -> None:
    running = set(Run.objects.filter(state=Run.State.RUNNING).values_list("pk", "retries"))
    with _lock:
        for key in _loaded.keys() - running:
            del _loaded[key]
