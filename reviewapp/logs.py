"""Log lines say which run they are about, and never hold a document's text."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import OperationalError

# Their messages are about a disk or a connection. Any other error may quote a document.
QUOTABLE_ERRORS = (OSError, OperationalError, ImportError)

_run: ContextVar[UUID | None] = ContextVar("run", default=None)


@contextmanager
def about_run(run_id: UUID) -> Iterator[None]:
    token = _run.set(run_id)
    try:
        yield
    finally:
        _run.reset(token)


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name} {run}{message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        record.run = f"run={run_id} " if (run_id := _run.get()) else ""
        record.exc_text = None  # Another handler may have left the full text here.
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, error, trace = ei
        if settings.DEBUG or error is None:
            return super().formatException(ei)
        message = f": {error}" if isinstance(error, QUOTABLE_ERRORS) else ""
        return f"{''.join(traceback.format_tb(trace))}{kind.__qualname__}{message}"
