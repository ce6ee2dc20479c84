"""A model that took no part compares the final records with the statement."""

from dataclasses import replace

from reviewapp.jobs.model import Delivery
from reviewapp.ledger.checking import Audit
from reviewapp.ledger.claude.desk import Desk
from reviewapp.ledger.claude.shapes import RecordCheck
from reviewapp.ledger.model import Extract
from reviewapp.llm.prompt import enclose, numbered


def check_by_model(desk: Desk, extract: Extract, audit: Audit) -> Delivery[Audit]:
    """Adds to what code found. An objection counts only if its quote is on the statement."""
    records = (
        f"Opening balance: {extract.opening}\nClosing balance: {extract.closing}\n"
        f"{numbered(map(str, extract.entries))}"
    )
    task = (
        f"Check these records. Money in is positive.\n\n{enclose('records', records, tag='list')}"
    )
    reply = desk.ask(task, RecordCheck)
    causes = [
        f"A checker objects: {objection.fault} The statement prints: “{span.of(desk.source.text)}”"
        for objection in reply.objections
        if (span := desk.locate(objection.quote))
    ]
    notes = []
    if unproven := len(reply.objections) - len(causes):
        notes.append(f"{unproven} of its objections quoted nothing on the statement.")
    if reply.rows_on_statement != len(extract.entries):
        notes.append(f"It counted {reply.rows_on_statement} rows, not {len(extract.entries)}.")
    return Delivery(replace(audit, causes=(*audit.causes, *causes)), notes=tuple(notes))
