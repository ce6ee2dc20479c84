"""Lets a job outlast a restart of the database, so that a reply being paid for is not lost."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

DATABASE_AWAY = (OperationalError, InterfaceError)
PATIENCE_SECONDS = 120
PAUSE_SECONDS = 0.5

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


@contextmanager
def unless_database_away() -> Iterator[None]:
    """For a query that can be left out. The next one gets a new connection."""
    try:
        yield
    except DATABASE_AWAY:
        if connection.in_atomic_block:
            raise
        connection.close()


def waits_for_database(work: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """For work that is safe to repeat, since a commit may succeed and its answer be lost."""

    @wraps(work)
    def patient(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with unless_database_away():
                return work(*args, **kwargs)
            time.sleep(PAUSE_SECONDS)
        return work(*args, **kwargs)

    return patient
