"""The matters that are measured: the sample, and one like it of any size."""

import random
import textwrap
from datetime import date, timedelta
from decimal import Decimal
from itertools import count, islice

import pymupdf

from reviewapp import paths

SAMPLE = paths.SAMPLES / "vendor-renewal"
LINES_A_PAGE = 52
CREDITOR, DEBTOR = "Brightwater Uniform & Linen Services, Inc.", "Tamarack Ridge Foods, LLC"


def sample(letter="version-a.docx"):
    sources = {file.name: file.read_bytes() for file in sorted((SAMPLE / "sources").iterdir())}
    return (letter, (SAMPLE / "letters" / letter).read_bytes()), sources


def write_matter(folder, *, pages, invoices):
    """A letter that demands every invoice. Returns its path and that of its folder of sources."""
    sources = folder / "sources"
    sources.mkdir(parents=True)
    _contract(pages).save(sources / "agreement.pdf")
    bills = [
        (f"BW-{5000 + n}", date(2025, 1, 6) + timedelta(days=3 * n), Decimal("812.35") + 37 * n)
        for n in range(invoices)
    ]
    for number, day, amount in bills:
        _invoice(number, day, amount).save(sources / f"{number}.pdf")
    (folder / "letter.txt").write_text(_letter(bills))
    return folder / "letter.txt", sources


def _contract(pages):
    """The sample's agreement, then further articles made of its own sentences."""
    contract = pymupdf.open(SAMPLE / "sources" / "rental-service-agreement.pdf")
    prose = " ".join(" ".join(page.get_text() for page in contract).split())
    lines = _articles([each for each in prose.split(". ") if 60 < len(each) < 400])
    while len(contract) < pages:
        contract.new_page().insert_text((72, 72), list(islice(lines, LINES_A_PAGE)), fontsize=10)
    return contract


def _articles(sentences):
    chance = random.Random(0)
    for article in count(20):
        yield f"{article}. FURTHER TERMS"
        for clause in range(1, 7):
            text = ". ".join(chance.sample(sentences, 4))
            yield from textwrap.wrap(f"{article}.{clause} {text}.", 100)
            yield ""


def _invoice(number, day, amount):
    rows = [
        (CREDITOR, f"INVOICE {number}"),
        ("2750 Foundry Loop", f"Invoice date: {day:%B %d, %Y}"),
        ("Salem, OR 97302", f"Due date: {day + timedelta(days=30):%B %d, %Y}"),
        (f"Bill to: {DEBTOR}", ""),
        ("Description", "Amount"),
        ("Garment rental", f"{amount - 100:,}"),
        ("Delivery", "100.00"),
        ("Invoice total", f"${amount:,}"),
    ]
    invoice = pymupdf.open()
    page = invoice.new_page()
    for line, row in enumerate(rows):
        for left, cell in zip((72, 380), row, strict=True):
            page.insert_text((left, 72 + 22 * line), cell, fontsize=10)
    return invoice


def _letter(bills):
    return "\n\n".join(
        [
            CREDITOR,
            "June 17, 2026",
            DEBTOR,
            "Dear Ms. Haddad:",
            "Under Section 4.1 of our Rental Service Agreement, these invoices are overdue.",
            *(
                f"Invoice {number}, dated {day:%B %d, %Y}, is for ${amount:,}."
                for number, day, amount in bills
            ),
            f"Please pay the total of ${sum(amount for *_, amount in bills):,} by July 17, 2026.",
            "Sincerely,\nGordon Teague",
        ]
    )
