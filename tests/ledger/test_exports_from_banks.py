from datetime import date
from decimal import Decimal
from io import BytesIO

import pytest
from openpyxl import Workbook

from reviewapp.ledger.model import Standing
from tests.support.statements import ledger_of, records

ROWS = [
    (date(2026, 3, 2), Decimal("1250.50"), "Fee income"),
    (date(2026, 3, 14), Decimal("-80.00"), "Stationery"),
]
MT940 = """{1:F01BANK}{4:
:20:ONE
:25:NL00BANK0123456789
:60F:C260301EUR100,00
:61:2603020302C1250,5NTRFNONREF
:86:Fee
income
:61:260314D80,NMSCNONREF
:86:Stationery
:62F:C260331EUR1270,50
-}"""


def camt_entry(amount, side, day, words, status="BOOK"):
    return (
        f'<Ntry><Amt Ccy="EUR">{amount}</Amt><CdtDbtInd>{side}</CdtDbtInd><Sts>{status}</Sts>'
        f"<BookgDt><Dt>{day}</Dt></BookgDt><AddtlNtryInf>{words}</AddtlNtryInf></Ntry>"
    )


def camt_balance(code, amount):
    return (
        f'<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">{amount}</Amt>'
        "<CdtDbtInd>CRDT</CdtDbtInd></Bal>"
    )


CAMT = "\n".join([
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>',
    camt_balance("OPBD", "100"),
    camt_balance("CLBD", "1270.50"),
    camt_entry("1250.50", "CRDT", "2026-03-02", "Fee income"),
    camt_entry("80", "DBIT", "2026-03-14", "Stationery"),
    camt_entry("5", "DBIT", "2026-03-31", "Not yet booked", "PDNG"),
    "</Stmt></BkToCstmrStmt></Document>",
])  # fmt: skip

EXPORTS = {
    "signed.csv": (
        "Date,Description,Amount,Running Bal.\n"
        "03/02/2026,Fee income,1250.5,1350.5\n"
        "03/14/2026,Stationery,-80,1270.5"
    ),
    "newest.csv": (
        "Date,Details,Debit Amount,Credit Amount,Balance\n"
        "14/03/2026,Stationery,80.00,0.00,1270.50\n"
        "02/03/2026,Fee income,0.00,1250.50,1350.50"
    ),
    "sides.csv": (
        "Description,Posting Date,Debit/Credit,Amount,Balance\n"
        "Fee income,20260302,Credit,1250.50,1350.50\n"
        "Stationery,20260314,Debit,80.00,1270.50"
    ),
    "german.csv": (
        "Buchungstag;Valuta;Verwendungszweck;Betrag;Saldo\n"
        "02.03.2026;03.03.2026;Fee income;1.250,50;1.350,50\n"
        "14.03.2026;15.03.2026;Stationery;-80,00;1.270,50"
    ),
    "summary.csv": (
        "Beginning balance as of 03/01/2026,,100.00\n"
        "Ending balance as of 03/31/2026,,1270.50\n\n"
        "Date,Payee,Amount\n"
        "03/02/2026,Fee income,1250.50\n"
        "03/14/2026,Stationery,-80.00"
    ),
    "swift.sta": MT940,
    "iso.xml": CAMT,
}  # fmt: skip


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_its_rows_and_balances(name):
    ledger = ledger_of({name: EXPORTS[name].encode()})
    [statement] = ledger.statements
    assert (records(statement), statement.extract.opening.amount) == (ROWS, 100)
    assert ledger.standing is Standing.BALANCED


def test_a_workbook_is_read_too():
    workbook, content = Workbook(), BytesIO()
    workbook.active.append(["Date", "Narrative", "Paid out", "Paid in", "Balance"])
    workbook.active.append([date(2026, 3, 2), "Fee income", None, 1250.5, 1350.5])
    workbook.active.append([date(2026, 3, 14), "Stationery", 80, None, 1270.5])
    workbook.save(content)
    [statement] = ledger_of({"bank.xlsx": content.getvalue()}).statements
    assert (records(statement), statement.held) == (ROWS, False)


def test_an_export_with_no_balances_gives_its_rows_but_is_not_passed():
    ledger = ledger_of(
        {
            "bank.csv": (
                b"Date,Payee,Amount\n03/02/2026,Fee income,1250.50\n03/14/2026,Stationery,-80.00"
            )
        }
    )
    [statement] = ledger.statements
    assert (records(statement), statement.balanced) == (ROWS, False)
    assert ledger.standing is Standing.INCOMPLETE
    assert "nothing proves that the rows are complete" in statement.causes[0]


def test_an_mt940_file_may_hold_several_statements():
    later = ":20:TWO\n:25:6789\n:60F:C260331EUR1270,50\n:61:260402RC70,50NTRF\n:62F:C260430EUR1200,"
    ledger = ledger_of({"bank.sta": f"{MT940}\n{later}".encode()})
    assert [each.extract.closing.amount for each in ledger.statements] == [Decimal("1270.50"), 1200]
    assert ledger.standing is Standing.BALANCED
