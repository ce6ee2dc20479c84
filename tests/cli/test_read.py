import json
from email.message import EmailMessage

import pytest

from reviewapp.cli import main


@pytest.fixture
def read(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("COLDREAD_CACHE", str(tmp_path / "cache"))

    def run(content, *options):
        (tmp_path / "file").write_bytes(content)
        return main(["read", str(tmp_path / "file"), *options]), *capsys.readouterr()

    return run


def test_prints_the_text(read):
    assert read("Café terms".encode()) == (0, "Café terms\n", "")


def test_json_for_an_invoice(read):
    result = json.loads(
        read(b"Invoice 1041\n\nDate: 31 January 2026\n\nTotal: $2,100.00", "--json")[1]
    )
    invoice = {"number": "1041", "date": "2026-01-31", "total": "2100.00", "currency": "USD"}
    assert (result["kind"], result["terms"]) == ("invoice", None)
    assert invoice.items() <= result["invoice"].items()


@pytest.mark.parametrize("title", [b"SUPPLY AGREEMENT", b"AMENDMENT NO. 1"])
def test_json_for_a_contract_or_an_amendment(read, title):
    clause = "This Agreement shall renew automatically for successive three-year terms."
    result = json.loads(read(title + b"\n\n" + clause.encode(), "--json")[1])
    assert result["terms"]["renewal"] == [{"quote": clause, "page": None, "value": "P3Y"}]
    assert (result["terms"]["exit_fee"], result["invoice"]) == ([], None)


def test_an_unreadable_file_is_refused_in_one_line(read):
    status, out, error = read(b"", "--json")
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert error.startswith("file: It is empty.")


def test_a_part_left_unread_is_named(read):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "a@example.com", "b@example.com", "Bill"
    message.set_content("Attached.")
    message.add_attachment(b"%PDF-1.7 cut", "application", "pdf", filename="bill.pdf")
    status, out, error = read(bytes(message))
    assert (status, "Attached." in out, "bill.pdf" in error) == (3, True, True)
