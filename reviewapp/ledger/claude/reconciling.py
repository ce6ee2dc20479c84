"""A third model looks up each difference on the statement."""

from reviewapp.ledger.claude.desk import Desk
from reviewapp.ledger.claude.shapes import Decision, Decisions
from reviewapp.ledger.model import Settlement
from reviewapp.ledger.twins import Dispute, Ruling, Side, Twins
from reviewapp.llm.prompt import enclose, numbered

_SIDES = {"first": Side.FIRST, "second": Side.SECOND}


def settle_by_model(desk: Desk, twins: Twins) -> Settlement:
    questions = numbered(_question(twins, dispute) for dispute in twins.disputes)
    listed = enclose("differences", questions, tag="list")
    task = f"Say which reading is right in each of these.\n\n{listed}"
    decisions = {each.number: each for each in desk.ask(task, Decisions).decisions}
    rulings = {
        dispute: _ruling(decisions.get(number), desk)
        for number, dispute in enumerate(twins.disputes, 1)
    }
    return twins.settlement(rulings)


def _question(twins: Twins, dispute: Dispute) -> str:
    first, second = twins.versions(dispute)
    place = twins.place(dispute)
    where = f" on page {place.evidence.page}" if place else ""
    return f"The {dispute.subject}{where}. First: {first}. Second: {second}."


def _ruling(decision: Decision | None, desk: Desk) -> Ruling:
    if not decision:
        return Ruling(None, "The reconciler gave no answer.")
    if decision.right not in _SIDES:
        return Ruling(None, decision.why)
    span = desk.locate(decision.quote)
    if not span:
        return Ruling(None, "The reconciler quoted words that are not on the statement.")
    return Ruling(
        _SIDES[decision.right], f"{decision.why} It prints: “{span.of(desk.source.text)}”"
    )
