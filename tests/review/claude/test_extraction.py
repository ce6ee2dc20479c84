from itertools import count

import pytest

from reviewapp.jobs.model import Outcome
from reviewapp.review.report import Verdict
from tests.support.panel import panel, review


def invoice(total):
    lines = "Description\tAmount\nSeals\t$40.00\nLabour\t$60.00\n"
    heading = "INVOICE\nInvoice No: 77\nInvoice date: March 1, 2031"
    return {"bill.txt": f"{heading}\n\n{lines}Total\t${total}\n"}


def row(label, amount):
    return {"quote": f"{label} | {amount}", "amount": amount}


def tallies(*rows):
    tally = {"file": "bill.txt", "label": "77", "rows": rows, "total": [row("Total", "130.00")]}
    return {"tallies": [tally], "could_not_check": []}


SEALS, LABOUR = row("Seals", "40.00"), row("Labour", "60.00")


def job(report, reviewer):
    return next(each for each in report.jobs if each.reviewer == reviewer)


def test_no_model_rereads_an_invoice_that_already_balances_and_the_receipt_says_so(model):
    report = review(sources=invoice("100.00"))
    assert all(call.shape != "Tallies" for call in model.calls)
    [balance] = [each for each in report.jobs if each.stage == "extract"]
    assert "no model reads them again: bill.txt" in balance.notes[0]


def test_twins_are_briefed_alike_go_back_once_and_are_not_forced_to_balance(model):
    model.script = panel({"Extractor": lambda call: tallies(SEALS, LABOUR)})
    report = review(sources=invoice("130.00"))
    asked = [call for call in model.calls if call.role == "Extractor"]
    assert (len(asked), len({call.raw for call in asked})) == (4, 2)
    assert sum("your rows come to 100.00" in call.task for call in asked) == 2
    assert "agree" in job(report, "reconciler").notes[0]
    assert any("reconciler" in found.reviewers for found in report.findings)


def test_a_row_invented_to_meet_the_total_is_dropped(model):
    model.script = panel({"Extractor": lambda call: tallies(SEALS, LABOUR, row("Sundry", "30.00"))})
    report = review(sources=invoice("130.00"))
    assert "not on the page" in job(report, "extractor").reason
    assert any(found.kind == "source_arithmetic" for found in report.findings)


@pytest.mark.parametrize(
    ("settled", "outcome"), [(True, Outcome.VERIFIED), (False, Outcome.PARTIAL)]
)
def test_a_third_reader_settles_a_difference_or_leaves_it_open(model, settled, outcome):
    arrivals = count()

    def extractor(call):
        if "last reading" in call.task:
            return tallies(SEALS) if "come to 40.00" in call.task else tallies(SEALS, LABOUR)
        return tallies(SEALS) if next(arrivals) else tallies(SEALS, LABOUR)

    answer = {"difference": 1, "printed": [LABOUR], "settled": settled, "why": "It is printed."}
    model.script = panel(
        {"Extractor": extractor, "Reconciler": lambda c: {"settlements": [answer]}}
    )
    report = review(sources=invoice("130.00"))
    assert job(report, "reconciler").outcome is outcome
    assert (report.verdict is Verdict.INCOMPLETE) is not settled


def test_extractors_who_read_nothing_do_not_count_as_agreeing(model):
    report = review(sources=invoice("130.00"))
    assert (job(report, "extractor").reason, report.complete) == (
        "It read nothing from bill.txt.",
        False,
    )
