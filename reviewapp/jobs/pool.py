"""Drives a method to its end in this process, each stage's jobs side by side."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from reviewapp.jobs.execution import execute, verify
from reviewapp.jobs.model import Method, Receipt, Results, Tools

THREADS = 8


class LocalRun:
    """Keeps its results, so that one method can go on from the stages that another has run."""

    def __init__(self, tools: Tools, on_receipt: Callable[[Receipt], None] | None = None) -> None:
        self._tools, self._on_receipt = tools, on_receipt
        self._receipts: dict[str, Receipt] = {}
        self._artifacts: dict[str, bytes] = {}
        self._results = Results(self._receipts, self._artifacts.__getitem__)

    def drive(self, method: Method) -> Results:
        perform = partial(execute, method, results=self._results, tools=self._tools)
        with ThreadPoolExecutor(THREADS) as pool:
            while jobs := method.next_jobs(self._results):
                # The whole stage ends before any of it is stored, so no job sees a sibling's work.
                stage = list(pool.map(perform, jobs))
                for claimed, artifact in stage:
                    self._store(verify(method, claimed, artifact, self._results), artifact)
        return self._results

    def _store(self, receipt: Receipt, artifact: bytes) -> None:
        self._artifacts[receipt.job.key], self._receipts[receipt.job.key] = artifact, receipt
        if self._on_receipt:
            self._on_receipt(receipt)


def run_to_end(
    method: Method, tools: Tools, on_receipt: Callable[[Receipt], None] | None = None
) -> Results:
    return LocalRun(tools, on_receipt).drive(method)
