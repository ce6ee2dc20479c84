"""The job that reads a file, for any method."""

from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.reading import read
from reviewapp.documents.upload import Preparation
from reviewapp.jobs.model import Delivery, FileRef, JobFailed, Tools

SENT_TO_OCR = "Its scanned pages go to OCR."


def read_file(
    file: FileRef, tools: Tools, *, ocr: bool, preparation: Preparation = Preparation.FIRST
) -> Delivery:
    try:
        document = read(
            tools.open_file(file.sha256),
            file.name,
            ocr=ocr,
            preparation=preparation,
            cache=tools.readings,
            progress=tools.progress,
        )
    except UnreadableDocument as error:
        raise JobFailed(str(error)) from error
    if document.awaits_ocr and not ocr:
        return Delivery(document, notes=(SENT_TO_OCR,))
    return Delivery(document, shortfall=" ".join(document.unread) or None)
