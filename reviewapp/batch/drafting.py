"""Makes the reminders that a plan calls for, and traces every reminder to its rows."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from reviewapp.batch.directory import Directory
from reviewapp.batch.model import BatchRequest, Fault, Plan, Receivable, Reminder
from reviewapp.batch.template import PLACEHOLDER, fill, placeholders_in, values_for
from reviewapp.batch.tracing import trace

_MAY_BE_BLANK = {"sender", "email"}


def gather(
    request: BatchRequest, plan: Plan, template: str, supplied: Mapping[str, str]
) -> Iterator[Reminder]:
    for match in plan.to_check:
        yield Reminder(file=match.draft, rows=match.rows, text=supplied[match.draft], drafted=False)
    used = placeholders_in(template)
    for row in map(plan.row, plan.to_draft):
        values = values_for(row, request.as_of, request.sender)
        blank = (name for name in used if not values[name] and name not in _MAY_BE_BLANK)
        yield Reminder(
            file=_file_name(row),
            rows=(row.number,),
            text=fill(template, values).strip(),
            drafted=True,
            faults=tuple(Fault(f"Its row has nothing to put in {{{name}}}.") for name in blank),
        )


def audit(
    request: BatchRequest, plan: Plan, template: str, reminders: Sequence[Reminder]
) -> Iterator[Reminder]:
    directory = Directory(plan.rows)
    fixed = f"{PLACEHOLDER.sub(' ', template)} {request.sender}"
    drafts_for = Counter(number for reminder in reminders for number in reminder.rows)
    for reminder in reminders:
        rows = [plan.row(number) for number in reminder.rows]
        own_words = fixed if reminder.drafted else request.sender
        traced = trace(reminder.text, rows, directory, request.as_of, own_words)
        twice = [
            Fault(f"{r.name} has more than one draft.") for r in rows if drafts_for[r.number] > 1
        ]
        faults = (*reminder.faults, *traced.faults, *twice)
        yield replace(reminder, faults=faults, not_traced=traced.not_traced)


def _file_name(row: Receivable) -> str:
    words = re.findall(r"[\w-]+", f"{row.customer} {row.invoice}")
    return f"{row.number:03} {' '.join(words)[:80]}.docx"
