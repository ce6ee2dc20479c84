"""Photographs and scans saved as picture files."""

from PIL import Image

from reviewapp.documents.builder import Builder
from reviewapp.documents.layout.sheet import Sheet
from reviewapp.documents.layout.writing import write_sheets
from reviewapp.documents.model import Document, Format
from reviewapp.documents.scans.images import PictureFile, points_per_pixel
from reviewapp.documents.scans.pages import scanned_sheets
from reviewapp.documents.upload import Upload


def read(upload: Upload) -> Document:
    file, builder = PictureFile(upload), Builder()

    def camera(number: int, dpi: int) -> tuple[Image.Image, float]:
        image = file.page(number)
        return image, points_per_pixel(image)

    numbers = range(1, file.page_count + 1)
    sheets = list(scanned_sheets(builder, upload, numbers, camera))
    if not sheets:
        image, scale = camera(1, 0)
        sheets = [Sheet(number, image.width * scale, image.height * scale) for number in numbers]
    write_sheets(builder, sheets)
    # A photograph among attachments may well hold no words; one given alone was meant to.
    if not (builder.blocks or builder.unread or upload.depth):
        builder.unread.append("No words could be read in this picture.")
    return builder.finish(upload, Format.IMAGE)
