import io

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from reviewapp.documents.builder import Builder
from reviewapp.documents.layout.sheet import Sheet, Token
from reviewapp.documents.layout.writing import write_sheets
from reviewapp.documents.model import Format, Span
from reviewapp.documents.places import boxes, place_of
from reviewapp.documents.rendering import render_page
from reviewapp.documents.upload import Upload
from tests.documents.making import mail, parsed, pdf, typed, zipped

WORDS = ["the", "Total", "1.1", "(a)", "$", "5.00", "termi-", "and", "Date:", "01/02", "ends."]
WORD = st.tuples(st.sampled_from(WORDS), st.sampled_from([3, 3, 3, 9, 80]))
LINE = st.tuples(
    st.sampled_from([6, 12, 12, 30]),
    st.sampled_from([50, 320]),
    st.lists(WORD, min_size=1, max_size=6),
)
PAGES = st.lists(st.lists(LINE, max_size=8), min_size=1, max_size=3)


def sheet_of(number, lines):
    sheet, y = Sheet(number, 1000, 1000), 200
    for drop, x, words in lines:
        y += drop
        for text, gap in words:
            sheet.tokens.append(Token(text, x, y, x + 5 * len(text), y + 10, 10))
            x += 5 * len(text) + gap
    return sheet


def span_of(words, document):
    start = document.text.index(words)
    return Span(start, start + len(words))


@settings(max_examples=150)
@given(PAGES)
def test_every_word_is_written_once_and_maps_back_to_its_page_and_box(pages):
    sheets, builder = [sheet_of(number, lines) for number, lines in enumerate(pages, 1)], Builder()
    write_sheets(builder, sheets)
    document = builder.finish(Upload(b"", "file"), Format.PDF)
    written = ""
    for sheet, page in zip(sheets, document.pages, strict=True):
        tokens = {(token.left, token.top): token.text for token in sheet.tokens}
        assert sorted(tokens) == sorted((word.left, word.top) for word in page.words)
        for word in page.words:
            span, text = Span(word.start, word.end), tokens[word.left, word.top]
            assert span.of(document.text) in {text, text.removesuffix("-")}
            assert (
                [box.page for box in boxes(document, span)]
                == [document.page_at(word.start)]
                == [sheet.number]
            )
            written += span.of(document.text)
    assert written == "".join(document.text.split())


def test_a_quote_gets_a_box_for_each_line():
    document = parsed(
        pdf(typed("The Seller shall deliver the goods to the", "yard named in the order."))
    )
    first, second = boxes(document, span_of("goods to the yard", document))
    assert (second.left, second.top) == pytest.approx((72 / 612, 154 / 792))
    assert first.left > second.right
    assert document.text[second.offset :].startswith("yard")


@pytest.mark.parametrize("rotation", [0, 90, 180])
def test_boxes_fit_the_picture_of_a_cropped_and_rotated_page_inside_attachments(rotation):
    source = pymupdf.open(stream=pdf(typed("Cover"), [(300, 500, "Payable", {"fontsize": 20})]))
    source[1].set_cropbox(pymupdf.Rect(40, 60, 560, 700))
    source[1].set_rotation(rotation)
    data = mail(attachments={"bundle.zip": zipped({"invoice.pdf": source.tobytes()})}).as_bytes()
    document = parsed(data)
    span = span_of("Payable", document)
    (box,) = boxes(document, span)
    png, number = render_page(data, document, box.offset)
    page = Image.open(io.BytesIO(png)).convert("L")
    edges = (
        box.left * page.width,
        box.top * page.height,
        box.right * page.width,
        box.bottom * page.height,
    )
    assert edges == pytest.approx(page.point(lambda level: level < 128).getbbox(), abs=5)
    assert (number, place_of(document, span.start)) == (2, "bundle.zip, invoice.pdf, page 2")


def test_a_file_without_pages_has_places_but_no_pictures():
    data = mail("Please pay.").as_bytes()
    document = parsed(data)
    span = span_of("Please", document)
    assert (place_of(document, 0), place_of(document, span.start), boxes(document, span)) == (
        "From line",
        "paragraph 5",
        [],
    )
    with pytest.raises(LookupError):
        render_page(data, document, span.start)
