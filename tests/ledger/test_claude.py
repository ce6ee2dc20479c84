"""The ledger's model jobs, against the real SDK and a scripted server."""

from datetime import date

import pytest

from reviewapp.llm.config import Engine
from tests.support.model_server import Fail
from tests.support.statements import Paper, ledger_of

RENT = {
    "quote": "03/02 Rent 10.00",
    "date": "2026-03-02",
    "description": "Rent",
    "amount": "-10.00",
    "balance": "",
}
FUEL = {
    "quote": "03/09 Fuel 20.00",
    "date": "2026-03-09",
    "description": "Fuel",
    "amount": "-20.00",
    "balance": "",
}
NO_OBJECTION = {"rows_on_statement": 2, "objections": []}


@pytest.fixture(scope="module")
def pdf():
    paper = Paper()
    paper.row((40, "Opening balance"), (-300, "100.00"))
    paper.row((40, "Closing balance"), (-300, "70.00"))
    paper.table("Withdrawals", [(40, "Date"), (100, "Description"), (-550, "Amount")])
    paper.row((40, "03/02"), (100, "Rent"), (-550, "10.00"))
    paper.row((40, "03/09"), (100, "Fuel"), (-550, "20.00"))
    return paper.finish()


def reading(*rows):
    return {
        "period_start": "2026-03-01",
        "period_end": "2026-03-31",
        "opening": [{"quote": "Opening balance 100.00", "amount": "100.00"}],
        "closing": [{"quote": "Closing balance 70.00", "amount": "70.00"}],
        "rows": rows,
        "could_not_check": [],
    }


def run(model, pdf, extractor, reconciler=None, checker=NO_OBJECTION):
    others = {"Reconciler": reconciler, "Record checker": checker}
    model.script = lambda call: extractor(call) if call.role == "Extractor" else others[call.role]
    [statement] = ledger_of({"bank.pdf": pdf}, Engine.CLAUDE).statements
    return statement


def calls_to(model, role):
    return [call for call in model.calls if call.role == role]


def test_two_identically_briefed_readers_and_two_checkers_pass_a_month(model, pdf):
    statement = run(model, pdf, lambda call: reading(RENT, FUEL))
    first, second = calls_to(model, "Extractor")
    assert first.raw == second.raw
    assert (statement.balanced, statement.held, len(model.calls)) == (True, False, 4)


def test_a_reader_is_told_the_gap_and_goes_back(model, pdf):
    statement = run(
        model,
        pdf,
        lambda call: reading(RENT, FUEL) if "lead to 90.00" in call.task else reading(RENT),
    )
    assert (statement.balanced, len(calls_to(model, "Extractor"))) == (True, 4)


def test_a_reader_goes_back_three_times_at_most(model, pdf):
    def extractor(call):
        return reading(RENT | {"description": "Rent" + "!" * call.task.count("lead to")})

    statement = run(model, pdf, extractor)
    assert (statement.extract.gap, len(calls_to(model, "Extractor"))) == (-20, 6)


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([RENT, FUEL | {"quote": "03/09 Adjustment 20.00"}], id="invented"),
        pytest.param([RENT | {"amount": "-30.00"}], id="adjusted"),
        pytest.param([RENT, RENT, RENT], id="one-row-three-times"),
    ],
)
def test_rows_that_force_a_match_are_not_taken(model, pdf, rows):
    statement = run(model, pdf, lambda call: reading(*rows))
    assert (statement.balanced, statement.held) == (False, True)


@pytest.mark.parametrize(("quote", "held"), [("03/02 Rent", False), ("2 March, rent", True)])
def test_the_reconciler_must_quote_the_statement(model, pdf, quote, held):
    replies = [reading(RENT, FUEL), reading(RENT | {"date": "2026-03-20"}, FUEL)]

    def script(call):
        if call.role == "Reconciler":
            right = "first" if "First: 2026-03-02" in call.task else "second"
            return {
                "decisions": [{"number": 1, "right": right, "quote": quote, "why": "So dated."}]
            }
        return replies.pop() if call.role == "Extractor" else NO_OBJECTION

    model.script = script
    [statement] = ledger_of({"bank.pdf": pdf}, Engine.CLAUDE).statements
    assert statement.held is held
    assert held or statement.extract.entries[0].date == date(2026, 3, 2)


@pytest.mark.parametrize(("quote", "held"), [("03/09 Fuel", True), ("03/09 Wine", False)])
def test_an_objection_holds_the_month_only_with_proof(model, pdf, quote, held):
    checker = NO_OBJECTION | {"objections": [{"quote": quote, "fault": "The date is wrong."}]}
    assert run(model, pdf, lambda call: reading(RENT, FUEL), checker=checker).held is held


def test_a_checker_that_fails_holds_the_month(model, pdf):
    statement = run(model, pdf, lambda call: reading(RENT, FUEL), checker=Fail(400))
    assert (statement.balanced, statement.held) == (True, True)
