"""Reads a file's scanned pages one by one, or notes that they wait for OCR."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from reviewapp.documents.builder import Builder
from reviewapp.documents.layout.sheet import Sheet
from reviewapp.documents.upload import Upload

if TYPE_CHECKING:
    from PIL import Image

# Given a page's number and the resolution wanted: its picture, and the points to a pixel.
Camera = Callable[[int, int], tuple["Image.Image", float]]


def scanned_sheets(
    builder: Builder, upload: Upload, numbers: Sequence[int], camera: Camera
) -> Iterator[Sheet]:
    if not numbers:
        return
    if upload.ocr is None:
        builder.awaits_ocr = True
        builder.unread += [
            f"Page {number} is a scan that has not been read yet." for number in numbers
        ]
        return
    from reviewapp.documents.scans.ocr import DPI, scanned_sheet

    upload.progress(0, len(numbers))
    for done, number in enumerate(numbers, 1):
        image, scale = camera(number, DPI[upload.ocr])
        yield scanned_sheet(builder, image, number, scale, upload.ocr)
        upload.progress(done, len(numbers))
