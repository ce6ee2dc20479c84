"""Pictures of pages, turned as they were for reading, so that boxes fit them."""

from typing import NamedTuple

from reviewapp.documents import isolation
from reviewapp.documents.messages import RenderTask
from reviewapp.documents.model import Document
from reviewapp.documents.places import attachment_at


class PageImage(NamedTuple):
    png: bytes
    page: int


def render_page(data: bytes, document: Document, offset: int, *, dpi: int = 110) -> PageImage:
    """The page that holds a character. Raises LookupError where `document.page_at` finds none."""
    holder, within = document, []
    while attachment := attachment_at(holder, offset):
        holder, offset = attachment.document, offset - attachment.offset
        within.append(holder.sha256)
    number = holder.page_at(offset)
    if number is None:
        raise LookupError(f"{holder.name} has no pages.")
    angle = holder.pages[number - 1].angle
    task = RenderTask(data, document.name, tuple(within), number, angle, dpi)
    return PageImage(isolation.perform(task), number)
