"""Responses that carry a file."""

from io import BytesIO

from django.http import FileResponse, Http404, HttpResponse

from reviewapp.documents.model import Document
from reviewapp.documents.rendering import render_page
from reviewapp.runs.files import file_read
from reviewapp.runs.models import StoredFile

PICTURE_DPI = 150  # Fine print stays legible when a band of the page fills half the screen.


def attachment(content: bytes, name: str, content_type: str | None = None) -> FileResponse:
    """To be saved, so that a browser never runs what it holds."""
    response = FileResponse(
        BytesIO(content), as_attachment=True, filename=name, content_type=content_type
    )
    response["Cache-Control"] = "private, no-store"
    return response


def page_picture(stored: StoredFile, document: Document, offset: int) -> HttpResponse:
    if document.page_at(offset) is None:
        raise Http404
    image = render_page(file_read(stored), document, offset, dpi=PICTURE_DPI)
    # Once its scans are read, the same offset may name another page.
    headers = {"Cache-Control": "no-store" if document.awaits_ocr else "private, max-age=300"}
    return HttpResponse(image.png, content_type="image/png", headers=headers)
