"""Tells what a file is from its content."""

import io
import re
import zipfile
from enum import StrEnum

from reviewapp.documents.formats.decoding import decode, is_text
from reviewapp.documents.formats.delimited import separator_of
from reviewapp.documents.upload import Upload


class FileType(StrEnum):
    PDF = "pdf"
    DOCX = "docx"
    DOC = "doc"
    RTF = "rtf"
    ODT = "odt"
    XLSX = "xlsx"
    XLS = "xls"
    XLSB = "xlsb"
    ODS = "ods"
    CSV = "csv"
    EML = "eml"
    MSG = "msg"
    HTML = "html"
    MARKDOWN = "md"
    TEXT = "txt"
    IMAGE = "image"
    ZIP = "zip"


_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|II[*+]\x00|MM\x00[*+]|GIF8[79]a|RIFF....WEBP|BM....\x00{4}"
    rb"|....ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avif)",
    re.DOTALL,
)
_PDF = re.compile(rb"(?:^|[\r\n\x00\xbf])\s*%PDF-\d")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_COMPOUND_STREAMS = {
    "__properties_version1.0": FileType.MSG,
    "WordDocument": FileType.DOC,
    "Workbook": FileType.XLS,
    "Book": FileType.XLS,
}
_OPEN_DOCUMENT = {
    b"application/vnd.oasis.opendocument.text": FileType.ODT,
    b"application/vnd.oasis.opendocument.spreadsheet": FileType.ODS,
}
_MANIFEST = "META-INF/manifest.xml"
_MAIL_HEADER = re.compile(r"^([A-Za-z][\w-]*):", re.MULTILINE)
_TRANSPORT_HEADERS = {"mime-version", "message-id", "received", "content-type", "return-path"}
_HTML = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?"
    r"<(?:!doctype html|html|head|body|meta|table|div|p|h[1-6]|style|span)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_MARKDOWN = re.compile(r"^#{1,6} \w|^\|? *:?-{3,}:? *\||\*\*\w[^*\n]*\*\*|\]\(http", re.MULTILINE)
_SAMPLE = 64 * 1024


def file_type(upload: Upload) -> FileType:
    data = upload.data
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zipped_type(upload)
    if data.startswith(_COMPOUND_FILE):
        return _compound_type(upload)
    if _IMAGE.match(data):
        return FileType.IMAGE
    if _PDF.search(data[:1024]):
        return FileType.PDF
    if data.startswith(b"{\\rtf"):
        return FileType.RTF
    if is_text(data):
        return _text_type(decode(data)[:_SAMPLE], upload.suffix)
    raise _unknown(upload)


def _zipped_type(upload: Upload) -> FileType:
    with zipfile.ZipFile(io.BytesIO(upload.data)) as archive:
        names = archive.namelist()
        if "mimetype" in names:
            with archive.open("mimetype") as file:
                found = _OPEN_DOCUMENT.get(file.read(100).strip().removesuffix(b"-template"))
        elif "[Content_Types].xml" not in names:
            return FileType.ZIP
        elif any(name.startswith("word/") for name in names):
            found = FileType.DOCX
        elif "xl/workbook.bin" in names:
            found = FileType.XLSB
        else:
            found = FileType.XLSX if any(name.startswith("xl/") for name in names) else None
        if found is None:
            raise _unknown(upload)
        upload.unpack(sum(member.file_size for member in archive.infolist()))
        if _MANIFEST in names and b"encryption-data" in archive.read(_MANIFEST):
            raise upload.locked()
        return found


def _compound_type(upload: Upload) -> FileType:
    import olefile

    with olefile.OleFileIO(io.BytesIO(upload.data)) as file:
        if file.exists("EncryptedPackage"):
            raise upload.locked()
        for stream, found in _COMPOUND_STREAMS.items():
            if file.exists(stream):
                return found
    raise _unknown(upload)


def _text_type(text: str, suffix: str) -> FileType:
    if _is_mail(text, suffix):
        return FileType.EML
    if suffix in {".md", ".markdown"}:
        return FileType.MARKDOWN
    if _HTML.match(text) or (suffix in {".htm", ".html"} and "</" in text):
        return FileType.HTML
    if text.lstrip().startswith(
        ("<?xml", ":20:", "{1:")
    ):  # XML and SWIFT, whose commas part nothing.
        return FileType.TEXT
    expected = suffix in {".csv", ".tsv"}
    if _MARKDOWN.search(text) and not expected:
        return FileType.MARKDOWN
    return FileType.CSV if separator_of(text, expected=expected) else FileType.TEXT


def _is_mail(text: str, suffix: str) -> bool:
    head = text.lstrip().partition("\n\n")[0]
    if not (_MAIL_HEADER.match(head) or head.startswith("From ")):
        return False
    headers = {name.lower() for name in _MAIL_HEADER.findall(head)}
    # A memo also opens with From and To, but no mail server has touched it.
    return bool(headers & _TRANSPORT_HEADERS) or ("from" in headers and suffix == ".eml")


def _unknown(upload: Upload) -> Exception:
    return upload.refusal(
        "It is not a kind of file that Coldread reads.",
        "Save it as a PDF, a Word or Excel file, an e-mail, a picture or text.",
    )
