"""The parsing process: takes tasks on standard input and answers on standard output."""

import faulthandler
import gc
import os
import sys
import threading
from contextlib import suppress
from importlib import import_module
from queue import SimpleQueue
from typing import IO

import msgspec

from reviewapp.documents import limits, messages, parsing
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.messages import Advanced, Finished, ReadTask, Refused, Task
from reviewapp.documents.upload import Progress, Upload


def serve(seconds: float) -> None:
    # Libraries print, and nothing that they print may land among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    tasks: SimpleQueue[Task] = SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, tasks), daemon=True).start()
    _cap_memory()

    def restart_clock() -> None:
        # This watchdog needs no interpreter lock, so it also ends a parser stuck in C.
        faulthandler.dump_traceback_later(seconds, exit=True)

    def report(done: int, total: int) -> None:
        restart_clock()
        messages.send(replies, Advanced(done, total))

    while True:
        task = tasks.get()
        restart_clock()
        reply = _answer(task, report)
        faulthandler.cancel_dump_traceback_later()
        messages.send(replies, reply)


def _answer(task: Task, progress: Progress) -> Finished | Refused:
    try:
        if isinstance(task, ReadTask):
            document = parsing.parse(Upload(task.data, task.name, task.ocr, progress))
            return Finished(msgspec.msgpack.encode(document))
        from reviewapp.documents.pictures import draw

        return Finished(draw(task))
    except UnreadableDocument as refusal:
        return Refused(refusal.cause, refusal.cure)


def _listen(pipe: IO[bytes], tasks: SimpleQueue[Task]) -> None:
    """Queue each task. The pipe closes when the parent ends, however it ends, and so do we."""
    decoder = msgspec.msgpack.Decoder(Task)
    try:
        while True:
            tasks.put(decoder.decode(messages.receive(pipe)))
    finally:
        os._exit(0)


def _cap_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower cap is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (limits.MAX_MEMORY_BYTES,) * 2)


if __name__ == "__main__":
    gc.set_threshold(200_000)  # Imports and parsers make many small objects and few cycles.
    for module in sys.argv[2:]:
        import_module(module)
    serve(float(sys.argv[1]))
