"""A model's cold reading of one reminder: it gets the draft and its rows, and no notes."""

from dataclasses import replace

from reviewapp.batch.model import Fault, Plan, Reminder
from reviewapp.checks.model import Severity
from reviewapp.documents.reading import plain_document
from reviewapp.facts.sources import CaseFile, Kind, Source
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import shipped_persona
from reviewapp.review.claude.reviewing import review
from reviewapp.review.claude.ruling import rule
from reviewapp.review.report import Status
from reviewapp.review.source_check import as_last_ruled, open_docket
from reviewapp.review.stages import PANEL, ruling_job


def read_cold(job: Job, tools: Tools, plan: Plan, reminder: Reminder) -> Delivery:
    case = _case(plan, reminder)
    reading = review(job, tools, case, shipped_persona(job.reviewer), rubric="")
    docket = open_docket(case, reading.artifact.raised, Engine.CLAUDE)
    dockets = [docket]
    if docket.needs_rulings:
        checker = replace(ruling_job(PANEL, 1), key=job.key)
        dockets.append(rule(checker, tools, case, docket.entries).artifact)
    faults = [
        Fault(
            found.summary if found.stops_letter else f"Not verified: {found.summary}",
            found.quote or "",
        )
        for found in (entry.shown for entry in as_last_ruled(dockets))
        if found.status is not Status.REJECTED and found.severity is not Severity.MINOR
    ]
    return Delivery(faults, reading.shortfall)


def _case(plan: Plan, reminder: Reminder) -> CaseFile:
    rows = [plan.row(number) for number in reminder.rows]
    table = "\n".join(
        "\t".join(line) for line in (rows[0].cells, *(r.cells.values() for r in rows))
    )
    return CaseFile(
        letter=Source(plain_document(reminder.text, "reminder"), Kind.CORRESPONDENCE),
        sources=(Source(plain_document(table, rows[0].evidence.file), Kind.LEDGER),),
        send_date=plan.as_of,
    )
