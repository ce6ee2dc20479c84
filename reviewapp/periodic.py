"""Work that every worker repeats at an interval, so that no separate scheduler has to run.

An app registers it in its `tasks.py`. With several workers it may run twice at once.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from threading import Thread

from django.db import close_old_connections

logger = logging.getLogger(__name__)

Work = Callable[[], object]


@dataclass(frozen=True, slots=True)
class Chore:
    work: Work
    interval: timedelta

    def start(self) -> None:
        """On a thread of its own, so that a slow mail server cannot hold up the sweeper."""
        Thread(target=self._repeat, daemon=True).start()

    def _repeat(self) -> None:
        while True:
            try:
                close_old_connections()
                self.work()
            except Exception:
                logger.exception("Periodic work failed, and will be tried again")
            time.sleep(self.interval.total_seconds())


CHORES: list[Chore] = []


def every(interval: timedelta) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        CHORES.append(Chore(work, interval))
        return work

    return register
