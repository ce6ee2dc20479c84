from datetime import date, datetime
from pathlib import Path

import pytest

from reviewapp.documents.sheets.values import shown
from reviewapp.documents.sheets.workbook import HIDDEN_CELLS
from tests.documents.making import cells, hidden, lines, parsed, xlsx, zipped

LEDGER = [["Customer", "Amount"], ["Café Müller", "1.284,50 €"], ["Smith; Jones", "(40,00)"]]
CSV = 'Customer;Amount\nCafé Müller;1.284,50 €\n"Smith; Jones";(40,00)\n'


@pytest.mark.parametrize(
    "data",
    [
        *(
            pytest.param(CSV.encode(encoding), id=encoding)
            for encoding in ("utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32")
        ),
        pytest.param(CSV.replace("\n", "\r"), id="old-mac-lines"),
        pytest.param("sep=;\n" + CSV, id="declared"),
        pytest.param(
            "Aged debtors, March\n\n" + CSV.replace("\n", ";;\n;;\n"), id="title-and-gaps"
        ),
        pytest.param(f"```csv\n{CSV}```\n", id="fenced"),
        pytest.param("\n".join(map("\t".join, LEDGER)), id="tabs"),
        pytest.param("\n".join(map(" | ".join, LEDGER)), id="bars"),
        pytest.param(
            "\n".join(", ".join(f'"{cell}"' for cell in row) for row in LEDGER), id="quoted-commas"
        ),
    ],
)
def test_a_csv_reads_the_same_however_it_was_saved(data):
    assert cells(parsed(data, "ledger.csv")) == [LEDGER]


def test_a_cyrillic_csv_is_not_taken_for_a_western_one():
    text = (
        "Клиент;Сумма\nОбщество с ограниченной ответственностью;40\nОплата по договору поставки;15"
    )
    assert lines(text.encode("cp1251"), "ledger.csv") == text.replace(";", "\t").split("\n")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Spółka Żółć usługi;12\nZakład Miejski;3", "cp1250"),
        ("Béton 5 m³ livré;12\nCafé;3", "cp1252"),
    ],
)
def test_a_short_csv_keeps_its_own_alphabet(text, encoding):
    assert lines(text.encode(encoding), "ledger.csv") == text.replace(";", "\t").split("\n")


def test_a_stray_quotation_mark_swallows_no_rows():
    assert lines('Item,Due\n"Pipe,5\nValve,9\n', "ledger.csv")[-1] == "Valve\t9"


def test_serial_numbers_become_dates_only_under_a_date_heading():
    assert lines("Due date,Paid to date\n46085,46085\n", "ledger.csv")[1] == "2026-03-04\t46085"


def test_a_second_set_of_headings_starts_a_second_table():
    rows = [
        ["Invoice", "Date", "Due"],
        ["A-1", "", 5],
        [],
        ["A-2", "", 6],
        [],
        ["Payment", "Date", "Paid"],
        ["P-1", "", 2],
    ]
    assert [len(table) for table in cells(parsed(xlsx(rows)))] == [3, 2]


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1041.0, "General", "1041"),
        (42, "00000", "00042"),
        (0.075, "0.0%", "7.5%"),
        (1250.5, "#,##0.00", "1,250.50"),
        (1250.5, "#,##0", "1,250.50"),
        (2.675, "0.00", "2.68"),
        (0.0125, "0.00", "0.0125"),
        (10 / 3, "0.00", "3.33"),
        (-40, '"$"#,##0.00_);("$"#,##0.00)', "-$40.00"),
        (40, "[$€-407]0.00", "€40.00"),
        (40, "[$-409]0.00", "40.00"),
        (-40, '0.00 "DR";0.00 "CR"', "40.00 CR"),
        (datetime.fromisoformat("2026-03-04"), "d/m/y", "2026-03-04"),
    ],
)
def test_values_are_written_with_their_formats_meaning(value, number_format, text):
    assert shown(value, number_format) == text


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("=A1-B1", "1600"),
        ("=-A1+B1*2^2", "-100"),
        ("=ROUND((A1-B1)*1.5%/7,2)", "3.43"),
        ("=SUM(A1:B1,Ledger!$B$1)", "3100"),
        ('=IF(B1>0,"Part "&"paid",1/0)', "Part paid"),
        ('=SUMIF(A1:B1,">600")', "2100"),
        ("=D1+1", "4201"),
        ("=VLOOKUP(2100,A1:B1,2,FALSE)", "500"),
        ("=VLOOKUP(3000,A1:B1,2)", "500"),
        ('=IFERROR(VLOOKUP(3000,A1:B1,2,FALSE),"none")', "none"),
        ("=IFERROR(A1/0,7)", "7"),
        ('=COUNTIF(A1:B1,">600")', "1"),
        ("=EDATE(DATE(2026,1,31),1)-DATE(2026,2,28)", "0"),
        ("=DAYS(EOMONTH(DATE(2026,12,4),1),DATE(2027,1,1))", "30"),
    ],
)
def test_formulas_with_no_saved_result_are_worked_out(formula, result):
    document = parsed(xlsx([[2100, 500, formula, "=A1*2"]]))
    assert (cells(document)[0][0][2], document.unread) == (result, ())


@pytest.mark.parametrize(
    "formula",
    ["=TODAY()", "=C1+1", "=A1/0", "=SUM(", "=Nowhere!A1", "=rate", "=IFERROR(TODAY(),0)"],
)
def test_a_formula_that_cannot_be_worked_out_is_reported_and_never_blank(formula):
    document = parsed(xlsx([[2100, 500, formula]]))
    assert cells(document)[0][0][2] == formula
    assert "Ledger!C1" in document.unread[0]


def test_a_formula_on_a_date_gives_a_date():
    data = xlsx(
        [[date(2026, 3, 4), "=A1+30"]],
        lambda sheet: setattr(sheet["B1"], "number_format", "d/m/yy"),
    )
    assert lines(data)[1] == "2026-03-04\t2026-04-03"


def test_a_hidden_sheet_is_set_apart_and_hidden_rows_are_read_with_a_warning():
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True
        old = sheet.parent.create_sheet("Old")
        old["A1"], old.sheet_state = "stale", "hidden"

    document = parsed(xlsx([["Invoice", "Due"], ["A-1", 5]], hide))
    assert document.text == "Sheet: Ledger\nInvoice\tDue\nA-1\t5"
    assert (hidden(document), document.warnings) == (
        [("stale", "on the hidden sheet “Old”")],
        (HIDDEN_CELLS,),
    )
    assert document.blocks[-1].place == "Ledger, row 2"


def test_an_old_excel_file():
    document = parsed((Path(__file__).parent / "files" / "ledger.xls").read_bytes())
    assert cells(document)[0][1] == ["A-1", "2026-03-04", "1,250.50", "7.5%"]
    assert document.hidden[0].text == "stale"


def test_an_open_document_spreadsheet():
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    row = [
        ('value-type="date" office:date-value="2026-03-04"', "04.03.26"),
        ('value-type="currency" office:currency="EUR" office:value="1250.5"', "1.250,50 €"),
        ('value-type="percentage" office:value="0.075"', "7,5 %"),
        ('value-type="string" table:number-columns-repeated="2"', "a<text:s/>b"),
    ]
    content = (
        f'<office:document-content {names}><table:table table:name="Ledger"><table:table-row>'
        + "".join(
            f"<table:table-cell office:{kind}><text:p>{text}</text:p></table:table-cell>"
            for kind, text in row
        )
        + '</table:table-row><table:table-row table:number-rows-repeated="1000000"/>'
        "</table:table></office:document-content>"
    )
    data = zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )
    assert cells(parsed(data)) == [[["2026-03-04", "EUR 1250.50", "7.5%", "a b", "a b"]]]
