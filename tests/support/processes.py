"""Finding, starting and waiting for real programs on loopback."""

import shutil
import socket
import time

import pytest

PATIENCE_SECONDS = 180


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, what, *, interval=0.05):
    """The first true value of `condition()`. The limit is there to end a hang, not to time it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}.")
        time.sleep(interval)
    return value


def program(title, *names):
    """The path of the first of these that is installed. Skips the test where none is."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{title} is not installed.")
