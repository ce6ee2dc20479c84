import io
import shutil
import subprocess
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from reviewapp.documents import notices
from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Span
from reviewapp.documents.reading import plain_document
from reviewapp.documents.word.package import W
from reviewapp.redline.comments import with_comments
from reviewapp.redline.tracked import accepted, tracked_changes
from tests.documents.making import cells, docx, paragraph, parsed, pdf, replacing, run, table, typed

CENTRED = '<w:jc w:val="center"/>'
PROSE = (
    paragraph("Northern Freight", "<w:r><w:br/><w:t>Leeds</w:t></w:r>", properties=CENTRED),
    paragraph("Please  pay ", run("$1,", "<w:b/>"), run("800", "<w:b/>"), " by the ﬁrst of May."),
    "<w:p/>",
    paragraph(
        "We wrote ", f'<w:ins w:id="1" w:author="Partner">{run("twice last month")}</w:ins>', "."
    ),
)
LETTER = docx(
    *PROSE,
    table(["Item", "Note", "Due"], ["Rent", "", "900"], ["Fee", "Late", "15"]),
    paragraph("Yours", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
    '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    header=paragraph("Our ref 12"),
    footnotes=f'<w:footnote w:id="2">{paragraph("Without prejudice.")}</w:footnote>',
)
DOCUMENT = parsed(LETTER)


def body_of(data):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))


def marked(data, kind):
    changes = (
        each for each in body_of(data).iter(W + kind) if each.get(f"{W}author") == "Coldread"
    )
    return [text for each in changes if (text := "".join(each.itertext()))]


def rejected(data):
    """The words of the body as they would be if our changes were all turned down."""
    body = body_of(data)
    for change in list(body.iter(f"{W}ins")):
        if change.get(f"{W}author") == "Coldread":
            change.clear()
    return "".join(body.itertext())


def track(old, new):
    return tracked_changes(LETTER, DOCUMENT, [replacing(DOCUMENT, old, new)], author="Coldread")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param("$1,800", "$1,600", id="across-runs"),
        pytest.param("first of", "last day of", id="ligature"),
        pytest.param("pay $", "pay <now> & $", id="insertion"),
        pytest.param("last", "this", id="inside-a-colleagues-insertion"),
        pytest.param("Freight\nLeeds", "Freight, York", id="line-break"),
        pytest.param("May.\nWe", "May, as we", id="joined-paragraphs"),
        pytest.param(" by the", ".\nDo so by the", id="split-paragraph"),
        pytest.param("\nWe wrote twice last month.", "", id="whole-paragraph"),
        pytest.param("Fee\tLate\t15", "Fees\tLate\t25", id="cells"),
        pytest.param("Rent\t\t900", "Rent\tMay\t900", id="empty-cell"),
        pytest.param("Rent\t\t900\n", "", id="row-deleted"),
        pytest.param("\t15", "\t15\nTax\tNew\t3", id="row-added"),
        pytest.param("ref 12", "ref 21", id="header"),
        pytest.param("Without prejudice", "Open letter", id="footnote"),
    ],
)
def test_the_file_reads_back_as_edited_and_loses_nothing_if_changes_are_rejected(old, new):
    edits = [replacing(DOCUMENT, old, new)]
    tracked, clean = track(old, new), parsed(accepted(LETTER, DOCUMENT, edits))
    assert parsed(tracked).text == clean.text == apply_edits(DOCUMENT.text, edits)
    assert rejected(tracked) == "".join(body_of(LETTER).itertext())
    assert notices.TRACKED_CHANGES not in clean.warnings


@st.composite
def edits_to(draw, text):
    points = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6, unique=True)))
    return [
        Edit(span, draw(st.text("ab \n", max_size=4)))
        for span in map(Span, points[::2], points[1::2])
    ]


PLAIN = docx(*PROSE)


@settings(max_examples=60)
@given(edits_to(parsed(PLAIN).text))
def test_any_edits_to_prose_read_back(edits):
    document = parsed(PLAIN)
    edits.append(Edit(Span(len(document.text), len(document.text)), " End."))
    expected = [
        line.split() for line in apply_edits(document.text, edits).split("\n") if line.strip()
    ]
    for data in (
        tracked_changes(PLAIN, document, edits, author="Coldread"),
        accepted(PLAIN, document, edits),
    ):
        assert [line.split() for line in parsed(data).text.split("\n")] == expected


def test_only_the_words_that_change_are_marked_and_they_keep_their_formatting():
    data = track("Please pay $1,800 by the first of May.", "Please pay $1,600 by the first of May.")
    assert (marked(data, "del"), marked(data, "ins")) == (["$1,800"], ["$1,600"])
    assert body_of(data).find(f".//{W}ins/{W}r/{W}rPr/{W}b") is not None


def test_changes_never_nest_in_an_insertion_and_have_ids_of_their_own():
    body = body_of(track("last", "this"))
    ids = [each.get(f"{W}id") for each in body.iter(f"{W}ins", f"{W}del")]
    assert body.find(f".//{W}ins//{W}ins") is None
    assert len(set(ids)) == len(ids)


def test_deleting_a_paragraph_leaves_its_neighbours_formatting_alone():
    edit = replacing(DOCUMENT, "\nPlease pay $1,800 by the first of May.", "")
    first, second, *_ = body_of(accepted(LETTER, DOCUMENT, [edit])).iter(f"{W}p")
    assert (first.find(f".//{W}jc") is not None, second.find(f".//{W}jc")) == (True, None)


def test_parts_that_are_not_edited_keep_their_content():
    before, after = (zipfile.ZipFile(io.BytesIO(data)) for data in (LETTER, track("May", "June")))
    assert after.namelist() == before.namelist()
    for name in set(before.namelist()) - {"word/document.xml"}:
        assert etree.canonicalize(after.read(name).decode()) == etree.canonicalize(
            before.read(name).decode()
        )


def test_a_pdf_letter_becomes_a_word_file_with_its_table():
    data = pdf(
        [
            *typed("Please pay $915.", y=120),
            *typed("Rent", "Fee", leading=16),
            *typed("900", "15", x=400, leading=16),
        ]
    )
    document = parsed(data)
    edits = [replacing(document, "915", "925"), replacing(document, "\t15", "\t25")]
    tracked = tracked_changes(data, document, edits, author="Coldread")
    assert parsed(tracked).text == apply_edits(document.text, edits)
    assert cells(parsed(tracked)) == [[["Rent", "900"], ["Fee", "25"]]]
    assert marked(tracked, "del") == ["$915", "15"]


def test_pasted_text_with_blank_lines_and_control_characters():
    document = plain_document("Dear Sir,\n\nPay\x0b $9 now.\n", "pasted")
    data = accepted(b"", document, [replacing(document, "$9", "$8\x00")])
    assert parsed(data).text == "Dear Sir,\nPay $8 now."


def test_a_change_to_text_that_word_makes_up_is_not_lost():
    data = docx(paragraph("See ", f'<w:hyperlink r:id="link">{run("it")}</w:hyperlink>', " now."))
    document = parsed(data)
    edits = [replacing(document, "report", "survey")]
    assert parsed(accepted(data, document, edits)).text == apply_edits(document.text, edits)


def test_overlapping_edits_are_an_error():
    with pytest.raises(ValueError, match="overlap"):
        accepted(LETTER, DOCUMENT, [Edit(Span(0, 5), ""), Edit(Span(3, 8), "")])


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_sees_the_changes_and_the_comments(tmp_path):
    tracked = track("$1,800", "$1,600")
    (tmp_path / "letter.docx").write_bytes(
        with_comments(tracked, parsed(tracked), [(None, "Check this")], author="Coldread")
    )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "fodt", "letter.docx"],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    opened = etree.parse(tmp_path / "letter.fodt")
    assert "$1,600" in "".join(opened.find(".//{*}body").itertext())
    assert "Coldread" in "".join(opened.find(".//{*}deletion").itertext())
    assert "Check this" in "".join(opened.find(".//{*}annotation").itertext())
