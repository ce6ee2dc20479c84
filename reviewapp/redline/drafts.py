"""A Word file held open for marking up, with the way from the letter's text to its XML."""

from contextlib import suppress
from dataclasses import dataclass

from reviewapp.documents.builder import Builder
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.formats.converted import as_docx
from reviewapp.documents.model import Document, Format
from reviewapp.documents.sniffing import FileType, file_type
from reviewapp.documents.upload import Upload
from reviewapp.documents.word.package import Package
from reviewapp.documents.word.reader import write_package
from reviewapp.documents.word.stories import Anchor


@dataclass(frozen=True, slots=True)
class Draft:
    package: Package
    anchors: list[Anchor]


def own_draft(data: bytes, document: Document) -> Draft | None:
    """The author's own file, if it is a Word file that still reads as `document` does."""
    if document.format is not Format.DOCX:
        return None
    upload = Upload(data, document.name)
    with suppress(UnreadableDocument):
        package = Package(data if file_type(upload) is FileType.DOCX else as_docx(upload).data)
        builder = Builder()
        anchors = write_package(builder, package)
        text = builder.finish(upload, Format.DOCX).text
        if document.text == text or (document.attachments and document.text.startswith(text)):
            return Draft(package, anchors)
    return None
