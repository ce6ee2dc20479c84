"""The jobs that read a review's files."""

from dataclasses import replace

from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.reading import read
from reviewapp.jobs.model import Delivery, FileRef, JobFailed, Tools

SENT_TO_OCR = "Its scanned pages go to OCR."


def read_file(file: FileRef, tools: Tools, *, ocr: bool) -> Delivery:
    try:
        document = read(
            tools.open_file(file.sha256),
            file.name,
            ocr=ocr,
            cache=tools.readings,
            progress=tools.progress,
        )
    except UnreadableDocument as error:
        raise JobFailed(str(error)) from error
    # Evidence is cited by name, and a cached reading may have been made under another.
    document = replace(document, name=file.name)
    if document.awaits_ocr and not ocr:
        return Delivery(document, notes=(SENT_TO_OCR,))
    return Delivery(document, shortfall=" ".join(document.unread) or None)
