"""A ZIP archive: each file inside it, in turn."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath

from reviewapp.documents import limits
from reviewapp.documents.builder import Builder
from reviewapp.documents.formats.enclosures import Enclosure, write_enclosures
from reviewapp.documents.model import Document, Format
from reviewapp.documents.upload import Upload

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_ENCRYPTED = 0x1


def read(upload: Upload) -> Document:
    builder = Builder()
    write_enclosures(builder, upload, enclosures(upload), "File")
    return builder.finish(upload, Format.ARCHIVE)


def enclosures(upload: Upload) -> Iterator[Enclosure]:
    with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        members = [member for member in archive.infolist() if _is_document(member)]
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise upload.locked()
        if len(members) > limits.MAX_FILES:
            raise upload.refusal(
                f"It holds {len(members):,} files, and the limit is {limits.MAX_FILES}.",
                "Add only the documents that matter.",
            )
        upload.unpack(sum(member.file_size for member in members))
        for member in members:
            with archive.open(member) as file:
                # One byte past the limit is enough for the file to be refused.
                yield Enclosure(member.filename, file.read(limits.MAX_FILE_BYTES + 1))


def _is_document(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename.lower())
    is_clutter = path.name.startswith((".", "~$")) or not _CLUTTER.isdisjoint(path.parts)
    return bool(path.name) and not member.is_dir() and not is_clutter
