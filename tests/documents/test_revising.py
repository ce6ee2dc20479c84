from hypothesis import given
from hypothesis import strategies as st

from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Role, Span
from reviewapp.documents.reading import plain_document
from reviewapp.documents.revising import edited
from tests.documents.making import cells, parsed, pdf, replacing, typed

LETTER = plain_document("Dear Sir,\nItem\tDue\nRent\t900\nFee\t15\nPlease pay 915.", "letter")
PAGED = parsed(pdf(typed("Please pay the rent.", "", "It is late."), typed("Yours faithfully")))


@st.composite
def edits_to(draw, document):
    points = sorted(draw(st.lists(st.integers(0, len(document.text)), max_size=6)))
    spans = dict.fromkeys(map(Span, points[::2], points[1::2]))
    return [Edit(span, draw(st.text("ab \n\t", max_size=4))) for span in spans]


@given(edits_to(LETTER))
def test_blocks_are_the_lines_of_the_new_text_and_cells_stay_within_them(edits):
    document = edited(LETTER, edits)
    assert document.text == apply_edits(LETTER.text, edits)
    assert [block.span.of(document.text) for block in document.blocks] == [
        line for line in document.text.split("\n") if line.strip()
    ]
    assert not {"\t", "\n"} & {
        character for table in cells(document) for row in table for character in "".join(row)
    }


@given(edits_to(PAGED))
def test_words_that_remain_keep_their_text_and_pages_still_tile(edits):
    document = edited(PAGED, edits)
    for before, after in zip(PAGED.pages, document.pages, strict=True):
        texts = {word[2:]: PAGED.text[word.start : word.end] for word in before.words}
        assert all(document.text[word.start : word.end] == texts[word[2:]] for word in after.words)
    assert "".join(page.span.of(document.text) for page in document.pages) == document.text


def test_tables_follow_changed_added_and_deleted_rows():
    edits = [
        replacing(LETTER, "900\nFee\t15", "1,900\nTax\t5\nPost\t1"),
        replacing(LETTER, "Dear Sir,\n", ""),
    ]
    document = edited(LETTER, edits)
    assert cells(document) == [[["Item", "Due"], ["Rent", "1,900"], ["Tax", "5"], ["Post", "1"]]]
    assert [block.role for block in document.blocks] == [Role.ROW] * 4 + [Role.PARAGRAPH]
    assert document.sha256 != LETTER.sha256
