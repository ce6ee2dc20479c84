"""`coldread batch`: reminders from a receivables sheet, with a plan to approve first."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from reviewapp.batch.method import PLAN, ReminderBatch
from reviewapp.batch.model import BatchRequest, BatchResult, Plan, Standing
from reviewapp.batch.package import package
from reviewapp.cli.common import (
    BadInput,
    Exit,
    LocalFiles,
    NoResult,
    add_cap_option,
    add_engine_option,
    add_json_option,
    chosen_engine,
    iso_date,
    print_json,
    today,
    user_cache,
    write_file,
)
from reviewapp.jobs.model import FINAL, Outcome, Tools
from reviewapp.jobs.pool import run_to_end
from reviewapp.llm.meter import MemoryMeter
from reviewapp.review.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sheet", type=Path)
    add("drafts", type=Path, nargs="*", metavar="DRAFT", help="a reminder, or a folder of them")
    add("--template", type=Path, metavar="FILE", help="for the overdue rows that have no draft")
    add("--as-of", type=iso_date, default=today(), metavar="DATE", help="the default is today")
    add("--sender", default="", metavar="NAME", help="fills {sender}")
    add("--notes", type=Path, metavar="FILE", help="read if it exists, and written for next time")
    add("--out", type=Path, default=Path("reminders.zip"), metavar="ZIP")
    add("--yes", action="store_true", help="run without asking for the plan to be approved")
    add_cap_option(parser)
    add_engine_option(parser)
    add_json_option(parser)


def run(options: argparse.Namespace) -> Exit:
    files = LocalFiles()
    request = _request(options, files)
    tools = Tools(open_file=files.open, readings=user_cache(), meter=MemoryMeter(options.cap))
    result = _run(request, tools)
    print(*_plan_lines(result.plan), sep="\n", file=sys.stderr if options.json else sys.stdout)
    if not options.yes and _approves():
        result = _run(request := replace(request, approved=True), tools)
    if result.good:
        write_file(options.out, package(request, result, files.open))
    if options.notes:
        write_file(options.notes, result.plan.notes.encode())
    if options.json:
        print_json(result)
    else:
        print(*_result_lines(result, options.out), sep="\n")
    return _status(result)


def _request(options: argparse.Namespace, files: LocalFiles) -> BatchRequest:
    has_notes = options.notes and options.notes.exists()
    notes = files.open(files.add(options.notes).sha256) if has_notes else b""
    return BatchRequest(
        sheet=files.add(options.sheet),
        as_of=options.as_of,
        drafts=tuple(files.add_all(options.drafts)),
        template=files.add(options.template) if options.template else None,
        sender=options.sender,
        notes=notes.decode("utf-8-sig", errors="replace"),
        engine=chosen_engine(options),
        approved=options.yes,
    )


def _run(request: BatchRequest, tools: Tools) -> BatchResult:
    results = run_to_end(ReminderBatch(request), tools)
    if (planning := results.receipts[PLAN.key]).outcome is Outcome.MISSING:
        raise BadInput(planning.reason)
    if result := results.artifact(FINAL, BatchResult):
        return result
    raise NoResult(results.receipts[FINAL].reason)


def _approves() -> bool:
    if not sys.stdin.isatty():
        return False
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().casefold() in ("y", "yes")


def _status(result: BatchResult) -> Exit:
    plan = result.plan
    if plan.held or result.held or plan.rows_without_draft or plan.drafts_without_row:
        return Exit.FAULT_FOUND
    return Exit.OK if result.approved and not result.incomplete_because else Exit.INCOMPLETE


def _plan_lines(plan: Plan) -> Iterator[str]:
    standings = Counter(row.standing for row in plan.rows)
    counts = ", ".join(f"{standings[each]} {each.replace('_', ' ')}" for each in Standing)
    yield f"On {plan.as_of}: {counts}."
    yield from plan.totals
    yield from (f"Held: {row.name}, {row.customer}. {row.reason}" for row in plan.held)
    yield from (f"Note on {row.name}: {remark}" for row in plan.rows for remark in row.remarks)
    yield from (f"To draft: {row.name}, {row.customer}" for row in map(plan.row, plan.to_draft))
    yield from (f"To check: {match.draft}" for match in plan.to_check)
    yield from (f"No draft: {plan.row(number).name}" for number in plan.rows_without_draft)
    yield from (f"No row: {name}" for name in plan.drafts_without_row)
    yield f"Estimated cost: {'not known' if plan.estimate is None else f'${plan.estimate}'}"


def _result_lines(result: BatchResult, out: Path) -> Iterator[str]:
    yield from (f"Not checked: {reason}" for reason in result.incomplete_because)
    if not result.approved:
        yield "Nothing was drafted. To approve this plan, run it again with --yes."
        return
    for reminder in result.reminders:
        for fault in reminder.faults:
            quote = f"“{fault.quote}”: " if fault.quote else ""
            yield f"Held: {reminder.file}: {quote}{fault.reason}"
        if reminder.not_traced:
            yield f"Not traced in {reminder.file}: {'; '.join(reminder.not_traced)}"
    where = f", in {out}" if result.good else ""
    yield f"{counted(len(result.good), 'reminder')} passed{where}; {len(result.held)} held."
