"""Opens picture files, and turns pictures."""

import io
import math

from PIL import Image, ImageOps

from reviewapp.documents import limits
from reviewapp.documents.upload import Upload

# A picture's stated resolution is seldom true, so each is taken to be a page of this area.
_PAGE_AREA = 612 * 792
_MOST_PIXELS = 12_000_000  # More detail than this does not help OCR.

Image.MAX_IMAGE_PIXELS = None  # Checked below, against our own limit.


class PictureFile:
    def __init__(self, upload: Upload) -> None:
        if upload.data[4:8] == b"ftyp":
            import pillow_heif

            pillow_heif.register_heif_opener()
        self._upload, self._image = upload, Image.open(io.BytesIO(upload.data))
        # Only a TIFF's frames are pages; elsewhere they are previews or animation.
        self.page_count: int = (
            getattr(self._image, "n_frames", 1) if self._image.format == "TIFF" else 1
        )
        upload.check_pages(self.page_count)

    def page(self, number: int) -> Image.Image:
        """A page as a viewer shows it: turned as its camera noted, on white."""
        if self.page_count > 1:
            self._image.seek(number - 1)
        pixels = self._image.width * self._image.height
        if pixels > limits.MAX_PIXELS:
            raise self._upload.refusal(
                f"It has more than {limits.MAX_PIXELS // 1_000_000} megapixels.",
                "Save it at a lower resolution.",
            )
        image = _on_white(ImageOps.exif_transpose(self._image))
        across, down = map(float, self._image.info.get("dpi", (0, 0)))
        stretch = (
            across / down if 0 < down < across < 3 * down else 1
        )  # A fax's pixels are not square.
        scale = min(1, math.sqrt(_MOST_PIXELS / pixels))
        return resized(image, image.width * scale, image.height * scale * stretch)


def points_per_pixel(image: Image.Image) -> float:
    return math.sqrt(_PAGE_AREA / (image.width * image.height))


def resized(image: Image.Image, width: float, height: float) -> Image.Image:
    return image.resize((max(round(width), 1), max(round(height), 1)), Image.Resampling.LANCZOS)


def turned(image: Image.Image, angle: float) -> Image.Image:
    """The picture turned anticlockwise, on a sheet large enough to hold it."""
    return image.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.convert("I").point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB")
