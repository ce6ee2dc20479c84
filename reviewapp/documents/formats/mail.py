"""An e-mail, however it was saved, to its text: headers, body, then attachments."""

from dataclasses import dataclass

from reviewapp.documents.builder import Builder
from reviewapp.documents.formats.enclosures import Enclosure, write_enclosures
from reviewapp.documents.formats.text import write_text
from reviewapp.documents.model import Document, Format
from reviewapp.documents.upload import Upload

HEADERS = ("From", "To", "Cc", "Date", "Subject")


@dataclass(frozen=True, slots=True)
class Body:
    text: str
    is_html: bool = False


@dataclass(frozen=True, slots=True)
class Mail:
    headers: dict[str, str]
    bodies: list[Body]
    attachments: list[Enclosure]


def document_of(mail: Mail, upload: Upload) -> Document:
    builder = Builder()
    for name in HEADERS:
        if value := mail.headers.get(name):
            builder.paragraph(f"{name}: {value}", place=f"{name} line")
    for body in mail.bodies:
        if body.is_html:
            from reviewapp.documents.formats.html import write_html

            write_html(builder, body.text)
        else:
            write_text(builder, body.text)
    write_enclosures(builder, upload, mail.attachments, "Attachment")
    return builder.finish(upload, Format.EMAIL)


def is_decoration(content_type: str, size: int, *, embedded: bool) -> bool:
    """Whether a part is a logo, a business card or a digital signature, and so no evidence."""
    if content_type.startswith("image/"):
        return embedded and size < 12_000
    return content_type.endswith(("-signature", "vcard"))
