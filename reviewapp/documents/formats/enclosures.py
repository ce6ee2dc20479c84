"""Files inside a file: an e-mail's attachments, an archive's members."""

from collections.abc import Iterable
from typing import NamedTuple

from reviewapp.documents import limits
from reviewapp.documents.builder import Builder
from reviewapp.documents.characters import one_line
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Document, Role
from reviewapp.documents.parsing import parse
from reviewapp.documents.upload import Upload


class Enclosure(NamedTuple):
    name: str
    data: bytes


def write_enclosures(
    builder: Builder, upload: Upload, enclosures: Iterable[Enclosure], label: str
) -> None:
    """Read each one into the text. One that cannot be read is reported, and spoils no other."""
    for enclosure in enclosures:
        name = one_line(enclosure.name)
        builder.paragraph(f"{label}: {name}", Role.HEADING)
        try:
            builder.attach(_read(upload.inner(enclosure.data, name)))
        except UnreadableDocument as refusal:
            builder.unread.append(str(refusal))


def _read(inner: Upload) -> Document:
    if inner.depth > limits.MAX_NESTING:
        raise inner.refusal(
            f"It lies more than {limits.MAX_NESTING} levels deep in attachments or archives.",
            "Add it as a file of its own.",
        )
    inner.allowance.files -= 1
    if inner.allowance.files < 0:
        raise inner.refusal(
            f"It is past the limit of {limits.MAX_FILES} files.", "Add only those that matter."
        )
    return parse(inner)
