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
READER_VERSION = 3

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
    upload = Upload(data, name)
    upload.check_size()
    sha256 = hashlib.sha256(data).hexdigest()
    hint = upload.suffix[1:] if upload.suffix in _HINTS else "any"

    def cached(task: ReadTask, *, or_read: bool = True) -> Document | None:
        variant = f"v{READER_VERSION}-{hint}-{task.ocr or 'text'}"
        if document := _decoded(cache.get(sha256, variant)):
            return replace(document, name=name)
        if not or_read:
            return None
        reading = isolation.perform(task, progress)
        cache.put(sha256, variant, reading)
        return msgspec.msgpack.decode(reading, type=Document)

    document = cached(ReadTask(data, name))
    assert document is not None
    if document.awaits_ocr:
        return cached(ReadTask(data, name, preparation), or_read=ocr) or document
    return document


def plain_document(text: str, name: str) -> Document:
    """A Document of exactly this text: a block for each line, a table for each run of tabbed ones."""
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


def _decoded(reading: bytes | None) -> Document | None:
    try:
        return msgspec.msgpack.decode(reading, type=Document) if reading else None
    except msgspec.DecodeError:
        return None  # A spoilt cache entry is only a miss.
