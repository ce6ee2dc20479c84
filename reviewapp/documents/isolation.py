"""Runs parsers in child processes, so that no file can hang or crash its caller.

Children are started when first needed and then reused. OCR has a child of its own, so a long scan
never holds up a short file.
"""

import atexit
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty, LifoQueue

import msgspec

from reviewapp.documents import limits, messages
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.messages import Advanced, Finished, ReadTask, Refused, Reply, Task
from reviewapp.documents.upload import Progress

_IMPORT_ROOT = Path(__file__).parents[2]
_PATIENCE = 1.5  # Seconds. A second child takes a while to start, and slows the first meanwhile.
_REPLY = msgspec.msgpack.Decoder(Reply)


class Parser:
    """One child process. It ends itself when a task overruns or when its input closes."""

    def __init__(self, seconds: float, preloaded: Iterable[str]) -> None:
        self._seconds = seconds
        self._process = subprocess.Popen(
            [sys.executable, "-m", "reviewapp.documents.worker", str(seconds), *preloaded],
            cwd=_IMPORT_ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def perform(self, task: Task, progress: Progress | None) -> Finished | Refused:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        last_heard = time.monotonic()
        try:
            messages.send(self._process.stdin, task)
            while isinstance(
                reply := _REPLY.decode(messages.receive(self._process.stdout)), Advanced
            ):
                last_heard = time.monotonic()
                if progress:
                    progress(reply.done, reply.total)
        except (EOFError, BrokenPipeError):
            self.stop()
            overran = time.monotonic() - last_heard >= self._seconds
            return Refused(
                "It took too long to read."
                if overran
                else "It is damaged, or too complex to read.",
                "Save a new copy, or split it into smaller files.",
            )
        return reply

    def stop(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass  # Leaving the block closes the pipes and reaps the child.


class Pool:
    def __init__(self, size: int, seconds: float = limits.MAX_SECONDS) -> None:
        self._size, self._seconds = size, seconds
        self._forget()
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)

    def perform(self, task: Task, progress: Progress | None = None) -> bytes:
        with self._places:
            parser = self._take()
            try:
                reply = parser.perform(task, progress)
            except BaseException:
                parser.stop()  # It may be half-way through a reply.
                raise
            finally:
                self._idle.put(parser)
        if isinstance(reply, Refused):
            raise UnreadableDocument(task.name, reply.cause, reply.cure)
        return reply.result

    def prepare(self, *modules: str) -> None:
        if not self._parsers:
            self._idle.put(self._start(*modules))

    def close(self) -> None:
        with suppress(Empty):
            while True:
                parser = self._idle.get_nowait()
                parser.stop()
                self._parsers.remove(parser)

    def _take(self) -> Parser:
        """An idle child, or a new one if none comes free soon."""
        try:
            parser = self._idle.get(block=bool(self._parsers), timeout=_PATIENCE)
        except Empty:
            return self._start()
        if parser.alive:
            return parser
        parser.stop()
        self._parsers.remove(parser)
        return self._start()

    def _start(self, *preloaded: str) -> Parser:
        self._parsers.append(parser := Parser(self._seconds, preloaded))
        return parser

    def _forget(self) -> None:
        """Start with no children: a forked copy must not share its parent's."""
        self._parsers: list[Parser] = []
        self._idle: LifoQueue[Parser] = LifoQueue()
        self._places = threading.BoundedSemaphore(self._size)


_QUICK = Pool(size=max(2, min(os.cpu_count() or 1, 4)))
_OCR = Pool(size=1)  # One engine uses every core it is given, and about 1 GB.


def start_early(*, word: bool = False) -> None:
    """Have a child load the PDF reader, and Word's if asked, while this process is starting."""
    readers = ("pdf", "word") if word else ("pdf",)
    _QUICK.prepare(*(f"{__package__}.{kind}.reader" for kind in readers))


def perform(task: Task, progress: Progress | None = None) -> bytes:
    """The task's result. Raises UnreadableDocument where the file defeats the parser."""
    pool = _OCR if isinstance(task, ReadTask) and task.ocr else _QUICK
    return pool.perform(task, progress)
