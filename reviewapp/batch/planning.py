"""The plan that the user approves: what will be drafted, what is held, and what it will cost."""

from collections.abc import Sequence
from decimal import Decimal

from reviewapp.batch.directory import Directory
from reviewapp.batch.model import BadBatch, BatchRequest, Match, Plan, Receivable, Standing
from reviewapp.batch.notes import parse_notes
from reviewapp.batch.sheet import read_sheet, total_remarks
from reviewapp.batch.template import placeholders_in, values_for
from reviewapp.documents.model import Document
from reviewapp.llm.config import Engine
from reviewapp.review.estimate import cost_of


def make_plan(
    request: BatchRequest, document: Document, drafts: Sequence[Document], template: str | None
) -> Plan:
    notes = parse_notes(request.notes)
    sheet = read_sheet(document, notes, request.as_of)
    if not sheet.rows:
        raise BadBatch(f"{document.name}: it has headings and no rows. Check the export.")
    if template is not None:
        _check_template(template, sheet.rows[0], request)
    directory = Directory(sheet.rows)
    matches = [
        Match(draft.name, tuple(row.number for row in directory.rows_for(draft.text)))
        for draft in drafts
    ]
    covered = {number for match in matches for number in match.rows}
    bare = tuple(
        row.number
        for row in sheet.rows
        if row.standing is Standing.OVERDUE and row.number not in covered
    )
    to_draft, to_check = bare if template else (), tuple(m for m in matches if m.rows)
    held = (row for row in sheet.rows if row.standing is Standing.HELD)
    return Plan(
        as_of=request.as_of,
        rows=sheet.rows,
        totals=tuple(total_remarks(sheet)),
        to_draft=to_draft,
        to_check=to_check,
        rows_without_draft=() if template else bare,
        drafts_without_row=tuple(match.draft for match in matches if not match.rows),
        estimate=_estimate(request, len(to_check) + bool(to_draft)),
        notes=str(notes.after_run(sheet.layout.mapping, held, request.as_of)),
    )


def _check_template(template: str, row: Receivable, request: BatchRequest) -> None:
    known, used = values_for(row, request.as_of, request.sender), placeholders_in(template)
    name = request.template.name if request.template else "The template"
    if unknown := [each for each in used if each not in known]:
        raise BadBatch(f"{name}: nothing fills {{{unknown[0]}}}. Use one of: {', '.join(known)}.")
    if not used:
        raise BadBatch(f"{name}: it has no placeholder. Put in {{customer}} and {{balance}}.")


def _estimate(request: BatchRequest, readings: int) -> Decimal | None:
    if request.engine is Engine.RULES:
        return Decimal("0.00")
    return cost_of([], calls=readings)
