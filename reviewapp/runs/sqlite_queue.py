"""Kombu's SQL transport, made to notice at once a message that its own process has sent.

The worker that ends one stage sends the jobs of the next, so no stage has to wait for a poll.
"""

from threading import Event
from typing import Any

from kombu import Connection
from kombu.transport import sqlalchemy

_sent = Event()


class Channel(sqlalchemy.Channel):
    def _put(self, queue: str, payload: Any, **options: Any) -> None:  # type: ignore[override]
        super()._put(queue, payload, **options)
        _sent.set()


class Transport(sqlalchemy.Transport):
    Channel = Channel

    def drain_events(
        self, connection: Connection, timeout: float | None = None, **options: Any
    ) -> None:
        """Looks once. The worker takes a timeout, however early, as its cue to look again."""
        _sent.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            _sent.wait(self.polling_interval)
            raise
