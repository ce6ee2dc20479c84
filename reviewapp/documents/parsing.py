"""Hands a file to the reader for its type. Call it only inside a parsing process."""

from importlib import import_module
from types import ModuleType

from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Document
from reviewapp.documents.sniffing import FileType, file_type
from reviewapp.documents.upload import Upload

# Named, not imported, so that a process loads only the libraries that its files need.
_READERS = {
    FileType.PDF: "pdf.reader",
    FileType.DOCX: "word.reader",
    FileType.DOC: "formats.converted",
    FileType.RTF: "formats.converted",
    FileType.ODT: "formats.converted",
    FileType.XLSX: "sheets.xlsx",
    FileType.XLS: "sheets.xls",
    FileType.XLSB: "sheets.bare",
    FileType.ODS: "sheets.ods",
    FileType.CSV: "formats.delimited",
    FileType.EML: "formats.eml",
    FileType.MSG: "formats.outlook",
    FileType.HTML: "formats.html",
    FileType.MARKDOWN: "formats.markdown",
    FileType.TEXT: "formats.text",
    FileType.IMAGE: "scans.reader",
    FileType.ZIP: "formats.archive",
}


def reader_of(upload: Upload) -> ModuleType:
    """The module with `read` for this file and, if it can hold other files, `enclosures`."""
    return import_module(f"{__package__}.{_READERS[file_type(upload)]}")


def parse(upload: Upload) -> Document:
    upload.check_size()
    try:
        document: Document = reader_of(upload).read(upload)
    except UnreadableDocument:
        raise
    except ImportError as error:
        raise upload.refusal(
            f"A library that reads it could not be loaded ({error}).", "Install Coldread again."
        ) from error
    except MemoryError as error:
        raise upload.refusal(
            "It needs too much memory to read.", "Split it into smaller files."
        ) from error
    except Exception as error:  # A library may raise anything at all on a broken file.
        raise upload.damaged() from error
    if not (document.text.strip() or document.unread or document.hidden or upload.depth):
        raise upload.refusal("It holds no text.", "Check that it is the file you meant.")
    return document
