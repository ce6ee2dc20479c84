"""The kinds of run. They are named by path, so a process loads only those that it uses."""

from importlib import import_module
from typing import NamedTuple, cast

import msgspec
from django.utils.module_loading import import_string

from reviewapp.jobs.model import Method
from reviewapp.llm.config import model_configured
from reviewapp.runs.models import Run


class MethodPaths(NamedTuple):
    request: str
    method: str


METHODS = {
    "batch": MethodPaths(
        "reviewapp.batch.model.BatchRequest", "reviewapp.batch.method.ReminderBatch"
    ),
    "ledger": MethodPaths(
        "reviewapp.ledger.model.LedgerRequest", "reviewapp.ledger.method.StatementsToLedger"
    ),
    "review": MethodPaths(
        "reviewapp.review.request.ReviewRequest", "reviewapp.review.method.LetterReview"
    ),
}


def load_all() -> None:
    """Before a worker's threads start: the first run waits for no import, and none collide."""
    for paths in METHODS.values():
        import_string(paths.method)
    if model_configured():
        import_module("reviewapp.review.claude.dispatch")
        import_string("reviewapp.llm.wire.warm_up")()


def method_of(run: Run) -> Method:
    paths = METHODS[run.method]
    request = msgspec.json.decode(run.request_json, type=import_string(paths.request))
    return cast(Method, import_string(paths.method)(request))
