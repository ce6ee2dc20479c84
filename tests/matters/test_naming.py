import pytest

from reviewapp.documents.reading import plain_document
from reviewapp.matters.models import MAX_NAME
from reviewapp.matters.naming import free_name, plain_name, suggested_title

ADDRESSED = "3 May 2031\n\nOdell Pumps Ltd\n1 High Street\nLeeds\n\n{}Dear Ms. Odell,\n\nPay."


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (ADDRESSED.format("RE:\tFaulty pumps\n\n"), "Faulty pumps"),
        (ADDRESSED.format(""), "Letter to Odell Pumps Ltd"),
        ("Remember: pay.", "demand"),
        ("", "demand"),
    ],
)
def test_a_matter_is_named_from_its_letter(text, title):
    assert suggested_title(plain_document(text, "demand.docx")) == title


@pytest.mark.parametrize(
    ("given", "kept"),
    [("C:\\scans\\März.pdf", "März.pdf"), ("a\0b.pdf", "a b.pdf"), (" ", "file"), ("v1.2", "v1.2")],
)
def test_a_files_name_loses_folders_and_control_characters(given, kept):
    assert plain_name(given) == kept


def test_the_longest_name_keeps_its_suffix_and_can_still_be_numbered():
    name = plain_name("x" * 400 + ".pdf")
    numbered = free_name(name, {name})
    assert numbered.endswith(" (2).pdf")
    assert len(numbered) <= MAX_NAME
