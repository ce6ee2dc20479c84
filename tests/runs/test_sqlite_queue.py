from contextlib import suppress
from threading import Thread

import pytest
from kombu import Connection

from reviewapp.runs import sqlite_queue
from tests.support.processes import PATIENCE_SECONDS


@pytest.fixture
def connect(tmp_path):
    return lambda: Connection(f"sqla+sqlite:///{tmp_path / 'queue.sqlite3'}")


@pytest.mark.filterwarnings("ignore:The ``noload`` loader")  # Kombu's own use of SQLAlchemy.
def test_a_message_from_this_process_waits_for_no_poll(connect, monkeypatch):
    monkeypatch.setattr(sqlite_queue.Transport, "polling_interval", 10 * PATIENCE_SECONDS)
    received = []
    with connect() as reading, connect() as writing:
        inbox, outbox = reading.SimpleQueue("jobs"), writing.SimpleQueue("jobs")
        inbox.consumer.register_callback(lambda body, message: received.append(body))
        inbox.consumer.consume()

        def listen():
            while not received:
                with suppress(TimeoutError):
                    reading.drain_events(timeout=2)

        listener = Thread(target=listen, daemon=True)
        listener.start()
        listener.join(0.2)  # Lets it find the queue empty first.
        outbox.put(7)
        listener.join(PATIENCE_SECONDS)
    assert received == [7]
