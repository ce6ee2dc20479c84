"""Outlook's own message files, with any messages attached to them."""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime

import olefile

from reviewapp.documents import limits
from reviewapp.documents.formats.decoding import decode
from reviewapp.documents.formats.enclosures import Enclosure
from reviewapp.documents.formats.mail import Body, Mail, document_of, is_decoration
from reviewapp.documents.model import Document
from reviewapp.documents.upload import Upload

# Property ids, from [MS-OXPROPS].
_SUBJECT, _SENT, _DELIVERED, _CODE_PAGE = 0x0037, 0x0039, 0x0E06, 0x3FDE
_SENDER_NAME, _SENDER_ADDRESSES = 0x0C1A, (0x5D01, 0x0C1F)
_RECIPIENT_KIND, _NAME, _ADDRESSES = 0x0C15, 0x3001, (0x39FE, 0x3003)
_PLAIN_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_CONTENT, _FILE_NAMES, _MIME_TYPE, _CONTENT_ID = 0x3701, (0x3707, 0x3704, _NAME), 0x370E, 0x3712
_RECIPIENT_KINDS = {"To": 1, "Cc": 2}
_WINDOWS_EPOCH = datetime(1601, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class _Item:
    """A message, recipient or attachment: a folder of properties within the file."""

    file: olefile.OleFileIO
    path: str
    header_size: int

    def stream(self, name: str) -> bytes:
        found = self.file.get_type(self.path + name) == olefile.STGTY_STREAM
        return bytes(self.file.openstream(self.path + name).read()) if found else b""

    def binary(self, key: int) -> bytes:
        return self.stream(f"__substg1.0_{key:04X}0102")

    def text(self, *keys: int) -> str:
        """The first of these properties that holds any text."""
        for key in keys:
            wide = self.stream(f"__substg1.0_{key:04X}001F").decode("utf-16-le", errors="replace")
            if text := (wide or decode(self.stream(f"__substg1.0_{key:04X}001E"))).strip("\0"):
                return text.replace("\r\n", "\n")
        return ""

    def number(self, key: int) -> int:
        table = self.stream("__properties_version1.0")[self.header_size :]
        entries = struct.iter_unpack("<2xH4xQ", table[: len(table) // 16 * 16])
        return next((int(value) for found, value in entries if found == key), 0)

    def children(self, kind: str) -> list["_Item"]:
        prefix = f"{self.path}__{kind}_version1.0_#"
        paths = ("/".join(parts) for parts in self.file.listdir(streams=False, storages=True))
        own = sorted(
            path for path in paths if path.startswith(prefix) and "/" not in path[len(prefix) :]
        )
        return [_Item(self.file, f"{path}/", header_size=8) for path in own]


def read(upload: Upload) -> Document:
    return document_of(_open(upload), upload)


def enclosures(upload: Upload) -> list[Enclosure]:
    return _open(upload).attachments


def _open(upload: Upload) -> Mail:
    with olefile.OleFileIO(io.BytesIO(upload.data)) as file:
        return _mail(_Item(file, "", header_size=32), upload)


def _mail(message: _Item, upload: Upload) -> Mail:
    headers = {
        "From": _person(message, _SENDER_NAME, _SENDER_ADDRESSES),
        "Subject": message.text(_SUBJECT),
    }
    for header, kind in _RECIPIENT_KINDS.items():
        people = (
            each for each in message.children("recip") if each.number(_RECIPIENT_KIND) & 0xF == kind
        )
        headers[header] = ", ".join(_person(each, _NAME, _ADDRESSES) for each in people)
    if ticks := message.number(_SENT) or message.number(_DELIVERED):
        headers["Date"] = format_datetime(_WINDOWS_EPOCH + timedelta(microseconds=ticks // 10))
    return Mail(headers, [_body(message, upload)], list(_attachments(message, upload)))


def _person(item: _Item, name_key: int, address_keys: tuple[int, ...]) -> str:
    name = item.text(name_key)
    address = next((each for each in map(item.text, address_keys) if "@" in each), name)
    return address if name in {"", address} else f"{name} <{address}>"


def _body(message: _Item, upload: Upload) -> Body:
    code_page = f"cp{message.number(_CODE_PAGE) & 0xFFFF}"
    if html := decode(message.binary(_HTML_BODY), code_page) or message.text(_HTML_BODY):
        return Body(html, is_html=True)
    if not message.text(_PLAIN_BODY) and message.binary(_RTF_BODY):
        raise upload.refusal(
            "Its text is stored only in Outlook's rich-text form.",
            "Open it in Outlook and print it to PDF.",
        )
    return Body(message.text(_PLAIN_BODY))


def _attachments(message: _Item, upload: Upload) -> Iterator[Enclosure]:
    for item in message.children("attach"):
        name, data = item.text(*_FILE_NAMES) or "attachment", item.binary(_CONTENT)
        inner = _Item(item.file, f"{item.path}__substg1.0_{_CONTENT:04X}000D/", header_size=24)
        if inner.stream("__properties_version1.0") and upload.depth <= limits.MAX_NESTING:
            yield Enclosure(f"{name}.eml", _as_eml(_mail(inner, upload.inner(b"", name))))
        elif not is_decoration(
            item.text(_MIME_TYPE), len(data), embedded=bool(item.text(_CONTENT_ID))
        ):
            yield Enclosure(name, data)


def _as_eml(mail: Mail) -> bytes:
    """An attached message is no file of its own, so it is made into one: the same one each time."""
    message = EmailMessage()
    for name, value in mail.headers.items():
        if value:
            message[name] = " ".join(value.split())
    (body,) = mail.bodies
    message.set_content(body.text, subtype="html" if body.is_html else "plain", cte="base64")
    for name, data in mail.attachments:
        message.add_attachment(data, "application", "octet-stream", filename=" ".join(name.split()))
    if mail.attachments:
        message.set_boundary("=_part_")
    return message.as_bytes()
