import pymupdf
import pytest

from reviewapp.documents.model import Role
from tests.documents.making import cells, lines, parsed, pdf, typed

BOLD = {"fontname": "hebo"}
WRAPPED = (
    "The Customer shall pay each invoice within thirty days of its date, with no set-off, unless",
    "Northern Freight Limited has agreed otherwise in writing and given notice under Section",
    "8.02 of this Agreement.",
)
LEFT = (
    "The Seller shall deliver the goods to the",
    "yard named in the order within fifteen",
    "days, and shall give the Buyer two days",
    "of warning before the delivery of any",
)
RIGHT = (
    "load that weighs more than one tonne.",
    "The Buyer shall inspect each load when",
    "it arrives and shall report any damage",
    "within three working days.",
)


def row(y, *texts, columns=(72, 200, 380, 470)):
    return [(x, y, text) for x, text in zip(columns, texts, strict=False) if text]


def rule(y):
    return lambda page: page.draw_line((70, y), (540, y))


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        pytest.param(typed(*WRAPPED), [" ".join(WRAPPED)], id="wrapped"),
        pytest.param(typed(*LEFT, leading=24), [" ".join(LEFT)], id="double-spaced"),
        pytest.param(
            typed(WRAPPED[0] + ".", "", "Next."), [WRAPPED[0] + ".", "Next."], id="spaced-apart"
        ),
        pytest.param(
            typed("Northern Freight Limited", "c/o The Secretary", "4 Quay Road", "Leeds"),
            ["Northern Freight Limited", "c/o The Secretary", "4 Quay Road", "Leeds"],
            id="address",
        ),
        pytest.param(
            typed(WRAPPED[0] + ";", "(b) pay interest."),
            [WRAPPED[0] + ";", "(b) pay interest."],
            id="next-item",
        ),
        pytest.param(
            typed(WRAPPED[0] + " thirty", "(30) days pass."),
            [WRAPPED[0] + " thirty (30) days pass."],
            id="not-an-item",
        ),
        pytest.param(
            typed("Subject: " + WRAPPED[0], "Invoice date: 4 March"),
            ["Subject: " + WRAPPED[0], "Invoice date: 4 March"],
            id="labels",
        ),
        pytest.param(
            [(72, 150, "3.1"), (110, 150, "Fees are due.")],
            ["3.1 Fees are due."],
            id="hanging-number",
        ),
        pytest.param(
            typed("pay it in full.", fontname="cour"), ["pay it in full."], id="typewriter"
        ),
        pytest.param(
            [(72, 150, "Total due"), (72.4, 150.3, "Total due")], ["Total due"], id="overprinted"
        ),
        pytest.param(typed("that that is is"), ["that that is is"], id="repeated-words"),
        pytest.param(
            [(72, 150, "Pay $1,000"), (122.3, 146, "2", {"fontsize": 6})],
            ["Pay $1,000[2]"],
            id="note-mark",
        ),
        pytest.param(
            typed(*RIGHT, x=320) + typed(*LEFT),
            [" ".join(LEFT + RIGHT)],
            id="columns-drawn-out-of-order",
        ),
    ],
)
def test_lines_become_paragraphs(marks, expected):
    assert lines(pdf(marks)) == expected


@pytest.mark.parametrize(
    ("head", "tail", "elsewhere", "joined"),
    [
        ("termi-", "nation", "", "termination"),
        ("third-", "party", "", "third-party"),
        ("forty-", "five", "", "forty-five"),
        ("AB-", "4471", "", "AB-4471"),
        ("over-", "payment", "", "overpayment"),
        ("co-", "operate", "We co-operate.", "co-operate"),
        ("non-", "renewal", "A nonrenewal.", "nonrenewal"),
        ("pre-", "and", "", "pre- and"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_is_kept_only_if_it_is_real(head, tail, elsewhere, joined):
    marks = typed(f"{WRAPPED[0]} {head}", f"{tail} applies.", "", elsewhere)
    assert lines(pdf(marks))[0].endswith(f" {joined} applies.")


def test_a_sentence_runs_over_a_page_break_past_header_and_footer():
    def page(number, *body):
        return [(72, 40, "Supply Agreement"), *typed(*body), (290, 760, f"- {number} -")]

    document = parsed(pdf(page(1, "Terms.", "", *LEFT), page(2, *RIGHT), page(3, "Signed.")))
    assert document.text.split("\n") == [
        "Supply Agreement",
        "Terms.",
        " ".join(LEFT + RIGHT),
        "Signed.",
    ]
    assert document.blocks[0].role is Role.MARGIN
    assert [
        document.page_at(document.text.index(word)) for word in ("Seller", "tonne", "Signed")
    ] == [1, 2, 3]


def test_a_footnote_and_a_stamped_number_stay_out_of_the_sentence():
    first = [
        *typed(*LEFT, y=600),
        (72, 690, "1 Unless agreed.", {"fontsize": 8}),
        (72, 760, "Bundle AB-0041"),
    ]
    text = lines(pdf(first, [*typed(*RIGHT), (72, 760, "Bundle AB-0042")]))
    assert " ".join(LEFT + RIGHT) in text
    assert {"1 Unless agreed.", "Bundle AB-0041", "Bundle AB-0042"} < set(text)


def test_page_numbers_of_an_earlier_printing_are_taken_out_of_mid_page():
    pages = [
        [*typed(*LEFT), (290, 220, str(number)), *typed(*RIGHT, y=250)] for number in (7, 8, 9)
    ]
    assert lines(pdf(*pages)) == [" ".join(LEFT + RIGHT)] * 3


def test_each_invoice_in_a_batch_keeps_its_letterhead():
    def invoice(number):
        return [
            (72, 50, "Northern Freight", {"fontsize": 18}),
            *typed(f"Invoice {number}", "Total $5.00"),
        ]

    assert lines(pdf(invoice(17), invoice(31))).count("Northern Freight") == 2


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        pytest.param(
            row(150, "Date", "Details", "Debit", "Credit")
            + row(166, "03/04", "Rent", "900.00")
            + row(182, "03/09", "Refund", "", "15.00"),
            [
                [
                    ["Date", "Details", "Debit", "Credit"],
                    ["03/04", "Rent", "900.00", ""],
                    ["03/09", "Refund", "", "15.00"],
                ]
            ],
            id="empty-cells",
        ),
        pytest.param(
            row(150, "03/04", "PAYMENT TO NORTHERN", "900.00")
            + row(161, "", "REF 4471")
            + row(178, "03/09", "FEE", "15.00"),
            [[["03/04", "PAYMENT TO NORTHERN REF 4471", "900.00"], ["03/09", "FEE", "15.00"]]],
            id="wrapped-cell",
        ),
        pytest.param(
            row(144, "", "Review of the")
            + row(150, "03/04", "", "900.00")
            + row(156, "", "Lease")
            + row(175, "03/09", "Filing", "15.00"),
            [[["03/04", "Review of the Lease", "900.00"], ["03/09", "Filing", "15.00"]]],
            id="centred-cells",
        ),
        pytest.param(
            [(72, 150, "Item"), (380, 150, "Due"), (72, 166, "Rent"), (440, 166, "900.00")],
            [[["Item", "Due"], ["Rent", "900.00"]]],
            id="heading-left-of-its-figures",
        ),
        pytest.param(
            typed(
                "Northern Freight and Sons Limited",
                "4 Quay Road, Old Harbour",
                "Leeds, West Yorkshire, England",
            )
            + typed(
                "Invoice number: A-100 of 2026",
                "Invoice date: 4 March 2026",
                "Due date: 3 April 2026",
                x=320,
            ),
            [
                [
                    ["Northern Freight and Sons Limited", "Invoice number: A-100 of 2026"],
                    ["4 Quay Road, Old Harbour", "Invoice date: 4 March 2026"],
                    ["Leeds, West Yorkshire, England", "Due date: 3 April 2026"],
                ]
            ],
            id="header-blocks-are-not-columns",
        ),
        pytest.param(
            row(150, "Due date", "2026-04-03")
            + row(162, "Reference", "Spring order")
            + row(200, "Fee", "5.00"),
            [[["Due date", "2026-04-03"], ["Reference", "Spring order"], ["Fee", "5.00"]]],
            id="close-labels",
        ),
        pytest.param(
            [(72, 150, "Total" + "." * 60 + "$"), (300, 150, "99.00")],
            [[["Total", "$ 99.00"]]],
            id="leader-and-sign",
        ),
        pytest.param(
            typed(*LEFT[:2])
            + typed(*RIGHT[1:3], x=320)
            + typed(*LEFT[:2], y=182)
            + typed(*RIGHT[1:3], x=320, y=182)
            + typed("End", y=214)
            + typed("End", x=320, y=214)
            + [rule(169), rule(201)],
            [[[" ".join(LEFT[:2]), " ".join(RIGHT[1:3])]] * 2 + [["End", "End"]]],
            id="ruled-prose-is-not-columns",
        ),
    ],
)
def test_aligned_lines_become_tables(marks, expected):
    assert cells(parsed(pdf(marks))) == expected


def test_a_table_goes_on_over_the_page():
    first = row(600, "Date", "Details", "Debit") + row(616, "03/04", "Rent", "900.00")
    (table,) = cells(parsed(pdf(first, row(150, "03/09", "Fee", "15.00"))))
    assert [cells[2] for cells in table] == ["Debit", "900.00", "15.00"]


def test_a_table_across_the_page_ends_the_columns_above_it():
    total = [(72, 215, "Total"), (480, 215, "900.00")]
    marks = (
        typed(*LEFT)
        + typed(*RIGHT, x=320)
        + total
        + typed(*LEFT, y=240)
        + typed(*RIGHT, x=320, y=240)
    )
    assert lines(pdf(marks)) == [" ".join(LEFT + RIGHT), "Total\t900.00", " ".join(LEFT + RIGHT)]


def test_a_short_bold_line_is_a_heading():
    document = parsed(pdf([(72, 138, "Payment", BOLD), *typed(*WRAPPED)]))
    assert [block.role for block in document.blocks] == [Role.HEADING, Role.PARAGRAPH]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_page_reads_the_same(rotation):
    document = pymupdf.open(stream=pdf(typed(*WRAPPED)))
    document[0].set_rotation(rotation)
    assert lines(document.tobytes()) == [" ".join(WRAPPED)]


@pytest.mark.parametrize(
    ("last_column", "expected"),
    [
        (RIGHT[:1], [" ".join(LEFT + RIGHT[:1])]),
        ((RIGHT[1], "it arrives."), [" ".join((*LEFT, RIGHT[1], "it arrives."))]),
    ],
)
def test_a_last_column_of_a_line_or_two_is_still_a_column(last_column, expected):
    assert lines(pdf(typed(*LEFT) + typed(*last_column, x=320))) == expected


def test_a_remark_beside_a_wrapped_description_stays_in_its_row():
    (table,) = cells(parsed(pdf(typed(*LEFT) + typed("Paid in full.", x=320))))
    assert table[0][1] == "Paid in full."


@pytest.mark.parametrize(("y", "colour"), [(172, 0.85), (180, 0.85), (180, 0.3)])
def test_a_level_watermark_stays_out_of_the_sentence_beneath_it(y, colour):
    mark = (90, y, "COPY", {"fontsize": 60, "color": (colour,) * 3})
    assert lines(pdf([*typed(*WRAPPED), mark])) == [" ".join(WRAPPED), "COPY"]


def test_a_large_pale_title_is_no_watermark():
    title = (72, 120, "INVOICE", {"fontsize": 40, "color": (0.7,) * 3})
    assert lines(pdf([title, *typed(*WRAPPED)])) == ["INVOICE", " ".join(WRAPPED)]


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ([(72, 150, "Caf"), (88.5, 150, "´"), (87.6, 150, "e rent")], "Café rent"),
        ([(72, 150, "Cafe"), (88.5, 150, "´")], "Café"),
        ([(72, 150, "the Buyer´s rent")], "the Buyer´s rent"),
    ],
)
def test_an_accent_printed_over_a_letter_joins_it(marks, expected):
    assert lines(pdf(marks)) == [expected]
