from datetime import date
from decimal import Decimal

import pymupdf
import pytest

from reviewapp.documents.reading import plain_document, read
from reviewapp.facts.invoices import invoices_in
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.mentions import DateOrder
from reviewapp.facts.sources import Kind

HEAD = "Acme Tools Ltd\nInvoice 1041\nDate: 3 March 2026\n"
LINES = "Description\tQty\tPrice\tAmount\nHammers\t2\t30.00\t60.00\nNails\t4\t10.00\t40.00\n"


def invoices(text, order=None):
    [source] = sources_of(plain_document(text, "file.txt"), kind=Kind.INVOICE)
    return invoices_in(source, order)


def invoice(text, order=None):
    [only] = invoices(text, order)
    return only


def value(stated):
    return stated and stated.value


def printed(*pages):
    """The invoices of a PDF, each page a list of (x, y, words)."""
    pdf = pymupdf.open()
    for items in pages:
        page = pdf.new_page()
        for x, y, words in items:
            page.insert_text((x, y), words, fontsize=10)
    [source] = sources_of(read(pdf.tobytes(), "file.pdf"))
    return invoices_in(source)


def test_reads_every_part_and_says_where_it_is():
    text = (
        f"{HEAD}Due: 2 April 2026\nBill to: Birch Stores, 4 Mill Lane\n{LINES}Subtotal\t100.00\n"
        "Delivery\t5.00\nVAT at 20%\t21.00\nTotal\t£126.00\nPaid\t26.00\nBalance due\t£100.00"
    )
    found = invoice(text)
    stated = (
        found.number,
        found.date,
        found.due_date,
        found.seller,
        found.buyer,
        found.subtotal,
        found.tax,
        found.total,
        found.paid,
        found.due,
    )
    assert [each.span.of(text) for each in stated] == [
        "1041", "3 March 2026", "2 April 2026", "Acme Tools Ltd", "Birch Stores",
        "100.00", "21.00", "£126.00", "26.00", "£100.00",
    ]  # fmt: skip
    assert [(line.description, line.quantity, line.unit_price) for line in found.lines] == [
        ("Hammers", 2, 30),
        ("Nails", 4, 10),
    ]
    assert (found.currency, found.tax_percent, found.balances) == ("GBP", 20, True)


@pytest.mark.parametrize(
    ("head", "number"),
    [
        ("Invoice #: 0042", "0042"),
        ("INVOICE\n# AB-7", "AB-7"),
        ("INVOICE\tNo. 77", "77"),
        ("Invoice No.\tDate\nINV 203\t3 March 2026", "INV 203"),
        ("Order no: 5\nCustomer no: 6\nInvoice no: 7", "7"),
        ("Rechnungs-Nr.: 2026/014", "2026/014"),
        ("Rechnung Nr. 14 vom 03.03.2026", "14"),
        ("Facture n°F-12", "F-12"),
        ("Numéro de facture : 12", "12"),
        ("Facture\nRéf. : FA-22", "FA-22"),
        ("Factuurnummer\t2026.01", "2026.01"),
        ("Nº Factura: A/33", "A/33"),
        ("Fattura n. 9 del 03/03/2026", "9"),
        ("Invoice No. / Date: 881 / 03.03.2026", "881"),
        ("Invoice\nNumber: N2041", "N2041"),
        ("Rechnungsnummer\t31 0042 7718", "31 0042 7718"),
        ("Rechnung\nNummer/Datum\t5512 / 03.03.2026", "5512"),
        ("Factura\nSerie y folio: C-18", "C-18"),
        ("Note d'honoraires n° 26-3", "26-3"),
        ("Invoice 12 3 March 2026", "12"),
        ("Acme Tools and Fixings, Inc. - INVOICE AT-18", "AT-18"),
        ("Acme Tools Limited: VAT invoice AT-18", "AT-18"),
        ("Invoice\nReference: PO-77", None),
        ("INVOICE DATE 03/03/2026", None),
        ("Invoice 3 March 2026", None),
        ("Invoice\nThis follows on from your payment of invoice 900.", None),
        ("Invoice\nNo.\tItem\tAmount\n1\tHammer\t5.00", None),
    ],
)
def test_number(head, number):
    assert value(invoice(f"{head}\nTotal\t5.00").number) == number


@pytest.mark.parametrize(
    "head",
    [
        "Due date: 2 April 2026\nOrder date: 1 March 2026\nInvoice date: 4 March 2026",
        "Date due\tDate\n2 April 2026\t4 March 2026",
        "Invoice 7 dated March 4, 2026",
        "Invoice No: 7 Date: Wednesday, 4 March 2026",
        "Rechnung 7\nBerlin, den 4. März 2026",
        "Rechnung\tNr. 7\tvom\t04.03.2026",
        "Facture 7\nDate d'émission : 04/03/2026",
        "Factuurdatum\t04-03-2026",
        "Billed on\tMarch 4, 2026\nNext invoice date\tApril 4, 2026",
        "Next billing date: 4 April 2026\nDate paid: 4 March 2026",
        "Date paid: 9 March 2026\nDate: 4 March 2026",
        "Invoice No. 7 dt. 04.03.2026",
        "Fecha y hora de emisión: 2026-03-04T09:30:00",
        "Factura 7\nFecha: 4 de marzo de 2026",
        "Fattura n. 9 del 04/03/2026",
        pytest.param("Date: 04/03/2026\nDue: 03/04/2026", id="due-after-issue"),
    ],
)
def test_date(head):
    found = invoice(f"{head}\n{LINES}").date
    assert (found.value, found.alternative) == (date(2026, 3, 4), None)


def test_a_date_that_could_be_either_way_says_so_until_the_matter_settles_it():
    text = "Invoice 7\nDate: 04/03/2026\nTotal\t5.00"
    assert invoice(text).date.alternative == date(2026, 3, 4)
    settled = invoice(text, DateOrder.DAY_FIRST).date
    assert (settled.value, settled.alternative) == (date(2026, 3, 4), None)


def test_neither_a_due_date_nor_the_date_of_a_line_is_the_date_of_issue():
    text = "Invoice 7\nDue: 2 April 2026\nDate\tItem\tAmount\n1 March 2026\tHammer\t5.00"
    assert invoice(text).date is None


@pytest.mark.parametrize(
    ("foot", "total"),
    [
        ("Total\t100.00\nTax\t20.00\nAmount due\t120.00", "120"),
        ("Total\t100.00\nDiscount\t10.00\nTotal\t90.00", "90"),
        ("Total excl. VAT\t100.00\nVAT\t20.00\nTotal incl. VAT\t120.00", "120"),
        ("Total (VAT 0%)\t100.00", "100"),
        ("Total\t100.00\nPrevious balance\t50.00\nAmount due\t150.00", "100"),
        ("Total\t100.00\nDeposit paid\t-40.00\nBalance due\t60.00", "100"),
        ("Subtotal\t100.00\nPaid\t40.00\nBalance due\t60.00", "100"),
        ("Total due\t100.00\nPayment received\t100.00\nBalance\t0.00", "100"),
        ("Subtotal\t100.00\nTax\t20.00\nAmount paid\t120.00\nAmount due\t0.00", "120"),
        ("Sub total\t100.00\nCGST 9%\t9.00\nSGST 9%\t9.00\nNet amount\t118.00", "118"),
        ("Endbetrag\t100,00\nSkonto 3%\t3,00\nZahlbetrag mit Skonto\t97,00", "100"),
        ("Subtotal\t£100.00\nPost\t£5.00\nTotal\t£105.00 (includes £17.50 VAT)", "105"),
        ("Somme à payer le 5 avril 2026\t120,00 € TTC", "120"),
        ("Subtotal\t100.00\nSales tax\t8.00\nAmount charged\t108.00", "108"),
        ("Please remit $100.00 by 2 April.", "100"),
        ("Deposit paid\t$40.00\nPlease remit $60.00 by 2 April.", None),
        ("Total\t6\nAmount due\t$100.00", "100"),
        ("Total hours\t600.00\nTotal\t100.00", "100"),
        ("Total\t100.00\n50% payable now\t50.00", "100"),
        ("Total Due by March 3, 2026: $100.00", "100"),
        ("Net\tVAT\tGross\n100.00\t20.00\t120.00", "120"),
        ("Nettobetrag\t100,00 €\nzzgl. 19 % MwSt.\t19,00 €\nGesamtbetrag\t119,00 EURO", "119"),
        ("Gesamtsumme\t119,00 €\nenthaltene MwSt. 19 %\t19,00 €", "119"),
        (
            (
                "Total HT\t100,00\n"
                "TVA 20 %\t20,00\n"
                "Total T.T.C.\t120,00\n"
                "Acompte\t20,00\n"
                "Net à payer\t100,00"
            ),
            "120",
        ),
        ("Totaal excl. btw\t€ 100,00\nBtw 21%\t€ 21,00\nTe betalen\t€ 121,00", "121"),
        ("Base imponible\t100,00\nIVA 21%\t21,00\nTotal factura\t121,00", "121"),
        ("Imponibile\t100,00\nIVA\t22,00\nTotale documento\t122,00", "122"),
        pytest.param("Subtotal\t100.00\nTax\t20.00\nTotal\t210.00", "210", id="wrong-as-printed"),
        pytest.param("Subtotal\t100.00\nTax\t20.00", None, id="never-computed"),
        pytest.param("", None, id="a-column-is-no-total"),
    ],
)
def test_total_is_the_printed_gross(foot, total):
    assert value(invoice(HEAD + LINES + foot).total) == (total and Decimal(total))


def test_a_tax_that_a_summary_repeats_counts_once():
    foot = "Subtotal\t100.00\nVAT\t20.00\nTotal\t120.00\nVAT at 20% on 100.00\t20.00"
    assert invoice(HEAD + LINES + foot).tax.value == 20


def test_a_line_that_sounds_like_a_label_is_still_a_line():
    found = invoice(f"{HEAD}{LINES}Tax advice\t1\t50.00\t50.00\nTotal\t150.00")
    assert (len(found.lines), found.tax, found.balances) == (3, None, True)


def test_a_wrong_product_is_kept_for_the_checks_unless_a_discount_may_explain_it():
    heading = f"{HEAD}Item\tQty\tPrice\tDisc.\tAmount\n"
    [wrong, discounted] = invoice(
        f"{heading}A saw\t2\t30.00\t\t70.00\nAn axe\t2\t30.00\t10%\t54.00"
    ).lines
    assert (wrong.unit_price, discounted.unit_price) == (30, None)


@pytest.mark.parametrize(
    ("remark", "paid"),
    [
        ("PAID IN FULL, with thanks.", 100),
        ("Paid by check on 9 March.", 100),
        ("To be paid by 9 March.", None),
    ],
)
def test_a_stamp_says_that_it_is_paid(remark, paid):
    assert value(invoice(f"{HEAD}{LINES}Total\t100.00\n{remark}").paid) == paid


def test_a_credit_note_is_positive_and_names_the_invoice_that_it_reduces():
    text = "Credit Note C-9\nAgainst invoice 1041\nReason\tAmount\nBreakage\t-25.00\nTotal\t-25.00"
    [source] = sources_of(plain_document(text, "file.txt"))
    [found] = invoices_in(source)
    assert found.is_credit_note
    assert (found.number.value, found.credits.value, found.total.value) == ("C-9", "1041", 25)


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("Hammer\t$10.00\nSales tax\t$0.80\nAmount charged\t$10.80", Kind.INVOICE),
        ("Received with thanks\t$10.80", Kind.OTHER),
    ],
)
def test_a_receipt_is_an_invoice_only_if_it_charges_tax(body, kind):
    [source] = sources_of(plain_document(f"Receipt # 12\n{body}", "file.txt"))
    assert source.kind is kind


def test_one_charge_is_the_total_whatever_a_remark_says_is_left_to_pay():
    text = f"{HEAD}Reason\tCredit\nBreakage\t$25.00\nApplied to invoice 900. Balance left: $75.00."
    assert invoice(text).total.value == 25


def test_a_reissue_names_the_invoice_that_it_replaces():
    assert invoice(f"{HEAD}Total\t5.00\nThis replaces invoice 1039.").replaces.value == "1039"


def test_a_file_may_hold_several_invoices_and_an_invoice_several_pages():
    def page(number, *foot):
        return [(50, 60, f"Invoice {number}"), (50, 200, "Hammers"), (400, 200, "$5.00"), *foot]

    found = printed(
        page(1),
        page(1, (300, 300, "Total"), (400, 300, "$10.00")),
        page(2, (300, 300, "Total"), (400, 300, "$5.00")),
    )
    assert [(each.number.value, each.total.value) for each in found] == [("1", 10), ("2", 5)]


def test_several_invoices_may_share_a_page():
    def part(top, number, total):
        return [(50, top, f"Invoice {number}"), (300, top + 60, "Total"), (400, top + 60, total)]

    found = printed([*part(60, 1, "$10.00"), *part(300, 2, "$5.00")])
    assert [(each.number.value, each.total.value) for each in found] == [("1", 10), ("2", 5)]


def test_values_are_found_by_where_they_stand():
    [found] = printed([
        (50, 60, "I N V O I C E"),
        (50, 100, "Invoice number"), (200, 100, "Invoice date"), (350, 100, "Due date"),
        (50, 118, "A-7"), (200, 118, "3 March 2026"), (350, 118, "2 April 2026"),
        (300, 300, "Sub"), (300, 311, "Total"), (400, 311, "100.00"),
        (300, 340, "VAT"), (400, 348, "20.00"),
        (300, 380, "Total"), (300, 391, "GBP"), (400, 391, "120.00"),
    ])  # fmt: skip
    stated = (found.number, found.date, found.subtotal, found.tax, found.total)
    assert list(map(value, stated)) == ["A-7", date(2026, 3, 3), 100, 20, 120]
