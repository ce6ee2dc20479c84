"""Draws a page for people to look at. Call it only inside a parsing process."""

import hashlib
import io

from PIL import Image

from reviewapp.documents.messages import RenderTask
from reviewapp.documents.parsing import reader_of
from reviewapp.documents.scans.images import PictureFile, points_per_pixel, resized, turned
from reviewapp.documents.sniffing import FileType, file_type
from reviewapp.documents.upload import Upload


def draw(task: RenderTask) -> bytes:
    upload = Upload(task.data, task.name)
    for sha256 in task.within:
        inner = reader_of(upload).enclosures(upload)
        name, data = next(each for each in inner if hashlib.sha256(each.data).hexdigest() == sha256)
        upload = upload.inner(data, name)
    output = io.BytesIO()
    turned(_page(upload, task.page, task.dpi), task.angle).save(output, "PNG", compress_level=3)
    return output.getvalue()


def _page(upload: Upload, number: int, dpi: int) -> Image.Image:
    if file_type(upload) is FileType.PDF:
        from reviewapp.documents.pdf.appearance import photograph
        from reviewapp.documents.pdf.reader import open_pdf

        with open_pdf(upload) as pdf:
            return photograph(pdf[number - 1], dpi)[0]
    image = PictureFile(upload).page(number)
    zoom = points_per_pixel(image) * dpi / 72
    return resized(image, image.width * zoom, image.height * zoom)
