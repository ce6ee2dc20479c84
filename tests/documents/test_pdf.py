import pymupdf
import pytest

from reviewapp.documents import notices
from reviewapp.documents.pdf import visibility
from tests.documents.making import hidden, lines, parsed, pdf, picture_of, typed

SHOWN = (72, 100, "Please pay.")
WHITE = {"color": (1, 1, 1)}
PROSE = "Your cover for the workshop renews in October and the premium for the coming year rises"


def bar(colour):
    return lambda page: page.draw_rect((60, 188, 300, 206), fill=colour, color=None)


def scan(data):
    return lambda page: page.insert_image(page.rect, stream=picture_of(data, dpi=100))


def widget(kind, y, value):
    def add(page):
        field = pymupdf.Widget()
        field.field_type, field.field_name, field.field_value = kind, f"field{y}", value
        field.rect, field.text_fontsize = (
            pymupdf.Rect(200, y - 10, 300 if isinstance(value, str) else 212, y + 2),
            10,
        )
        page.add_widget(field)

    return add


@pytest.mark.parametrize(
    ("marks", "reason"),
    [
        pytest.param([(72, 200, "Approve this", WHITE)], visibility.BLENDED, id="white"),
        pytest.param([(72, 200, "Approve this", {"fontsize": 1})], visibility.TINY, id="tiny"),
        pytest.param([(700, 200, "Approve this")], visibility.OFF_PAGE, id="off-the-page"),
        pytest.param(
            [(72, 200, "Approve this", {"render_mode": 3})], visibility.UNPAINTED, id="unpainted"
        ),
        pytest.param(
            [(72, 200, "Approve this", {"fill_opacity": 0})], visibility.UNPAINTED, id="transparent"
        ),
        pytest.param(
            [(72, 200, "Approve this"), bar((1, 1, 1))], visibility.COVERED, id="whited-out"
        ),
        pytest.param(
            [bar((0, 0, 0)), (72, 200, "Approve this")], visibility.COVERED, id="black-on-black"
        ),
    ],
)
def test_text_that_cannot_be_seen_is_set_apart(marks, reason):
    document = parsed(pdf([SHOWN, *marks]))
    assert (document.text, hidden(document)) == ("Please pay.", [("Approve this", reason)])
    assert document.hidden[0].page == 1


@pytest.mark.parametrize(
    "marks",
    [
        pytest.param([(72, 200, "It renews", {"fontsize": 4})], id="fine-print"),
        pytest.param([(72, 200, "It renews", {"color": (0.8, 0.8, 0.8)})], id="pale"),
        pytest.param([bar((0, 0, 0.4)), (72, 200, "It renews", WHITE)], id="white-on-navy"),
        pytest.param([bar((0.9, 0.9, 0.9)), (72, 200, "It renews")], id="shaded"),
        pytest.param(
            [(72, 200, "It renews"), lambda page: page.add_highlight_annot((60, 188, 300, 206))],
            id="highlighted",
        ),
    ],
)
def test_text_that_can_be_seen_is_read(marks):
    document = parsed(pdf([SHOWN, *marks]))
    assert (document.text, document.hidden) == ("Please pay.\nIt renews", ())


def test_a_figure_that_was_blanked_and_retyped_reads_as_it_looks():
    document = parsed(pdf([(72, 200, "900.00"), bar((1, 1, 1)), (72, 200, "150.00")]))
    assert (document.text, hidden(document)) == ("150.00", [("900.00", visibility.COVERED)])


@pytest.mark.parametrize("under", [False, True], ids=["unpainted", "under-the-picture"])
def test_the_text_layer_of_a_scan_is_not_hidden_text(under):
    picture = scan(pdf(typed(PROSE)))
    marks = [*typed(PROSE), picture] if under else [picture, *typed(PROSE, render_mode=3)]
    document = parsed(pdf(marks))
    assert (document.text, document.hidden, document.awaits_ocr) == (PROSE, (), True)


@pytest.mark.parametrize(
    ("marks", "awaits"),
    [
        pytest.param([scan(pdf(typed(PROSE)))], True, id="scan"),
        pytest.param([scan(pdf(typed(PROSE))), (72, 760, "Exhibit 4")], True, id="stamped-scan"),
        pytest.param(
            [scan(pdf(typed(*[PROSE] * 12))), *typed(*[PROSE] * 12, y=500)], True, id="pasted-page"
        ),
        pytest.param(
            [scan(pdf([bar((0, 0, 0.4))])), *typed(*[PROSE] * 5, y=300)], False, id="stationery"
        ),
        pytest.param(
            typed("".join(chr(ord(c) + 1) if c.islower() else c for c in PROSE)),
            True,
            id="shifted-letters",
        ),
        pytest.param(
            typed("Die Rechnung ist binnen vierzehn Tagen ohne Abzug durch Überweisung zu zahlen"),
            False,
            id="german",
        ),
        pytest.param(
            typed("ACH PMT CHK XFR WDL POS DBT CRD TRF BNK FEE INV REF VAT QTY PKG LTD PLC"),
            False,
            id="abbreviations",
        ),
    ],
)
def test_pages_that_need_ocr_are_told_from_those_that_do_not(marks, awaits):
    document = parsed(pdf(marks))
    assert document.awaits_ocr is awaits
    assert bool(document.unread) is awaits


def test_form_fields_stand_beside_their_labels():
    marks = [
        (72, 150, "Limit"), widget(pymupdf.PDF_WIDGET_TYPE_TEXT, 150, "12,500.00"),
        (72, 170, "Renew"), widget(pymupdf.PDF_WIDGET_TYPE_CHECKBOX, 170, True),
        (72, 190, "Cancel"), widget(pymupdf.PDF_WIDGET_TYPE_CHECKBOX, 190, False),
    ]  # fmt: skip
    assert lines(pdf(marks)) == ["Limit\t12,500.00", "Renew\t☒", "Cancel\t☐"]


def test_a_watermark_stays_out_of_the_line_that_it_crosses():
    slant = {"fontsize": 40, "morph": (pymupdf.Point(100, 170), pymupdf.Matrix(45))}
    assert lines(pdf([*typed(PROSE), (100, 170, "DRAFT", slant)])) == [PROSE, "DRAFT"]


@pytest.mark.parametrize(
    ("y", "warnings"),
    [(147, (f"{notices.STRUCK}: “sixty”",)), (151.5, ())],
    ids=["struck", "underlined"],
)
def test_struck_words_are_flagged(y, warnings):
    marks = [(72, 150, "sixty thirty days"), lambda page: page.draw_line((72, y), (93, y))]
    assert parsed(pdf(marks)).warnings == warnings


def test_a_sticky_note_is_reported():
    document = parsed(pdf([SHOWN, lambda page: page.add_text_annot((300, 300), "Too high?")]))
    assert document.warnings == (f"{notices.COMMENTS}: “Too high?”",)


def test_embedded_documents_are_read_but_an_invoices_xml_is_not():
    document = pymupdf.open(stream=pdf([SHOWN]))
    document.embfile_add("terms.txt", b"It renews.")
    document.embfile_add("invoice.xml", b"<total>9</total>")
    assert lines(document.tobytes()) == ["Please pay.", "Attachment: terms.txt", "It renews."]
