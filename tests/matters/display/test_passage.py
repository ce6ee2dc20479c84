from email.message import EmailMessage

import pymupdf
import pytest

from reviewapp.documents.model import Span
from reviewapp.documents.reading import plain_document, read
from reviewapp.matters.display import excerpts, passage
from tests.matters.display.test_letter import pieces_of


def span_of(words, text):
    return Span(text.index(words), text.index(words) + len(words))


def highlighted(blocks):
    return [piece.text for piece in pieces_of(blocks) if piece.mark]


@pytest.fixture(scope="module")
def pdf():
    with pymupdf.open() as made:
        for words in ("The first page says this.", "The term renews each year.", "Signed below."):
            made.new_page().insert_text((72, 400), words)
        return made.tobytes()


def test_the_crop_holds_the_highlight_and_drops_the_margins(pdf):
    document = read(pdf, "contract.pdf")
    [picture] = passage.cropped_pictures(document, span_of("renews", document.text))
    [box], view = picture.highlights, picture.view
    assert picture.page.number == 2
    assert 0 < view.x < box.x < box.x + box.width < view.x + view.width < picture.page.width
    assert 0 < view.y < box.y < 400 < box.y + box.height < view.y + view.height


def test_a_passage_in_an_attachment_is_shown_on_that_page(pdf):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "a@example.com", "b@example.com", "Terms"
    mail.set_content("See attached.")
    mail.add_attachment(pdf, maintype="application", subtype="pdf", filename="contract.pdf")
    document = read(bytes(mail), "mail.eml")
    [picture] = passage.cropped_pictures(document, span_of("renews", document.text))
    assert picture.page.number == document.page_at(picture.offset) == 2


def test_next_leads_through_every_page_and_previous_back(pdf):
    document, offset, seen = read(pdf, "contract.pdf"), 0, []
    while offset is not None:
        opening = passage.opened_at(document, Span(offset, offset))
        seen.append(opening.pictures[0].page.number)
        offset = opening.next
    assert seen == [1, 2, 3]
    assert document.page_at(opening.previous) == 2


def test_a_long_text_opens_at_the_passage():
    text = "A line of no interest.\n" * 4000 + "The needle."
    opening = passage.opened_at(plain_document(text, "long.txt"), span_of("needle", text))
    assert highlighted(opening.blocks) == ["needle"]
    assert len(opening.blocks) < 2000
    assert opening.previous
    assert opening.next is None


def test_a_row_is_shown_under_its_headings_though_rows_above_it_are_short():
    text = "Ledger\nInvoice\tPaid\tNote\nA-1\t10.00\nA-2\t20.00\t\nA-3\t30.00\tLate"
    document = plain_document(text, "ledger.txt")
    row = excerpts.row_around(document, span_of("30.00", text))
    assert [(cell.heading, cell.pieces[0].text, bool(cell.pieces[0].mark)) for cell in row] == [
        ("Invoice", "A-3", False),
        ("Paid", "30.00", True),
        ("Note", "Late", False),
    ]
    assert excerpts.row_around(document, span_of("10.00\nA-2", text)) == []


def test_a_long_paragraph_is_cut_between_words_and_says_so():
    text = "Before.\n" + "word " * 200 + "needle" + " word" * 200
    blocks = excerpts.text_around(text, span_of("needle", text))
    before, _, after = (piece.text for piece in pieces_of(blocks))
    assert highlighted(blocks) == ["needle"]
    assert before.startswith("… word ")
    assert after.endswith(" word …")
