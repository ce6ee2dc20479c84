"""E-mail in the Internet's own format."""

import codecs
import email
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email.header import decode_header, make_header
from email.message import Message

from reviewapp.documents.formats.decoding import decode
from reviewapp.documents.formats.enclosures import Enclosure
from reviewapp.documents.formats.mail import HEADERS, Body, Mail, document_of, is_decoration
from reviewapp.documents.model import Document
from reviewapp.documents.upload import Upload

_BODY_TYPES = {"text/plain", "text/html"}


def read(upload: Upload) -> Document:
    return document_of(_open(upload), upload)


def enclosures(upload: Upload) -> list[Enclosure]:
    return _open(upload).attachments


def _open(upload: Upload) -> Mail:
    data = upload.data.removeprefix(codecs.BOM_UTF8).lstrip()
    if b"\x00" in data[:8]:
        data = decode(upload.data).encode()  # Saved again as UTF-16 by a text editor.
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    # Padding added in transit would hide the sign that a quoted-printable line runs on.
    data = re.sub(rb"=[ \t]+(?=\r?\n)", b"=", data)
    message = email.message_from_bytes(data, policy=email.policy.default)
    if message.get_content_type() in {"multipart/encrypted", "application/pkcs7-mime"}:
        raise upload.refusal(
            "It is encrypted or sealed.", "Open it in your mail program and print it to PDF."
        )
    mail = Mail(_headers(message), [], [])
    for part in _parts(message):
        _take(part, mail)
    return mail


def _headers(message: Message) -> dict[str, str]:
    # The raw values keep a date or an address that the strict parser would drop.
    raw = {name.title(): str(value) for name, value in message.raw_items()}
    return {name: _header_text(raw[name]) for name in HEADERS if name in raw}


def _header_text(value: str) -> str:
    text = re.sub(r"\s+", " ", decode(value.encode(errors="surrogateescape")))
    try:
        return str(make_header(decode_header(text))) if "=?" in text else text
    except (LookupError, ValueError, email.errors.HeaderParseError):
        return text


def _parts(part: Message) -> Iterator[Message]:
    """The parts that a mail program would show, with one of each set of alternatives."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    leaves = [list(_parts(child)) for child in part.get_payload() if isinstance(child, Message)]
    if part.get_content_subtype() != "alternative":
        yield from (leaf for child in leaves for leaf in child)
        return
    # The last alternative is the one that people see, and the plain one may be a stub.
    shown = next((child for child in reversed(leaves) if any(map(_is_body, child))), [])
    yield from shown
    yield from (leaf for c in leaves if c is not shown for leaf in c if leaf.get_filename())


def _is_body(part: Message) -> bool:
    attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in _BODY_TYPES and not attached and bool(_content(part).strip())


def _take(part: Message, mail: Mail) -> None:
    content_type, content = part.get_content_type(), _content(part)
    if _is_body(part):
        text = decode(content, part.get_content_charset())
        mail.bodies.append(Body(_unflowed(text, part), content_type == "text/html"))
    elif content.strip() or part.get_filename():
        embedded = part.get_content_disposition() != "attachment" and "Content-ID" in part
        if not is_decoration(content_type, len(content), embedded=embedded):
            suffix = mimetypes.guess_extension(content_type) or ""
            name = part.get_filename() or f"attachment-{len(mail.attachments) + 1}{suffix}"
            mail.attachments.append(Enclosure(name, content))


def _content(part: Message) -> bytes:
    if part.is_multipart():  # A forwarded message.
        policy = email.policy.default.clone(refold_source="none")
        return b"".join(
            m.as_bytes(policy=policy) for m in part.get_payload() if isinstance(m, Message)
        )
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _unflowed(text: str, part: Message) -> str:
    """In format=flowed text (RFC 3676), a line that ends in a space runs on."""
    if str(part.get_param("format")).lower() != "flowed":
        return text
    joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
    return re.sub(r"(?<!^--) \n(?:>+ ?)?(?!\n)", joint, text, flags=re.MULTILINE)
