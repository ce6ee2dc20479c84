import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

import pymupdf
import pytest

from reviewapp.documents import limits
from reviewapp.documents.cache import FolderCache
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Format, Role
from reviewapp.documents.parsing import parse
from reviewapp.documents.reading import plain_document, read
from reviewapp.documents.upload import Allowance, Upload
from tests.documents.making import cells, docx, mail, paragraph, parsed, pdf, typed, xlsx, zipped

LETTER = pdf(typed("Please pay $40.00."))
WORD = docx(paragraph("Please pay $40.00."))


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(b"\0"))


@pytest.mark.parametrize(
    ("data", "format"),
    [
        pytest.param(LETTER, Format.PDF, id="pdf"),
        pytest.param(WORD, Format.DOCX, id="docx"),
        pytest.param(xlsx([["Due", "$40.00"]]), Format.SPREADSHEET, id="xlsx"),
        pytest.param(mail("Please pay $40.00.").as_bytes(), Format.EMAIL, id="eml"),
        pytest.param(b"<html><p>Please pay $40.00.", Format.HTML, id="html"),
        pytest.param(b"# Demand\n\nPlease pay $40.00.", Format.MARKDOWN, id="markdown"),
        pytest.param(b"Item;Due\nA;$40.00\nB;$2.00\n", Format.CSV, id="csv"),
        pytest.param(zipped({"letter.pdf": LETTER}), Format.ARCHIVE, id="zip"),
        pytest.param(
            b"Dear Sir, hello.\nPay $40.00, please.\nYours, etc.", Format.TEXT, id="commas"
        ),
        pytest.param(b"From: Sales\nTo: Legal\n\nPlease pay $40.00.", Format.TEXT, id="memo"),
        pytest.param(b"It begins with %PDF-1.4 and costs $40.00.", Format.TEXT, id="about-pdf"),
    ],
)
def test_content_decides_the_format_whatever_the_name(data, format):
    document = read(data, "scan.jpg")
    assert (document.format, document.name) == (format, "scan.jpg")
    assert "$40.00" in document.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(b" \n\n", "no text", id="blank"),
        pytest.param(pdf([]), "no text", id="blank-pdf"),
        pytest.param(LETTER[: len(LETTER) * 3 // 4], "cut short", id="half-a-pdf"),
        pytest.param(WORD[: len(WORD) // 2], "cut short", id="half-a-docx"),
        pytest.param(bytes(range(256)) * 4, "not a kind of file", id="binary"),
        pytest.param(
            zipped({"[Content_Types].xml": "", "ppt/a.xml": ""}), "not a kind", id="slides"
        ),
        pytest.param(
            pdf(typed("Secret"), encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x"),
            "password",
            id="locked-pdf",
        ),
        pytest.param(pdf(*[[]] * 1001), "1,001 pages", id="too-many-pages"),
        pytest.param(png_claiming(10_001, 10_000), "100 megapixels", id="too-many-pixels"),
        pytest.param(
            zipped({f"{n}.txt": "x" for n in range(301)}), "301 files", id="too-many-files"
        ),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(UnreadableDocument, match=rf"^lease\.pdf: .*{cause}"):
        read(data, "lease.pdf")


def test_a_file_past_the_size_limit_is_refused():
    with pytest.raises(UnreadableDocument, match="larger than 50 MB"):
        read(bytes(limits.MAX_FILE_BYTES + 1), "lease.pdf")


@pytest.mark.parametrize(
    "data", [zipped({"a.txt": "x" * 5000}), docx(paragraph("x" * 5000))], ids=["zip", "docx"]
)
def test_a_file_that_unpacks_past_the_allowance_is_refused(data):
    with pytest.raises(UnreadableDocument, match="unpacks to more than"):
        parse(Upload(data, "bomb", allowance=Allowance(size=4000)))


def test_a_pdf_that_only_restricts_editing_is_read():
    data = pdf(typed("Open"), encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="x", permissions=0)
    assert parsed(data).text == "Open"


def test_nesting_stops_at_three_levels_and_says_so():
    data = b"Please pay."
    for level in range(4):
        data = zipped({f"inner{level}": data, "note.txt": f"Note {level}."})
    document = parsed(data)
    assert "Note 1." in document.text
    assert "Please pay." not in document.text
    assert all("more than 3 levels" in part for part in document.unread)
    assert len(document.unread) == 2


def test_one_bad_member_spoils_no_other_and_clutter_is_passed_over():
    document = parsed(
        zipped(
            {"a/bad.pdf": LETTER[:200], "b.txt": "Good.", "__MACOSX/._b": b"\0", ".DS_Store": b"\0"}
        )
    )
    assert document.text == "File: a/bad.pdf\nFile: b.txt\nGood."
    assert [part.partition(":")[0] for part in document.unread] == ["a/bad.pdf"]


def test_a_zip_with_a_password_is_refused():
    data = bytearray(zipped({"a.txt": "x"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(UnreadableDocument, match="password"):
        parsed(bytes(data))


def test_threads_each_get_their_own_document():
    files = [pdf(typed(f"Invoice {n}")) for n in range(12)]
    with ThreadPoolExecutor(6) as threads:
        texts = list(threads.map(lambda data: read(data, "invoice.pdf").text, files))
    assert texts == [f"Invoice {n}" for n in range(12)]


def test_a_cached_reading_is_used_under_any_name(tmp_path):
    cache = FolderCache(tmp_path / "readings")
    read(LETTER, "first.pdf", cache=cache)
    (entry,) = cache.folder.iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"40.00", b"99.00"))
    again = read(LETTER, "second.pdf", cache=cache)
    assert (again.name, again.text) == ("second.pdf", "Please pay $99.00.")


def test_a_spoilt_or_unwritable_cache_only_costs_time(tmp_path):
    cache = FolderCache(tmp_path)
    first = read(LETTER, "letter.pdf", cache=cache)
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(b"spoilt")
    assert read(LETTER, "letter.pdf", cache=cache) == first
    assert read(LETTER, "letter.pdf", cache=FolderCache(entry / "under-a-file")) == first


def test_plain_text_is_kept_exactly_and_its_tabs_make_tables():
    text = "Dear  Sir,\n\nItem\tDue\nRent\n\tIndented\nFee\t\t5\n"
    document = plain_document(text, "pasted")
    assert document.text == text
    assert cells(document) == [[["Item", "Due"]], [["Fee", "", "5"]]]
    assert [block.role for block in document.blocks].count(Role.ROW) == 2
