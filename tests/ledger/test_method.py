"""A run from end to end, and above all what it refuses to pass."""

import zipfile
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from io import BytesIO

import pymupdf
import pytest

from reviewapp.documents.places import boxes
from reviewapp.documents.reading import read
from reviewapp.jobs.model import Delivery, FileRef, Outcome
from reviewapp.ledger import monthly
from reviewapp.ledger.model import Ledger, LedgerRequest, Standing
from reviewapp.runs.files import file_store
from reviewapp.runs.selectors import final_result
from reviewapp.runs.services import run_start
from tests.support.statements import british, ledger_of, month, records, sections, with_recap


@pytest.fixture(scope="module")
def quarter():
    months = [month(date(2026, 1, 1), count=5)]
    for seed in (2, 3):
        months.append(month(months[-1].end + timedelta(1), months[-1].closing, count=5, seed=seed))
    return months


def files(*months):
    return {f"{each.start}.pdf": sections(each) for each in months}


def test_statements_in_any_order_make_one_ledger_with_a_receipt_for_each_job(quarter):
    ledger = ledger_of(files(*reversed(quarter)))
    assert [records(each) for each in ledger.statements] == [each.truth for each in quarter]
    assert ledger.standing is Standing.BALANCED
    stages = [each.job.stage for each in ledger.receipts if each.outcome is Outcome.VERIFIED]
    assert [stages.count(stage) for stage in ("extract", "settle", "check")] == [6, 3, 6]


def test_one_pdf_may_hold_them_all(quarter):
    whole = pymupdf.open()
    for each in quarter:
        whole.insert_pdf(pymupdf.open(stream=sections(each)))
    ledger = ledger_of({"all.pdf": whole.tobytes()})
    assert [each.pages for each in ledger.statements] == [(1,), (2,), (3,)]
    assert ledger.standing is Standing.BALANCED


def test_each_row_can_be_shown_on_its_page_even_inside_an_archive(quarter):
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, pdf in files(*quarter[:2]).items():
            archive.writestr(name, pdf)
    ledger = ledger_of({"all.zip": content.getvalue()})
    document = read(content.getvalue(), "all.zip")
    assert ledger.standing is Standing.BALANCED
    for entry in ledger.statements[1].extract.entries:
        assert f"{abs(entry.amount):,.2f}" in entry.place.evidence.span.of(document.text)
        assert boxes(document, entry.place.evidence.span)


def test_a_wrong_closing_balance_is_held_with_its_gap_and_no_row_is_touched(quarter):
    truth = quarter[0]
    ledger = ledger_of({"bank.pdf": sections(truth, closing=truth.closing + 90)})
    [statement] = ledger.statements
    assert (ledger.standing, statement.extract.gap) == (Standing.DOES_NOT_BALANCE, 90)
    assert "a gap of $90.00" in statement.causes[0]
    assert records(statement) == truth.truth


def test_a_missing_page_is_named():
    pdf = pymupdf.open(stream=with_recap(month(count=90)))
    pdf.delete_page(1)
    [statement] = ledger_of({"bank.pdf": pdf.tobytes()}).statements
    assert not statement.balanced
    assert statement.causes[1].startswith("Page 2 is missing")


def test_a_missing_month_is_named(quarter):
    ledger = ledger_of(files(quarter[0], quarter[2]))
    assert [each.missing_months for each in ledger.breaks] == [(date(2026, 2, 1),)]
    assert ledger.standing is Standing.INCOMPLETE


def test_each_closing_balance_must_be_the_next_opening(quarter):
    jump = replace(quarter[1], opening=quarter[1].opening + 7)
    ledger = ledger_of(files(quarter[0], jump))
    assert ([each.gap for each in ledger.breaks], ledger.standing) == (
        [7],
        Standing.DOES_NOT_BALANCE,
    )


def test_a_second_copy_is_counted_once(quarter):
    ledger = ledger_of({"a.pdf": sections(quarter[0]), "b.pdf": sections(quarter[0])})
    assert (len(ledger.statements), ledger.repeats) == (
        1,
        ("b.pdf repeats a.pdf, and is counted once.",),
    )


def test_a_file_that_cannot_be_read_is_named_and_the_rest_are_kept(quarter):
    ledger = ledger_of({"empty.pdf": b"", "good.pdf": british(quarter[0])})
    assert [each.held for each in ledger.statements] == [False]
    assert ledger.unread[0].startswith("empty.pdf: It is empty.")
    assert ledger.standing is Standing.INCOMPLETE


def test_a_file_that_is_no_statement_is_held():
    [statement] = ledger_of({"note.txt": b"Lunch on 3 March 2026?"}).statements
    assert "Check that this is a bank statement." in statement.causes[0]


def test_a_settlement_that_adjusts_a_row_is_rejected(quarter, monkeypatch):
    settle = monthly.settle_by_rules

    def force_a_match(twins, **options):
        settlement = settle(twins, **options)
        first, *rest = settlement.extract.entries
        entries = (replace(first, amount=first.amount + settlement.extract.gap), *rest)
        return replace(settlement, extract=replace(settlement.extract, entries=entries))

    monkeypatch.setattr(monthly, "settle_by_rules", force_a_match)
    pdf = sections(quarter[0], closing=quarter[0].closing + Decimal("0.01"))
    [statement] = ledger_of({"bank.pdf": pdf}).statements
    assert not statement.balanced
    assert any("a row that neither extractor read" in cause for cause in statement.causes)


def test_one_reading_alone_does_not_pass_a_month(quarter, monkeypatch):
    extract = monthly.extract_by_rules
    monkeypatch.setattr(
        monthly,
        "extract_by_rules",
        lambda *given, second: Delivery("done") if second else extract(*given, second=False),
    )
    [statement] = ledger_of(files(quarter[0])).statements
    assert (statement.balanced, statement.held) == (True, True)


def test_the_workers_run_it_from_a_stored_request(quarter, team, owner, finish_runs):
    stored = file_store(team=team, content=sections(quarter[0]))
    request = LedgerRequest((FileRef("bank.pdf", stored.sha256),))
    run = run_start(team=team, method="ledger", request=request, actor=owner)
    finish_runs()
    run.refresh_from_db()
    assert records(final_result(run, Ledger).statements[0]) == quarter[0].truth
