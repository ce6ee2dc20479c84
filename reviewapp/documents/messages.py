"""What passes between a caller and its parsing process."""

from typing import IO

import msgspec

from reviewapp.documents.upload import Preparation


class ReadTask(msgspec.Struct, tag=True):
    data: bytes
    name: str
    ocr: Preparation | None = None


class RenderTask(msgspec.Struct, tag=True):
    data: bytes
    name: str
    within: tuple[str, ...]  # The SHA-256 of each attachment on the way down to the page.
    page: int
    angle: float
    dpi: int


class Advanced(msgspec.Struct, tag=True):
    done: int
    total: int


class Finished(msgspec.Struct, tag=True):
    result: bytes


class Refused(msgspec.Struct, tag=True):
    cause: str
    cure: str


Task = ReadTask | RenderTask
Reply = Advanced | Finished | Refused

_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: Task | Reply) -> None:
    body = msgspec.msgpack.encode(message)
    pipe.write(len(body).to_bytes(_LENGTH_BYTES))
    pipe.write(body)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """The next message, still encoded. Raises EOFError once the other side has gone."""
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    body = pipe.read(length)
    if not body or len(body) < length:
        raise EOFError
    return body
