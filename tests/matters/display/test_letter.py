import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewapp.documents.edits import apply_edits
from reviewapp.documents.model import Span
from reviewapp.matters.display.letter import Grid, Mark, marked_text
from reviewapp.matters.display.redline import redline
from reviewapp.review.report import ReportEdit

TEXTS = st.text("ab \n\t", min_size=1, max_size=30).filter(str.strip)


def pieces_of(blocks):
    for block in blocks:
        if isinstance(block, Grid):
            yield from (piece for row in block.rows for cell in row for piece in cell.pieces)
        else:
            yield from block.pieces


def shown(blocks):
    return [(piece.text, piece.mark and piece.mark.target) for piece in pieces_of(blocks)]


def letters_in(text):
    return "".join(text.split())


def test_the_innermost_claim_shows():
    marks = [Mark(Span(0, 12), "sentence"), Mark(Span(4, 7), "figure")]
    assert shown(marked_text("Pay $40 now.", marks)) == [
        ("Pay ", "sentence"),
        ("$40", "figure"),
        (" now.", "sentence"),
    ]


def test_a_supported_figure_does_not_break_up_the_finding_around_it():
    marks = [Mark(Span(0, 12), "finding", rank=0), Mark(Span(4, 7), "figure", rank=3)]
    assert shown(marked_text("Pay $40 now.", marks)) == [("Pay $40 now.", "finding")]


def test_rows_become_a_table_with_its_columns_of_figures_marked():
    [table] = marked_text("Item\tDue\tSum\nA-1\t3 May\t$5.00\nTotal\t\tEUR 1.200,00", [])
    assert [cell.numeric for cell in table.rows[0]] == [False, False, True]


def test_a_row_that_lacks_its_last_cells_stays_in_the_table():
    [table] = marked_text("Item\tSum\tPaid\nA-1\t5.00\nA-2\t6.00\t6.00", [])
    assert len(table.rows) == 3


def test_one_line_with_a_tab_is_no_table():
    assert not any(isinstance(block, Grid) for block in marked_text("Re:\tPumps\nDear Kit,", []))


def test_an_address_is_set_close_and_sentences_apart():
    blocks = marked_text("Acme Ltd.\n1 High Street\nLeeds\nDear Kit,\nPay now.\nWe mean it.", [])
    assert [block.close for block in blocks] == [False, True, True, False, False, False]


@given(TEXTS, st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=5))
def test_marking_loses_and_repeats_nothing(text, places):
    marks = [Mark(Span(*sorted(place)), str(number)) for number, place in enumerate(places)]
    drawn = "".join(piece.text for piece in pieces_of(marked_text(text, marks)))
    assert letters_in(drawn) == letters_in(text)


@given(TEXTS, st.data())
def test_a_redline_reads_as_the_old_letter_and_as_the_new(text, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), min_size=4, max_size=4)))
    edits = [
        ReportEdit(id=new, start=start, end=end, old=text[start:end], new=new)
        for start, end, new in ((*cuts[:2], "X"), (*cuts[2:], "Y"))
    ]
    pieces = list(pieces_of(redline(text, edits)))

    def without(style):
        return letters_in("".join(p.text for p in pieces if not p.mark or p.mark.style != style))

    assert without("inserted") == letters_in(text)
    assert without("deleted") == letters_in(apply_edits(text, [each.edit for each in edits]))


@pytest.mark.parametrize("text", ["", "\n\n"])
def test_a_letter_with_no_words_has_no_blocks(text):
    assert marked_text(text, []) == []
