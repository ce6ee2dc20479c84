from email.message import EmailMessage

import pytest

from reviewapp.documents.reading import plain_document, read
from reviewapp.facts.invoices import invoices_in
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.sources import Correction
from reviewapp.facts.understanding import correction_fault, understand

INVOICE = "Invoice 7\nDate: 03/04/2026\nTotal\t$5.00\n"


def understood(text, *corrections):
    [source] = sources_of(plain_document(text, "file.txt"), corrections=corrections)
    return {each.field: each for each in understand(source)}


def test_each_value_comes_with_its_place_and_a_gap_can_be_filled():
    values = understood(INVOICE)
    assert (values["invoice.total"].value, values["invoice.total"].evidence.quote) == (
        "5.00",
        "$5.00",
    )
    assert values["invoice.buyer"].value is None


def test_a_date_that_could_be_either_way_is_put_to_the_user():
    assert "April 3, 2026" in understood(INVOICE)["invoice.date"].doubt


def test_a_correction_holds_and_names_its_author():
    values = understood(
        INVOICE,
        Correction("invoice.total", "4", "Ann"),
        Correction("invoice.total", "$1,250.00", "Bo"),
        Correction("invoice.date", "3 April 2026", "Ann"),
        Correction("invoice.buyer", "Birch Ltd", "Ann"),
    )
    assert (values["invoice.total"].value, values["invoice.total"].corrected_by) == (
        "1250.00",
        "Bo",
    )
    assert (values["invoice.date"].value, values["invoice.date"].doubt) == ("2026-04-03", "")
    assert (values["invoice.buyer"].value, values["invoice.buyer"].evidence) == ("Birch Ltd", None)


def test_a_correction_reaches_one_invoice_of_several():
    values = understood(
        f"{INVOICE}Invoice 8\nTotal\t$6.00", Correction("invoice.2.total", "9", "Ann")
    )
    assert [values[name].value for name in ("invoice.total", "invoice.2.total")] == ["5.00", "9"]


def test_a_correction_reaches_one_attachment_of_several():
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "a@example.com", "b@example.com", "Bills"
    for name in ("one.txt", "two.txt"):
        message.add_attachment(INVOICE, filename=name)
    document = read(bytes(message), "mail.eml")
    field = next(
        each.field for each in understand(sources_of(document)[2]) if each.title == "Total"
    )
    _, one, two = sources_of(document, corrections=[Correction(field, "9", "Ann")])
    assert [invoices_in(source)[0].total.value for source in (one, two)] == [5, 9]


def test_a_contract_gives_its_terms():
    law = "This Agreement is governed by the laws of the State of Ohio."
    assert understood(f"SUPPLY AGREEMENT\n{law}")["terms.governing_law"].evidence.quote == law


@pytest.mark.parametrize(
    ("field", "value", "accepted"),
    [
        ("invoice.total", "1,250.00", True),
        ("invoice.total", "lots", False),
        ("bill.pdf/invoice.2.date", "03/04/2026", False),
        ("invoice.date", "2026-04-03", True),
        ("invoice.currency", "eur", True),
    ],
)
def test_a_correction_that_cannot_be_read_is_refused_with_advice(field, value, accepted):
    assert (correction_fault(field, value) is None) is accepted
