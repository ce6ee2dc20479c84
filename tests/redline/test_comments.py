import io

import docx as python_docx
import pytest

from reviewapp.documents.word.package import W
from reviewapp.redline.comments import with_comments
from tests.documents.making import docx, paragraph, parsed, pdf, replacing, typed

WORD = docx(
    paragraph("Please pay $1,800 by May."),
    '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    header=paragraph("Our ref 12"),
)


def comments_in(data):
    """Each comment's text, with the words that it is attached to."""
    word = python_docx.Document(io.BytesIO(data))
    words, open_ids = {}, set()
    for node in word.element.body.iter():
        if node.tag in {f"{W}commentRangeStart", f"{W}commentRangeEnd"}:
            open_ids ^= {int(node.get(f"{W}id"))}
        elif node.tag == f"{W}t":
            words |= {each: words.get(each, "") + node.text for each in open_ids}
    return {comment.text: words[comment.comment_id] for comment in word.comments}


def commented(data, *notes):
    document = parsed(data)
    spans = [(quote and replacing(document, quote, "").span, text) for quote, text in notes]
    return with_comments(data, document, spans, author="Coldread")


@pytest.mark.parametrize(
    "data", [WORD, pdf(typed("Please pay $1,800 by May."))], ids=["docx", "pdf"]
)
def test_comments_mark_their_own_words_even_where_they_overlap(data):
    result = commented(
        data, ("pay $1,800", "Too high.\nSee <row 4>."), ("$1,800 by", "Not yet due.")
    )
    assert comments_in(result) == {
        "Too high.\nSee <row 4>.": "pay $1,800",
        "Not yet due.": "$1,800 by",
    }
    assert parsed(result).text == parsed(data).text


@pytest.mark.parametrize("quote", [None, "ref 12"], ids=["omission", "in-the-header"])
def test_a_comment_with_no_place_in_the_body_goes_at_its_start(quote):
    assert comments_in(commented(WORD, (quote, "Note")))["Note"].startswith("Please")


def test_the_letters_own_comments_are_kept():
    twice = commented(commented(WORD, ("May", "First")), ("pay", "Second"))
    assert comments_in(twice) == {"First": "May", "Second": "pay"}
