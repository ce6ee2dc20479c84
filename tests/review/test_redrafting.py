from hypothesis import given
from hypothesis import strategies as st

from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Span
from reviewapp.review.redrafting import Change, compose, span_as_given, without_clashes

TEXT = "Please pay $90 by May 1. We reserve our rights."


def change(text, old, new, *findings):
    start = text.index(old)
    return Change(Edit(Span(start, start + len(old)), new), findings)


def revised(text, edits):
    return apply_edits(text, (edit.edit for edit in edits))


def test_an_edit_holds_only_the_words_that_change():
    [edit] = compose(TEXT, (), [change(TEXT, "pay $90 by May", "pay $70 by May", "f1")])
    assert (edit.old, edit.new, edit.findings) == ("$90", "$70", ("f1",))


def test_a_second_round_on_the_same_words_is_still_one_edit_to_the_original():
    first = compose(TEXT, (), [change(TEXT, "$90", "$7,000", "f1")])
    [edit] = compose(TEXT, first, [change(revised(TEXT, first), "$7,000", "$700", "r1f1")])
    assert (edit.old, edit.new, edit.findings) == ("$90", "$700", ("f1", "r1f1"))


def test_only_untouched_words_have_a_place_in_the_original():
    edits = compose(TEXT, (), [change(TEXT, "$90", "$7,000")])
    text = revised(TEXT, edits)
    assert span_as_given(change(text, "May 1", "").edit.span, edits).of(TEXT) == "May 1"
    assert span_as_given(change(text, "000 by", "").edit.span, edits) is None


@given(st.text("ab ", min_size=1, max_size=20), st.data())
def test_composed_edits_give_the_same_text_as_one_round_after_another(original, data):
    text, edits = original, ()
    for _ in range(3):
        spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
        drawn = data.draw(st.lists(st.tuples(spans, st.text("ac ", max_size=4)), max_size=3))
        changes = without_clashes(Change(Edit(Span(*span), new), ()) for span, new in drawn)
        text = apply_edits(text, (each.edit for each in changes))
        edits = compose(original, edits, changes)
        assert revised(original, edits) == text
        assert all(original[edit.start : edit.end] == edit.old for edit in edits)
