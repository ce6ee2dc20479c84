"""The way in: any file's bytes to a Document."""

import hashlib
from dataclasses import replace

import msgspec

from reviewapp.documents import isolation
from reviewapp.documents.builder import Builder, Row, cell_spans
from reviewapp.documents.cache import NO_CACHE, ReadingCache
from reviewapp.documents.messages import ReadTask
from reviewapp.documents.model import Block, Document, Format, Role, Span
from reviewapp.documents.upload import Preparation, Progress, Upload

# Raise this when a reader's output changes, so that older cached readings are passed over.
READER_VERSION = 4

# Content decides the format, but among plain texts the name settles a close call.
_HINTS = {".csv", ".tsv", ".md", ".markdown", ".htm", ".html", ".eml"}


def read(
    data: bytes,
    name: str,
    *,
    ocr: bool = True,
    preparation: Preparation = Preparation.FIRST,
    cache: ReadingCache = NO_CACHE,
    progress: Progress | None = None,
) -> Document:
    """Read a file in a separate process, or raise UnreadableDocument. Safe in any thread.

    With `ocr` off, scanned pages are listed in `unread` and `awaits_ocr` is set, unless the cache
    already holds their reading. `progress` hears of each scanned page: how many are done, of how
    many.
    """
    name = name.encode(errors="replace").decode()  # Not every file name is valid Unicode.
    Upload(data, name).check_size()
    typed, scanned = ReadTask(data, name), ReadTask(data, name, preparation)
    document = _cached(typed, cache) or _performed(typed, cache, progress)
    if not document.awaits_ocr:
        return document
    return _cached(scanned, cache) or (_performed(scanned, cache, progress) if ocr else document)


def plain_document(text: str, name: str) -> Document:
    """A Document of exactly this text, in which each run of tabbed lines is a table."""
    builder, start = Builder(), 0
    rows: list[Row] = []
    for line in text.split("\n"):
        role = Role.ROW if "\t" in line.strip() or (rows and "\t" in line) else Role.PARAGRAPH
        if role is Role.ROW:
            rows.append(cell_spans(line.split("\t"), start))
        else:
            builder.mark_table(rows)
            rows = []
        if line.strip():
            place = f"paragraph {len(builder.blocks) + 1}"
            builder.blocks.append(Block(Span(start, start + len(line)), role, place))
        start += len(line) + 1
    builder.mark_table(rows)
    upload = Upload(text.encode(errors="replace"), name)
    return replace(builder.finish(upload, Format.TEXT), text=text)


def _cached(task: ReadTask, cache: ReadingCache) -> Document | None:
    try:
        document = msgspec.msgpack.decode(cache.get(*_key(task)) or b"", type=Document)
    except msgspec.DecodeError:
        return None  # A spoilt entry is only a miss.
    return replace(document, name=task.name)


def _performed(task: ReadTask, cache: ReadingCache, progress: Progress | None) -> Document:
    reading = isolation.perform(task, progress)
    cache.put(*_key(task), reading)
    return msgspec.msgpack.decode(reading, type=Document)


def _key(task: ReadTask) -> tuple[str, str]:
    suffix = Upload(task.data, task.name).suffix
    hint = suffix[1:] if suffix in _HINTS else "any"
    return hashlib.sha256(task.data).hexdigest(), f"v{READER_VERSION}-{hint}-{task.ocr or 'text'}"
