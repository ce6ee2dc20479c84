import json
from zipfile import ZipFile

import docx
import pytest

from reviewapp.cli import main
from reviewapp.documents.reading import read
from tests.support.panel import finding, finds, panel

HEADINGS = "Customer,Contact,Invoice,Invoice date,Due date,Billed,Paid,Balance"
ROWS = [
    "Alder Mill LLC,Ines Roth,A-101,2031-01-05,2031-02-04,$900.00,$200.00,$700.00",
    "Birch & Sons,Tom Ware,A-102,2031-01-06,2031-02-05,$1500.00,$400.00,$1300.00",
    "Total Plumbing,Ada Finch,A-103,2031-01-07,2031-02-06,$320.00,,$320.00",
    "Cedar Books,Lou Marsh,A-104,2031-02-01,2031-03-01,$50.00,$0.00,$50.00",
    "Dale Farm,Jo Kerr,A-105,2031-01-01,2031-01-31,$75.00,$75.00,$0.00",
]
TOTAL = "Total,,,,,$2845.00,$675.00,$2370.00"
DRAFT = (
    "March 1, 2031\n\nAlder Mill LLC\n\nDear Ines,\n\nInvoice A-101 for $900 was due on February "
    "4, 2031 and is 25 days overdue. Thank you for your payment of $200. The balance is $700. "
    "Please pay by March 15, 2031, or we may add 2% a month, which is $14."
)


@pytest.fixture
def batch(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*options, rows=(HEADINGS, *ROWS, TOTAL), drafts=(), engine="rules"):
        (tmp_path / "sheet.csv").write_text("\n".join(rows))
        names = [f"draft-{number}.txt" for number in range(len(drafts))]
        for name, text in zip(names, drafts, strict=True):
            (tmp_path / name).write_text(text)
        arguments = ["sheet.csv", *names, "--as-of", "2031-03-01", "--engine", engine, "--json"]
        status = main(["batch", *arguments, *options])
        output = capsys.readouterr()
        return json.loads(output.out) if status != 2 else output.err

    return run


def standings(result):
    return [row["standing"] for row in result["plan"]["rows"]]


def zipped_texts():
    with ZipFile("reminders.zip") as archive:
        return {name: read(archive.read(name), name).text for name in archive.namelist()}


def test_a_bad_row_holds_only_itself_and_explains_the_total(batch):
    result = batch("--yes")
    assert standings(result) == ["overdue", "held", "overdue", "not_yet_due", "paid"]
    reason = "Billed $1,500.00 less paid $400.00 is $1,100.00, not $1,300.00."
    assert result["plan"]["rows"][1]["reason"] == reason
    assert result["plan"]["totals"] == [
        "The total row is out by $200.00 across. All of that comes from what is held: A-102."
    ]
    texts = zipped_texts()
    assert list(texts) == ["001 Alder Mill LLC A-101.docx", "003 Total Plumbing A-103.docx"]
    assert "25 days overdue. The balance is $700.00." in texts["001 Alder Mill LLC A-101.docx"]


def test_nothing_is_drafted_until_the_plan_is_approved(batch, tmp_path):
    result = batch()
    assert (result["approved"], result["plan"]["to_draft"], result["reminders"]) == (
        False,
        [1, 3],
        [],
    )
    assert not (tmp_path / "reminders.zip").exists()


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Elm,,A-9,2031-01-01,2031-01-31,lots,,10.00", "“lots” under Billed is not a sum"),
        ("Elm,,A-9,2031-01-01,,10.00,,10.00", "no due date"),
        ("Elm,,A-9,2031-01-01,soon,10.00,,10.00", "“soon” under Due date is not a date"),
        ("Elm,,A-9,2031-01-01,02/03/2031,10.00,,10.00", "can be read two ways"),
        ("Elm,,A-9,2031-01-01,2030-01-31,10.00,,10.00", "before the date of the invoice"),
        (",,A-9,2031-01-01,2031-01-31,10.00,,10.00", "names no customer"),
        ("Elm,,A-8,2031-01-01,2031-01-31,10.00,,10.00", "Invoice A-8 is on 2 rows"),
    ],
)
def test_holds_a_row_that_cannot_be_relied_on(batch, row, reason):
    result = batch(rows=[HEADINGS, "Fir,,A-8,2031-01-01,2031-01-31,5.00,,5.00", row])
    assert reason in result["plan"]["rows"][1]["reason"]


def test_reads_other_headings_under_a_title_and_works_out_a_missing_balance(batch):
    rows = [
        "Aged debtors",
        "",
        "CLIENT NO;CLIENT;REF;DUE;AMOUNT;RECEIVED",
        "7;Elm;B1;28.01.2031;1.200,50;200,00",
    ]
    [row] = batch(rows=rows)["plan"]["rows"]
    assert (row["customer"], row["due_date"], row["balance"]) == ("Elm", "2031-01-28", "1000.50")


def test_names_a_column_that_it_cannot_find(batch):
    assert "no column was recognised for due_date" in batch(rows=["Customer,Balance", "Elm,1.00"])


def test_a_right_draft_passes_and_the_unmatched_are_reported(batch):
    result = batch("--yes", drafts=[DRAFT, "Dear Sam, Oak Hall owes $5."])
    assert [(r["file"], r["faults"], r["not_traced"]) for r in result["reminders"]] == [
        ("draft-0.txt", [], [])
    ]
    assert result["plan"]["drafts_without_row"] == ["draft-1.txt"]
    assert result["plan"]["rows_without_draft"] == [3]


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("balance is $700", "balance is $900", "The balance is $700.00."),
        ("payment of $200", "payment of $250", "The amount paid is $200.00."),
        (
            "which is $14",
            "which is $41",
            "This is not the balance, and nothing says what else it is.",
        ),
        ("Please pay by", "Kindly transfer $900 by", "The balance is $700.00."),
        ("was due on February 4", "has the due date April 4", "The due date is February 4, 2031."),
        ("is $700", "is £700", "The row is in USD."),
        ("February 4", "February 14", "The due date is February 4, 2031."),
        ("25 days", "35 days", "On March 1, 2031 it is 25 days overdue."),
        ("A-101", "A-110", "The sheet has no such invoice."),
        ("A-101", "A-103", "This belongs to another customer, Total Plumbing."),
        (
            "Thank you",
            "Birch and Sons, thank you",
            "This belongs to another customer, Birch & Sons.",
        ),
        ("Dear Ines", "Dear Lou", "The contact in the sheet is Ines Roth."),
    ],
)
def test_traces_every_figure_name_and_date(batch, right, wrong, fault):
    [reminder] = batch("--yes", drafts=[DRAFT.replace(right, wrong)])["reminders"]
    assert fault in [each["reason"] for each in reminder["faults"]]


def test_a_faithful_copy_of_a_bad_row_is_held(batch):
    [reminder] = batch("--yes", drafts=["Birch & Sons: invoice A-102. Please pay $1,300."])[
        "reminders"
    ]
    assert "is held" in reminder["faults"][0]["reason"]


def test_a_word_template_keeps_its_formatting_and_a_name_stays_text(batch):
    template = docx.Document()
    paragraph = template.add_paragraph("To {customer}: pay ")
    paragraph.add_run("{bal").bold = True
    paragraph.add_run("ance}. A reissue costs $25.")
    template.save("template.docx")
    rows = [HEADINGS, "<b>Elm</b> & {balance},,A-9,2031-01-01,2031-01-31,$10.00,,$10.00"]
    [reminder] = batch("--yes", "--template", "template.docx", rows=rows)["reminders"]
    with ZipFile("reminders.zip") as archive:
        [filled] = docx.Document(archive.open(reminder["file"])).paragraphs
    assert (
        filled.text
        == reminder["text"]
        == "To <b>Elm</b> & {balance}: pay $10.00. A reissue costs $25."
    )
    assert [run.text for run in filled.runs if run.bold] == ["$10.00"]
    assert reminder["not_traced"] == ["$25"]


def test_notes_carry_a_correction_to_the_next_run_and_never_to_a_cold_reviewer(
    batch, model, tmp_path
):
    batch("--notes", "notes.txt")
    notes = (tmp_path / "notes.txt").read_text()
    assert "balance = Balance" in notes
    corrected = notes.replace("[corrections]", "[corrections]\nA-102 balance = 1100.00")
    (tmp_path / "notes.txt").write_text(corrected)
    draft = "Birch & Sons: invoice A-102. Please pay $1,100."
    result = batch("--notes", "notes.txt", "--yes", drafts=[draft], engine="claude")
    assert result["reminders"][0]["faults"] == []
    assert result["plan"]["rows"][1]["remarks"][0].startswith("Held on 2031-03-01")
    [call] = model.calls
    assert "1300.00" in call.text
    assert not any(words in call.text for words in ("1100.00", "Held on", "notes"))


def test_a_models_confirmed_finding_holds_every_reminder_from_the_template(batch, model):
    model.script = panel({"Credit controller": finds(finding("Our records show", []))})
    result = batch("--yes", engine="claude")
    assert [len(reminder["faults"]) for reminder in result["reminders"]] == [1, 1]
    assert [call.role for call in model.calls] == ["Credit controller", "Source checker"]


def test_reads_date_serials_and_passes_over_a_row_of_dashes(batch):
    result = batch(rows=[HEADINGS, ",,,,,-,-,-", "Elm,,A-9,47849,47879,10.00,,10.00"])
    assert [row["due_date"] for row in result["plan"]["rows"]] == ["2031-01-31"]
    assert "no total row" in result["plan"]["totals"][0]


def test_a_models_finding_about_one_row_holds_that_reminder_alone(batch, model):
    model.script = panel({"Credit controller": finds(finding("Alder Mill LLC", []))})
    result = batch("--yes", engine="claude")
    assert [len(reminder["faults"]) for reminder in result["reminders"]] == [1, 0]


def test_a_sum_left_in_a_template_is_not_demanded(batch, tmp_path):
    (tmp_path / "template.txt").write_text("{customer}: the balance is {balance}. Please pay $700.")
    result = batch("--yes", "--template", "template.txt")
    assert [len(reminder["faults"]) for reminder in result["reminders"]] == [0, 1]
