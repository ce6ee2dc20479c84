"""Page images for a model, so that it can check what OCR read."""

from io import BytesIO

from reviewapp.documents.model import Document
from reviewapp.llm.prompt import Picture

DPI = 130
LONGEST_SIDE = 2000  # The API's limit once a request holds more than 20 images.


def page_picture(content: bytes, document: Document, offset: int) -> Picture:
    """The page that holds the character at `offset`."""
    from PIL import Image

    from reviewapp.documents.rendering import render_page

    image = Image.open(BytesIO(render_page(content, document, offset, dpi=DPI).png)).convert("L")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    jpeg = BytesIO()
    image.save(jpeg, "JPEG", quality=70)
    return Picture(jpeg.getvalue())
