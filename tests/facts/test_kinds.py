from email.message import EmailMessage

import pytest

from reviewapp.documents.reading import plain_document, read
from reviewapp.facts.kinds import recognise, sources_of
from reviewapp.facts.sources import Kind

TERMS = (
    "The parties hereby agree that either party may terminate this Agreement on written notice. "
    "Buyer shall indemnify Seller, whose liability hereunder is governed by the law of Ohio."
)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("SUPPLY AGREEMENT\nSeller shall deliver.", Kind.CONTRACT),
        (TERMS, Kind.CONTRACT),
        ("The fee in clause 2 of our Lease is now $5.\nAgreed: Sam", Kind.AMENDMENT),
        ("LEASE OF 9 MILL YARD\nThe Tenant shall pay the rent.", Kind.CONTRACT),
        ("Dear Sam,\nI will paint the hall for $900.\nAgreed for Birch Ltd: Sam", Kind.CONTRACT),
        (f"Re: Supply Agreement\nDear Sam,\nIt says: {TERMS}", Kind.CORRESPONDENCE),
        ("PROMISSORY NOTE\nThe Maker shall pay the Holder.", Kind.CONTRACT),
        ("AMENDMENT NO. 2\nThe fee is $5.", Kind.AMENDMENT),
        ("DEED\nThe parties agree that clause 4 is amended.", Kind.AMENDMENT),
        ("Tax Invoice\nTotal\t$5.00", Kind.INVOICE),
        ("Rechnung Nr. 4\nSumme\t5,00 €", Kind.INVOICE),
        ("Purchase Order\t88\nInvoice No.\t7\nTotal\t$5.00", Kind.INVOICE),
        (f"INVOICE\nTotal\t$5.00\nTerms and Conditions\n{TERMS}", Kind.INVOICE),
        ("Invoice 7\nDear Sam,\nThe total of $5.00 is late.", Kind.CORRESPONDENCE),
        ("Overdue invoice 7\nDear Sam,\nTotal\t$5.00", Kind.CORRESPONDENCE),
        ("CREDIT MEMO 3\nOriginal invoice: 7\nTotal\t$5.00", Kind.CREDIT_NOTE),
        ("Statement of Account\nDate\tInvoice\tAmount\n3 May 2026\t7\t5.00", Kind.STATEMENT),
        ("Opening balance\t5.00\nClosing balance\t6.00", Kind.STATEMENT),
        ("Purchase Order 88\nInvoice to: Birch\nTotal\t$5.00", Kind.OTHER),
        ("Board minutes\nThe board discussed the invoice and the contract.", Kind.OTHER),
        ("", Kind.OTHER),
    ],
)
def test_kind_comes_from_the_content_and_not_the_name(text, kind):
    assert recognise(plain_document(text, "invoice-agreement.txt")) is kind


def test_a_sheet_that_lists_invoices_is_a_ledger():
    sheet = b"Invoice,Date,Amount\n7,2026-03-03,5.00\n8,2026-03-04,6.00\n"
    assert recognise(read(sheet, "invoice.csv")) is Kind.LEDGER


def test_an_attachment_is_a_source_that_is_cited_through_its_message():
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "a@example.com", "b@example.com", "Bill"
    message.set_content("Attached.")
    message.add_attachment("Invoice 7\nTotal\t$5.00\n", filename="bill.txt")
    mail, attached = sources_of(read(bytes(message), "mail.eml"), internal=True)
    assert (mail.kind, attached.kind, attached.internal) == (
        Kind.CORRESPONDENCE,
        Kind.INVOICE,
        True,
    )
    evidence = attached.cite(attached.document.blocks[0].span)
    assert (evidence.file, evidence.span.of(mail.text)) == ("mail.eml", "Invoice 7")


def test_a_sheet_of_debits_and_credits_is_a_ledger_whatever_its_rows_say():
    rows = b"Date,Details,Debit,Credit\n2031-05-02,Credit note 14,,60\n"
    assert recognise(read(rows, "account.csv")) is Kind.LEDGER


def test_a_title_may_follow_the_issuers_name():
    text = "Acme Tools, Inc.: Statement of Account\nInvoice\tTotal\n1041\t$60.00\nDue: $60.00"
    assert recognise(plain_document(text, "file.txt")) is Kind.STATEMENT
