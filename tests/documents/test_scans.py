import io

import pillow_heif
import pytest
from PIL import Image, ImageFilter

from reviewapp.documents.cache import FolderCache
from reviewapp.documents.places import boxes
from reviewapp.documents.reading import read
from reviewapp.documents.rendering import render_page
from reviewapp.documents.scans.images import PictureFile
from reviewapp.documents.upload import Preparation, Upload
from tests.documents.making import cells, pdf, picture_of, typed

ROWS = [["Rent for the month of March", "1,900.00"], ["Refund of the key deposit", "-15.25"]]
PAGE = pdf(
    [
        (x, 200 + 22 * n, text, {"fontsize": 12})
        for n, row in enumerate(ROWS)
        for x, text in zip((72, 450), row, strict=True)
    ]
)
PICTURE = Image.open(io.BytesIO(picture_of(PAGE)))


def saved(image, format="PNG", **options):
    image.save(output := io.BytesIO(), format, **options)
    return output.getvalue()


@pytest.mark.parametrize("angle", [2, 91])
def test_a_crooked_scan_is_read_in_rows_and_its_boxes_fit_its_picture(angle):
    data = saved(PICTURE.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor="white"))
    document = read(data, "scan.png")
    assert cells(document) == [ROWS]
    assert document.doubtful == ()
    (box,) = boxes(document, document.tables[0].rows[0][1])
    page = Image.open(io.BytesIO(render_page(data, document, 0).png)).convert("L")
    _, top, right, _ = page.point(lambda level: level < 128).getbbox()
    assert (box.top * page.height, box.right * page.width) == pytest.approx((top, right), abs=10)


def test_only_the_scanned_page_goes_through_ocr_and_only_once(tmp_path):
    scan = [
        lambda page: page.insert_image(page.rect, stream=saved(PICTURE)),
        (72, 700, "Exhibit l0"),
    ]
    data, cache, heard = pdf(typed("Cover letter."), scan), FolderCache(tmp_path), []
    waiting = read(data, "bundle.pdf", ocr=False, cache=cache)
    assert (waiting.awaits_ocr, waiting.unread) == (
        True,
        ("Page 2 is a scan that has not been read yet.",),
    )
    done = read(data, "bundle.pdf", cache=cache, progress=lambda *step: heard.append(step))
    assert (cells(done), done.unread, heard) == ([ROWS], (), [(0, 1), (1, 1)])
    assert [page.ocr for page in done.pages] == [False, True]
    assert done.text.count("Exhibit l0") == 1
    assert read(data, "bundle.pdf", ocr=False, cache=cache) == done
    assert read(
        data, "bundle.pdf", ocr=False, preparation=Preparation.SECOND, cache=cache
    ).awaits_ocr


def test_a_smudged_figure_is_doubtful_in_the_second_preparation_too():
    smudged, digit = PICTURE.copy(), (954, 392, 985, 422)
    smudged.paste(PICTURE.crop(digit).filter(ImageFilter.GaussianBlur(5)), digit)
    document = read(saved(smudged), "scan.png", preparation=Preparation.SECOND)
    assert document.doubtful[-1].of(document.text).endswith("0.00")


def test_a_picture_without_words_counts_as_unread():
    assert read(saved(Image.new("RGB", (300, 300), "green")), "lawn.png").unread


def sideways_photo():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(Image.new("RGB", (40, 30), "white"), "JPEG", exif=exif)


def heic():
    pillow_heif.from_pillow(Image.new("RGB", (30, 40), "white")).save(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(sideways_photo(), id="exif-orientation"),
        pytest.param(heic(), id="heic"),
        pytest.param(saved(Image.new("RGBA", (30, 40), (0, 0, 0, 0))), id="transparent"),
        pytest.param(saved(Image.new("I;16", (30, 40), 65535)), id="sixteen-bit"),
        pytest.param(saved(Image.new("1", (30, 20), 1), "TIFF", dpi=(200, 100)), id="fax"),
    ],
)
def test_pictures_open_as_a_viewer_shows_them(data):
    page = PictureFile(Upload(data, "picture")).page(1)
    assert page.size == (30, 40)
    assert min(page.getpixel((15, 20))) > 250


def test_each_frame_of_a_tiff_is_a_page():
    frame = Image.new("L", (30, 40), 255)
    document = read(
        saved(frame, "TIFF", save_all=True, append_images=[frame]), "fax.tif", ocr=False
    )
    assert [page.number for page in document.pages] == [1, 2]
