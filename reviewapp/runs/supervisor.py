"""Keeps one worker process running for each queue."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from django.conf import settings

from reviewapp import paths
from reviewapp.runs.broker import Queue

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1


@contextmanager
def workers(*, grace_seconds: float) -> Iterator[None]:
    """On leaving, jobs get that long to end. Any that do not are taken up by the next worker."""
    processes = {queue: _start(queue) for queue in Queue}
    stopping = Event()
    watcher = Thread(target=_restart_the_dead, args=(processes, stopping), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        _stop(list(processes.values()), grace_seconds)


def _start(queue: Queue) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "reviewapp", "worker", "--queue", queue, "--supervised"],
        cwd=paths.PACKAGE.parent,
        env=os.environ | {"COLDREAD_DATA": str(settings.DATA_FOLDER)},
        stdin=subprocess.PIPE,
        # Ctrl-C goes to the supervisor alone: Celery takes a second signal as an order to abort.
        start_new_session=True,
    )


def _restart_the_dead(processes: dict[Queue, subprocess.Popen[bytes]], stopping: Event) -> None:
    while not stopping.wait(CHECK_SECONDS):
        for queue, process in processes.items():
            if (status := process.poll()) is not None:
                logger.error("The %s worker ended with status %s; starting another", queue, status)
                processes[queue] = _start(queue)


def _stop(processes: list[subprocess.Popen[bytes]], grace_seconds: float) -> None:
    deadline = time.monotonic() + grace_seconds
    for process in processes:
        process.terminate()
    with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
        for process in processes:
            process.wait(deadline - time.monotonic())
    for process in processes:
        process.kill()
        process.communicate()


def interrupt_on_termination() -> None:
    """So that a service manager or a closed terminal stops things as Ctrl-C does."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, signal.default_int_handler)


def stop_with_supervisor() -> None:
    """In a worker: its standard input closes if the supervisor is killed outright."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    Thread(target=wait, daemon=True).start()
