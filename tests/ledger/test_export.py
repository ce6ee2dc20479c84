import csv
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook

from reviewapp.documents.reading import read
from reviewapp.facts.kinds import recognise
from reviewapp.facts.sources import Kind
from reviewapp.ledger.export import as_csv, as_xlsx
from tests.support.statements import ledger_of


@pytest.fixture(scope="module")
def ledger():
    return ledger_of({
        "good.csv": (
            b"Date,Payee,Amount,Balance\n"
            b"2026-03-02,=SUM(A1),-5.00,95.00\n"
            b"2026-03-03,Tea,-1.00,94.00"
        ),
        "unproven.csv": b"Date,Payee,Amount\n2026-04-02,Milk,-2.00\n2026-04-03,Jam,-3.00",
    })  # fmt: skip


def test_csv_keeps_text_as_text_and_marks_what_is_held(ledger):
    rows = list(csv.DictReader(as_csv(ledger).decode("utf-8-sig").splitlines()))
    assert [(row["Description"], row["Amount"], row["Status"]) for row in rows[::2]] == [
        ("'=SUM(A1)", "-5.00", "balanced"),
        ("Milk", "-2.00", "held"),
    ]


def test_xlsx_has_real_dates_and_numbers_and_no_formulas(ledger):
    workbook = load_workbook(BytesIO(as_xlsx(ledger)))
    day, description, amount = workbook["Transactions"][2][:3]
    assert (day.value, amount.value) == (datetime.fromisoformat("2026-03-02"), -5)
    assert (description.value, description.data_type) == ("=SUM(A1)", "s")
    assert "nothing proves" in workbook["Statements"]["H3"].value


@pytest.mark.parametrize("export", [as_csv, as_xlsx])
def test_an_export_can_be_a_source_for_a_letter(ledger, export):
    assert recognise(read(export(ledger), "ledger")) is Kind.LEDGER
