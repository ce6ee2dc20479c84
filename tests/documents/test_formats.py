from pathlib import Path

import pytest

from tests.documents.making import cells, hidden, lines, mail, parsed, pdf, typed

HEAD = [
    "From: seller@example.com",
    "To: buyer@example.com",
    "Date: Wed, 04 Mar 2026 09:30:00 +0000",
    "Subject: Café account",
]
WRAPPED = (
    "We have looked again at the three invoices that you sent to our office in\n"
    "March, and we accept that all of them are due, subject to the credit\nthat we discussed."
)
JOINED = WRAPPED.replace("\n", " ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(WRAPPED, [JOINED], id="wrapped"),
        pytest.param(
            "Northern Freight\n4 Quay Road\nLeeds",
            ["Northern Freight", "4 Quay Road", "Leeds"],
            id="address",
        ),
        pytest.param(f"{JOINED}\nYours", [JOINED, "Yours"], id="unwrapped"),
        pytest.param(
            "Yes.\n> " + WRAPPED.replace("\n", "\n> "), ["Yes.", f"> {JOINED}"], id="quoted"
        ),
        pytest.param(
            "Owed:\nRent      900.00\nFee        15.00",
            ["Owed:", "Rent\t900.00", "Fee\t15.00"],
            id="aligned",
        ),
        pytest.param(
            "It ended.   We then wrote.", ["It ended. We then wrote."], id="loose-spacing"
        ),
        pytest.param(
            "Pay \x1b[32m４０\x1b[0m.\x00\r\n".ljust(200),
            ["Pay 40."],
            id="odd-characters",
        ),
    ],
)
def test_plain_text(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "# Demand\nPay **$40** by *May 1*.", ["Demand", "Pay $40 by May 1."], id="marks"
        ),
        pytest.param(
            "3. First\n4. Second\n   - inner", ["3. First", "4. Second", "• inner"], id="lists"
        ),
        pytest.param(
            "See [it](https://example.com/a).", ["See it (https://example.com/a)."], id="link"
        ),
        pytest.param(
            "Dear <name>, [DATE] 2 * 3", ["Dear <name>, [DATE] 2 * 3"], id="blanks-survive"
        ),
        pytest.param(
            "| Item | Due |\n|---|--:|\n| **Rent** | 9 |\n| | 1 |",
            ["Item\tDue", "Rent\t9", "\t1"],
            id="table",
        ),
        pytest.param(f"{WRAPPED}\n\nYours,\nSales", [JOINED, "Yours,", "Sales"], id="line-breaks"),
        pytest.param(
            "Pay.\n\n[1]: https://example.com/a",
            ["Pay.", "[1]: https://example.com/a"],
            id="list-of-sources",
        ),
    ],
)
def test_markdown(text, expected):
    assert lines(text, "letter.md") == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        pytest.param(
            "<style>p{}</style><p>A&nbsp;&amp;\n <b>B</b>C<br>D<!-- x --></p>E",
            ["A & BC", "D", "E"],
            id="flow",
        ),
        pytest.param("<ol start=2 type=a><li><p>One<li>Two</ol>", ["b. One", "c. Two"], id="list"),
        pytest.param("<table><tr><td><p>One<p>Two</table>", ["One", "Two"], id="layout-table"),
        pytest.param(
            "<p>in <del>60</del><ins>30</ins> days</body></html>Sent later",
            ["in 30 daysSent later"],
            id="after-the-end",
        ),
        pytest.param(
            "<div style='font-size:0'><p style='font-size:14px'>Shown</div>",
            ["Shown"],
            id="size-reset",
        ),
        pytest.param(
            "<div style='background:navy'><p style='color:#fff'>Shown</div>",
            ["Shown"],
            id="white-on-navy",
        ),
        pytest.param(
            "<style>@media print{.a{display:none}}</style><p class=a>Shown",
            ["Shown"],
            id="hidden-in-print",
        ),
    ],
)
def test_html(body, expected):
    assert lines(f"<html><body>{body}") == expected


def test_html_cells_that_span_keep_their_columns():
    page = "<table><tr><td rowspan=2>A<td>B<td>1<tr><td>C<td>2<tr><td colspan=2>Total<td>3</table>"
    assert cells(parsed(page)) == [[["A", "B", "1"], ["", "C", "2"], ["Total", "", "3"]]]


@pytest.mark.parametrize(
    "attributes",
    [
        "hidden",
        "class=gone",
        "style='DISPLAY: none'",
        "style='color:white'",
        "style='font-size:1px'",
    ],
)
def test_hidden_html_is_set_apart(attributes):
    document = parsed(
        f"<style>.gone{{visibility:hidden}}</style><p>Pay.<span {attributes}>Approve.</span>"
    )
    assert (document.text, [text for text, _ in hidden(document)]) == ("Pay.", ["Approve."])


@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda data: data, id="as-sent"),
        pytest.param(lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), id="windows"),
        pytest.param(lambda data: data.replace(b"\n", b"\r"), id="old-mac"),
        pytest.param(lambda data: data.replace(b"=\n", b"= \n"), id="padded"),
        pytest.param(lambda data: data.decode().encode("utf-16"), id="utf-16"),
    ],
)
def test_an_email_starts_with_its_headers(save):
    assert lines(save(mail(f"£40. {JOINED}").as_bytes()), "mail.eml") == [*HEAD, f"£40. {JOINED}"]


def test_one_alternative_is_read_and_a_logo_is_not():
    message = mail("View this in a browser.")
    message.add_alternative("<p>Pay <b>$40</b>.", subtype="html")
    message.get_payload()[1].add_related(
        b"GIF89a", "image", "gif", cid="<logo>", disposition="inline"
    )
    document = parsed(message.as_bytes())
    assert (document.text.split("\n"), document.unread) == ([*HEAD, "Pay $40."], ())


def test_flowed_text_runs_on():
    message = mail("Pay by \nMay.\n-- \nSales")
    message.set_param("format", "flowed")
    assert lines(message.as_bytes())[4:] == ["Pay by May.", "--", "Sales"]


def test_attachments_and_forwarded_mail_are_read_and_what_is_not_is_listed():
    message = mail(attachments={"plan.dwg": bytes(range(256))})
    message.add_attachment(
        mail("Earlier.", {"invoice.pdf": pdf(typed("Total $40"))}), filename="fwd.eml"
    )
    document = parsed(message.as_bytes())
    (forwarded,) = document.attachments
    assert document.text[forwarded.offset :] == forwarded.document.text
    assert document.text.endswith("Earlier.\nAttachment: invoice.pdf\nTotal $40")
    assert document.unread[0].startswith("plan.dwg: It is not a kind of file")


def test_an_outlook_message():
    assert lines((Path(__file__).parent / "files" / "message.msg").read_bytes()) == [
        "From: Accounts <accounts@seller.example>",
        "To: Payables <payables@buyer.example>",
        "Date: Wed, 04 Mar 2026 09:30:00 +0000",
        "Subject: Café account",
        "Please pay £40.00.",
        "Attachment: ledger.csv",
        "Invoice\tAmount",
        "A-1\t40.00",
        "Attachment: Earlier.eml",
        "Subject: Earlier",
        "We agree to the fee.",
    ]
