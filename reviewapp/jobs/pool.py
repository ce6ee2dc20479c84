"""Drives a method to its end in this process, each stage's jobs side by side."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from reviewapp.jobs.execution import execute, verify
from reviewapp.jobs.model import Method, Receipt, Results, Tools

THREADS = 8


def run_to_end(
    method: Method, tools: Tools, on_receipt: Callable[[Receipt], None] | None = None
) -> Results:
    receipts: dict[str, Receipt] = {}
    artifacts: dict[str, bytes] = {}
    results = Results(receipts, artifacts.__getitem__)
    with ThreadPoolExecutor(THREADS) as pool:
        while jobs := method.next_jobs(results):
            # The whole stage ends before any of it is stored, so no job sees a sibling's work.
            stage = list(pool.map(partial(execute, method, results=results, tools=tools), jobs))
            for claimed, artifact in stage:
                receipt = verify(method, claimed, artifact, results)
                artifacts[receipt.job.key], receipts[receipt.job.key] = artifact, receipt
                if on_receipt:
                    on_receipt(receipt)
    return results
