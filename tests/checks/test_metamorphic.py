"""Changes that mean nothing leave a whole review's verdict and kinds of finding alone."""

import io
import re
from decimal import Decimal
from functools import cache

import docx
import pymupdf
import pytest

from reviewapp.llm.config import Engine
from tests.support import panel
from tests.support.letters import contract, invoice, letter, mail

SOURCES = {
    "terms": contract(
        "Term. This Agreement begins on February 1, 2029 and runs for two (2) years. It renews "
        "automatically for successive one-year terms unless either party gives written notice "
        "at least sixty (60) days before the end of the then-current term.",
        "Fees. The Customer shall pay a monthly storage fee of $1,275.00.",
    ),
    "sign": invoice("OS-210", ("Shop sign", "3,140.00"), ("Crane hire", "347.50")),
    "van": invoice("OS-231", ("Van lettering", "1,862.40"), day="April 2, 2031"),
    "message": mail("We wired $715.00 today toward OS-210.", day="15 Apr 2031"),
}
RIGHT = letter(
    "The Agreement renewed on February 1, 2031. Two invoices are overdue.\n"
    "Invoice\tAmount\nOS-210\t$3,487.50\nOS-231\t$1,862.40\nTotal\t$5,349.90\n"
    "We received your payment of $715.00. Please pay $4,634.90 by July 1, 2031.\n"
    "The monthly storage fee is $1,275.00."
)
LETTERS = {
    "right": (RIGHT, "ready"),
    "sum": (RIGHT.replace("5,349", "5,439").replace("4,634", "4,724"), "do_not_send"),
    "payment": (re.sub(r"We received.*?4,634", "Please pay $5,349", RIGHT), "do_not_send"),
    "fee": (RIGHT.replace("$1,275.00", "$1,725.00"), "revise"),
    "party": (RIGHT.replace("Dairy, Inc.", "Holdings, Inc."), "do_not_send"),
    "renewal": (RIGHT.replace("renewed on February 1", "expired on January 31"), "do_not_send"),
}


def renamed(text):
    return text.replace("Fernhill", "Quarrington").replace("Oxbow Signs", "Bell & Marsh Graphics")


def scaled(factor):
    def scale(sum_):
        return f"${Decimal(sum_[1].replace(',', '')) * factor:,.2f}"

    return lambda text: re.sub(r"\$([\d,]+\.\d\d)", scale, text)


def moved(years):
    return lambda text: re.sub(r"\b20[23]\d\b", lambda year: str(int(year[0]) + years), text)


def as_docx(text):
    document, table = docx.Document(), None
    for line in text.splitlines():
        cells = line.split("\t")
        if len(cells) == 1:
            document.add_paragraph(line)
            table = None
            continue
        table = table or document.add_table(0, len(cells))
        for cell, words in zip(table.add_row().cells, cells, strict=True):
            cell.text = words
    document.save(file := io.BytesIO())
    return file.getvalue()


def as_html(text):
    def block(line):
        cells = "".join(f"<td style='padding-right: 80px'>{cell}</td>" for cell in line.split("\t"))
        return f"<table><tr>{cells}</tr></table>" if "\t" in line else f"<p>{line}</p>"

    page = "".join(map(block, text.splitlines())).replace("</table><table>", "")
    return f"<!doctype html><html><body>{page}</body></html>"


def as_pdf(text):
    with pymupdf.open() as pdf:
        pdf.new_page().insert_htmlbox(pymupdf.Rect(60, 60, 540, 780), as_html(text))
        return pdf.tobytes()


def outcome(name, change=str, suffix="txt"):
    report = panel.review(
        change(LETTERS[name][0]),
        {f"{source}.{suffix}": change(text) for source, text in SOURCES.items()},
        engine=Engine.RULES,
    )
    return report.verdict, {each.kind for each in report.findings if each.severity != "minor"}


original = cache(outcome)


@pytest.mark.parametrize("name", LETTERS)
def test_each_letter_gets_the_verdict_that_it_deserves(name):
    assert original(name)[0] == LETTERS[name][1]


@pytest.mark.parametrize("name", LETTERS)
@pytest.mark.parametrize(
    "change",
    [renamed, scaled(7), scaled(1000), moved(-11), moved(9)],
    ids=["renamed", "times-7", "times-1000", "earlier", "later"],
)
def test_names_amounts_and_years_do_not_decide(name, change):
    assert outcome(name, change) == original(name)


@pytest.mark.parametrize("name", LETTERS)
@pytest.mark.parametrize(
    ("suffix", "write"), [("docx", as_docx), ("html", as_html), ("pdf", as_pdf)]
)
def test_the_format_does_not_decide(name, suffix, write):
    assert outcome(name, write, suffix) == original(name)
