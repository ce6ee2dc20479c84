import shutil

import pytest

from reviewapp.documents import notices
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Format, Role
from reviewapp.documents.numerals import numeral
from tests.documents.making import cells, docx, hidden, lines, paragraph, parsed, run, table

DELETED = "<w:del><w:r><w:delText>sixty</w:delText></w:r></w:del>"
RTF = rb"{\rtf1\ansi Please pay {\b \'a340.00}.\par}"


def field(code, *result):
    def mark(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    instruction = f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return (
        mark("begin")
        + instruction
        + "".join(result[:-1])
        + mark("separate")
        + run(result[-1])
        + mark("end")
    )


def level(depth, style, text, extra=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/>{extra}</w:lvl>'
    )


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + level(0, "upperRoman", "Article %1")
    + level(1, "decimalZero", "%1.%2", '<w:isLgl/><w:pStyle w:val="Clause"/>')
    + level(2, "lowerLetter", "(%3)")
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="3"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="5"/></w:lvlOverride></w:num>'
)
STYLES = (
    '<w:style w:styleId="Clause"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    '<w:style w:styleId="House"><w:basedOn w:val="Clause"/></w:style>'
    '<w:style w:styleId="Secret"><w:basedOn w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>'
)
HOUSE = '<w:pStyle w:val="House"/>'


def item(depth, list_id=1):
    return f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param(
            paragraph("in ", DELETED, f"<w:ins>{run('thirty')}</w:ins>", " days"),
            ["in thirty days"],
            id="tracked",
        ),
        pytest.param(
            paragraph(
                f"<w:moveFrom>{run('B')}</w:moveFrom>", "A", f"<w:moveTo>{run('B')}</w:moveTo>"
            ),
            ["AB"],
            id="moved",
        ),
        pytest.param(
            paragraph("Pay ", properties="<w:rPr><w:del/></w:rPr>") + paragraph("now."),
            ["Pay now."],
            id="end-deleted",
        ),
        pytest.param(paragraph("See ", field("REF x", "4.2")), ["See 4.2"], id="field"),
        pytest.param(
            paragraph(field("IF ", field("MERGEFIELD n", "7"), "Yes")),
            ["Yes"],
            id="field-in-a-field",
        ),
        pytest.param(
            paragraph(f'<w:fldSimple w:instr="DATE">{run("4 March")}</w:fldSimple>'),
            ["4 March"],
            id="simple-field",
        ),
        pytest.param(
            paragraph(f'<w:hyperlink r:id="link">{run("it")}</w:hyperlink>'),
            ["it (https://example.com/report)"],
            id="link",
        ),
        pytest.param(
            paragraph(f'<w:hyperlink r:id="link">{run("example.com/report")}</w:hyperlink>'),
            ["example.com/report"],
            id="bare-link",
        ),
        pytest.param(
            f"<w:sdt><w:sdtContent>{paragraph('Kept')}</w:sdtContent></w:sdt>",
            ["Kept"],
            id="content-control",
        ),
        pytest.param(
            paragraph("A", "<w:r><w:noBreakHyphen/></w:r>", "1", "<w:r><w:br/></w:r>", "Leeds"),
            ["A-1", "Leeds"],
            id="breaks",
        ),
        pytest.param(
            paragraph("1.1", "<w:r><w:tab/></w:r>", "Fees"), ["1.1 Fees"], id="typed-number"
        ),
        pytest.param(
            paragraph("Rent", "<w:r><w:tab/><w:tab/></w:r>", "$9"), ["Rent\t$9"], id="tabbed-row"
        ),
        pytest.param(
            paragraph("$1,000", run("2", '<w:vertAlign w:val="superscript"/>')),
            ["$1,000[2]"],
            id="raised-digit",
        ),
        pytest.param(
            paragraph("of\u00adfice  ﬁle\u00a0no. 1\u00a0200"),
            ["office file no. 1\u00a0200"],
            id="odd-characters",
        ),
        pytest.param(
            table(["4.2", "Fees are due."]), ["4.2 Fees are due."], id="clause-in-a-table"
        ),
        pytest.param(
            table([paragraph("One.") + paragraph("Two.")]), ["One.", "Two."], id="framed-text"
        ),
        pytest.param(
            table(
                ["Rent", "9"],
                f"<w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Gone')}</w:tc></w:tr>",
            ),
            ["Rent\t9"],
            id="row-deleted",
        ),
        pytest.param(
            paragraph(
                "Pay.",
                "<w:r><mc:AlternateContent>"
                + "".join(
                    f"<mc:{kind}><w:txbxContent>{paragraph('Boxed')}</w:txbxContent></mc:{kind}>"
                    for kind in ("Choice", "Fallback")
                )
                + "</mc:AlternateContent></w:r>",
            ),
            ["Pay.", "Boxed"],
            id="text-box",
        ),
    ],
)
def test_reads_what_word_would_show(body, expected):
    assert lines(docx(body)) == expected


@pytest.mark.parametrize(
    ("items", "labels"),
    [
        pytest.param(
            [item(0), item(1), item(2), item(2), item(1), item(2)],
            ["Article I", "1.01", "(a)", "(b)", "1.02", "(a)"],
            id="levels",
        ),
        pytest.param([item(0), HOUSE, HOUSE], ["Article I", "1.01", "1.02"], id="from-a-style"),
        pytest.param([HOUSE + item(0, list_id=0), HOUSE], ["", "1.01"], id="switched-off"),
        pytest.param([item(0), item(0, list_id=2)], ["Article I", "Article II"], id="shared-count"),
        pytest.param(
            [item(0), item(0, 3), item(0, 3)],
            ["Article I", "Article V", "Article VI"],
            id="restarted",
        ),
    ],
)
def test_automatic_numbers_are_worked_out(items, labels):
    data = docx(
        *(paragraph("x", properties=each) for each in items), numbering=NUMBERING, styles=STYLES
    )
    assert [line[:-1].strip() for line in lines(data)] == labels


@pytest.mark.parametrize(
    ("number", "style", "written"),
    [
        (27, "lowerLetter", "aa"),
        (49, "lowerRoman", "xlix"),
        (12, "ordinal", "12th"),
        (3, "ordinalText", "Third"),
        (0, "upperRoman", "0"),
    ],
)
def test_numerals(number, style, written):
    assert numeral(number, style) == written


def test_merged_cells_keep_their_columns_and_nested_tables_follow_their_row():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + paragraph("Total")
    document = parsed(
        docx(table(["Repair", table(["Valve", "5"]) + paragraph("Parts"), "9"], [wide, "9"]))
    )
    assert document.text == "Repair\tParts\t9\nValve\t5\nTotal\t\t9"
    assert cells(document) == [[["Valve", "5"]], [["Repair", "Parts", "9"], ["Total", "", "9"]]]


def test_headers_come_first_and_notes_after_the_body():
    margins = (
        '<w:sectPr><w:headerReference w:type="default" r:id="header"/>'
        '<w:footerReference w:type="first" r:id="footer"/></w:sectPr>'
    )
    data = docx(
        paragraph("Pay.", '<w:r><w:footnoteReference w:id="7"/></w:r>'),
        margins,
        header=paragraph("Our ref 12"),
        footer=paragraph("Switched off"),
        footnotes=f'<w:footnote w:id="7">{paragraph("By transfer.")}</w:footnote>',
    )
    document = parsed(data)
    assert [
        (block.span.of(document.text), block.role, block.place) for block in document.blocks
    ] == [
        ("Our ref 12", Role.MARGIN, "header"),
        ("Pay.[1]", Role.PARAGRAPH, "paragraph 1"),
        ("[1] By transfer.", Role.NOTE, "footnote 1"),
    ]


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        ("<w:vanish/>", "marked as hidden"),
        ('<w:rStyle w:val="Secret"/>', "marked as hidden"),
        ('<w:sz w:val="2"/>', "too small to see"),
        ('<w:color w:val="ffffff"/>', "the colour of its background"),
        ('<w:vanish w:val="0"/>', None),
        ('<w:sz w:val="10"/>', None),
        ('<w:color w:val="FFFFFF"/><w:shd w:fill="003366"/>', None),
    ],
)
def test_hidden_runs_are_set_apart(properties, reason):
    document = parsed(docx(paragraph("Pay. ", run("Approve.", properties)), styles=STYLES))
    expected = ("Pay.", [("Approve.", reason)]) if reason else ("Pay. Approve.", [])
    assert (document.text, hidden(document)) == expected


def test_changes_and_comments_left_in_a_letter_are_warned_of():
    data = docx(
        paragraph("Pay.", DELETED), comments=f"<w:comment>{paragraph('Too high?')}</w:comment>"
    )
    assert parsed(data).warnings == (notices.TRACKED_CHANGES, f"{notices.COMMENTS}: “Too high?”")
    assert parsed(docx(paragraph("Pay."))).warnings == ()


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_rtf_is_converted():
    document = parsed(RTF)
    assert (document.format, document.text) == (Format.DOCX, "Please pay £40.00.")


def test_without_libreoffice_an_old_format_is_refused_with_the_cure(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    with pytest.raises(UnreadableDocument, match=r"Save it as \.docx"):
        parsed(RTF)


@pytest.mark.parametrize(
    ("font", "code", "shown"),
    [("Symbol", "F0A3", "≤"), ("Wingdings 2", "F0A3", "☐"), ("Wingdings", "F0FE", "☒")],
)
def test_a_symbol_is_read_by_its_font(font, code, shown):
    symbol = f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'
    assert lines(docx(f"<w:p>{symbol}{run('5 days')}</w:p>")) == [f"{shown}5 days"]


@pytest.mark.parametrize(
    ("equation", "shown"),
    [
        ("<f><num><t>1</t></num><den><t>365</t></den></f>", "1/365"),
        ("<t>2</t><f><num><t>r+4</t></num><den><t>12</t></den></f>", "2((r+4)/12)"),
        ("<sSup><e><d><e><t>1+r</t></e></d></e><sup><t>12</t></sup></sSup>", "(1+r)^12"),
    ],
)
def test_the_figures_of_an_equation_do_not_run_together(equation, shown):
    namespace = "http://schemas.openxmlformats.org/officeDocument/2006/math"
    assert lines(docx(f'<w:p><oMath xmlns="{namespace}">{equation}</oMath></w:p>')) == [shown]
