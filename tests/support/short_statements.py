"""Statements short enough to read, typed as lines of cells."""

import pymupdf

from tests.support.statements import ledger_of

COLUMNS = (40, 130, 330, 410, 490)
PERIOD = "1 March 2026 to 31 March 2026"
SUMMARY = "Opening balance||100.00\nClosing balance||110.00"
HEADING = "Date|Details|Paid out|Paid in|Balance"
ROWS = "3 Mar|Rent|30.00\n14 Mar|Sale||40.00"


def statement(*pages):
    """Each page is lines of cells parted by bars. A line that starts with ^ is set close."""
    pdf = pymupdf.open()
    for text in pages:
        page, y = pdf.new_page(), 40
        for line in text.splitlines():
            y += 6 if line.startswith("^") else 16
            for x, words in zip(COLUMNS, line.lstrip("^").split("|"), strict=False):
                page.insert_text((x, y), words, fontsize=9)
    [only] = ledger_of({"bank.pdf": pdf.tobytes()}).statements
    return only


def rows(found):
    assert found.causes == ()
    return [(each.date.day, each.description, each.amount) for each in found.extract.entries]
