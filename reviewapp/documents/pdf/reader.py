"""A PDF, from its text layer where that can be trusted and from its picture where not."""

from collections.abc import Iterator

import pymupdf

from reviewapp.documents.builder import Builder
from reviewapp.documents.formats.enclosures import Enclosure, write_enclosures
from reviewapp.documents.layout.writing import write_sheets
from reviewapp.documents.model import Document, Format
from reviewapp.documents.pdf.appearance import photograph
from reviewapp.documents.pdf.merging import merged
from reviewapp.documents.pdf.pages import Survey, survey
from reviewapp.documents.scans.pages import scanned_sheets
from reviewapp.documents.upload import Upload

_MOST_PAGES_READ_AGAIN = 20
_NOT_COMMENTS = {"FreeText", "Link", "Popup", "Stamp", "Widget", "FileAttachment"}


def read(upload: Upload) -> Document:
    builder = Builder()
    with open_pdf(upload) as pdf:
        surveys = [survey(builder, page) for page in pdf.pages()]
        sheets = [each.sheet for each in surveys]
        scans = _to_scan(builder, surveys)
        for scanned in scanned_sheets(
            builder, upload, scans, lambda n, dpi: photograph(pdf[n - 1], dpi)
        ):
            sheets[scanned.number - 1] = merged(sheets[scanned.number - 1], scanned)
        write_sheets(builder, sheets)
        if comments := list(_comments(pdf)):
            builder.warn_of_comments(comments)
        if pdf.xref_get_key(pdf.pdf_catalog(), "NeedsRendering")[1] == "true":
            builder.unread.append(
                "It is a form that only Adobe Reader shows. Print it to PDF there."
            )
        write_enclosures(builder, upload, _embedded(pdf, upload), "Attachment")
    return builder.finish(upload, Format.PDF)


def open_pdf(upload: Upload) -> pymupdf.Document:
    pdf = pymupdf.open(stream=upload.data, filetype="pdf")
    if pdf.needs_pass:
        raise upload.locked()
    # MuPDF mends what it can, and would show half a file as if it were whole.
    if not pdf.page_count or (
        pdf.is_repaired and b"%%EOF" not in upload.data.rstrip(b"\0")[-2048:]
    ):
        raise upload.damaged()
    upload.check_pages(pdf.page_count)
    return pdf


def enclosures(upload: Upload) -> Iterator[Enclosure]:
    with open_pdf(upload) as pdf:
        yield from _embedded(pdf, upload)


def _embedded(pdf: pymupdf.Document, upload: Upload) -> Iterator[Enclosure]:
    """A portfolio's documents. An e-invoice's XML is left out: the page is what was agreed."""
    for index in range(pdf.embfile_count()):
        name = pdf.embfile_info(index)["filename"]
        if not name.lower().endswith((".xml", ".joboptions")):
            data = pdf.embfile_get(index)
            upload.unpack(len(data))
            yield Enclosure(name, data)


def _to_scan(builder: Builder, surveys: list[Survey]) -> list[int]:
    """The pages for OCR. A scanner's own text is unchecked, and serves only in long files."""
    layered = [each.sheet.number for each in surveys if each.sheet.ocr and not each.needs_ocr]
    if len(layered) > _MOST_PAGES_READ_AGAIN:
        builder.warnings.append("Its scanned pages were read from the text that came with them.")
        layered = []
    return sorted(layered + [each.sheet.number for each in surveys if each.needs_ocr])


def _comments(pdf: pymupdf.Document) -> Iterator[str]:
    for page in pdf.pages():
        for note in page.annots():
            if note.type[1] not in _NOT_COMMENTS and (text := note.info["content"]):
                yield text
            elif note.type[1] == "StrikeOut":
                yield f"strike out: {page.get_textbox(note.rect)}"
