"""A batch of reminders, in the form that Celery and the thread pool both run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from msgspec.json import decode

from reviewapp.batch.drafting import audit, gather
from reviewapp.batch.model import BadBatch, BatchRequest, BatchResult, Fault, Plan, Reminder
from reviewapp.batch.planning import make_plan
from reviewapp.batch.template import DEFAULT
from reviewapp.documents.model import Document
from reviewapp.jobs.model import FINAL, Delivery, Job, JobFailed, Outcome, Results, Tools
from reviewapp.jobs.reading import Reading, document_in
from reviewapp.llm.config import Engine
from reviewapp.review.stages import Stage, subject_of
from reviewapp.review.verdict import gaps_in_jobs

SHEET, TEMPLATE = "sheet", "template"
Reminders = tuple[Reminder, ...]

PLAN = Job(
    key="plan",
    stage="plan",
    reviewer="auditor",
    title="Test each row",
    artifact="Every row with its standing, and each draft matched to its rows",
    check="Each row stands in the sheet where it is said to",
)
DRAFT = Job(
    key="draft",
    stage="draft",
    reviewer="drafter",
    title="Draft the reminders",
    artifact="The text of each reminder",
    check="There is one for each that the plan calls for",
)
AUDIT = replace(
    DRAFT,
    key="trace",
    stage=Stage.SELF_AUDIT,
    reviewer="self-auditor",
    title="Trace each figure, name and date",
    artifact="Each reminder with its faults",
)
RESULT = Job(
    key=FINAL,
    stage=Stage.VERDICT,
    reviewer="coldread",
    title="Result",
    artifact="The plan and the reminders",
    check="No reminder is passed for a row that is held",
)


@dataclass(frozen=True, slots=True)
class _Step:
    """How a job makes its artifact, and what is wrong with the one that was stored."""

    make: Callable[[Results], object]
    fault_in: Callable[[bytes, Results], str | None]


class ReminderBatch:
    def __init__(self, request: BatchRequest) -> None:
        self.request = request
        self._drafts = {f"draft-{n}": draft for n, draft in enumerate(request.drafts, 1)}
        template = {TEMPLATE: request.template} if request.template else {}
        self._reading = Reading({SHEET: request.sheet, **template, **self._drafts})
        self._steps = {
            PLAN.key: _Step(self._plan, self._misplaced_row),
            DRAFT.key: _Step(self._drafted, _missing_reminder),
            AUDIT.key: _Step(self._traced, _missing_reminder),
            RESULT.key: _Step(self._result, _held_row_passed),
        }

    def next_jobs(self, results: Results) -> list[Job]:
        return results.next_of(self._stages(results))

    def _stages(self, results: Results) -> Iterator[list[Job]]:
        yield from self._reading.stages(results)
        yield [PLAN]
        if self.request.approved and results.receipts[PLAN.key].outcome is Outcome.VERIFIED:
            yield [DRAFT]
            yield [AUDIT]
            yield list({job.key: job for job in self._cold_readings(results).values()}.values())
        yield [RESULT]

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery:
        if job.stage in (Stage.READ, Stage.OCR):
            return self._reading.perform(job, tools)
        if step := self._steps.get(job.key):
            return Delivery(step.make(results))
        # Imported here, since it loads the SDK.
        from reviewapp.batch.cold_reading import read_cold

        plan, reminders = results.needed(PLAN.key, Plan), results.needed(AUDIT.key, Reminders)
        return read_cold(job, tools, plan, reminders[int(subject_of(job))])

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        if job.stage in (Stage.READ, Stage.OCR):
            return self._reading.check(job, artifact)
        if step := self._steps.get(job.key):
            return step.fault_in(artifact, results)
        decode(artifact, type=list[Fault])
        return None

    def _plan(self, results: Results) -> Plan:
        sheet = self._document(results, SHEET)
        try:
            return make_plan(self.request, sheet, self._supplied(results), self._template(results))
        except BadBatch as error:
            raise JobFailed(str(error)) from error

    def _misplaced_row(self, artifact: bytes, results: Results) -> str | None:
        text = self._document(results, SHEET).text
        places = (row.evidence for row in decode(artifact, type=Plan).rows)
        return None if all(p.span.of(text) == p.quote for p in places) else "A row is misplaced."

    def _drafted(self, results: Results) -> list[Reminder]:
        plan, template = results.needed(PLAN.key, Plan), self._template(results) or ""
        supplied = {draft.name: draft.text for draft in self._supplied(results)}
        return list(gather(self.request, plan, template, supplied))

    def _traced(self, results: Results) -> list[Reminder]:
        plan, template = results.needed(PLAN.key, Plan), self._template(results) or ""
        return list(audit(self.request, plan, template, results.needed(DRAFT.key, Reminders)))

    def _result(self, results: Results) -> BatchResult:
        plan = results.needed(PLAN.key, Plan)
        reminders = list(results.needed(AUDIT.key, Reminders)) if self.request.approved else []
        for index, job in self._cold_readings(results).items():
            faults = results.artifact(job.key, list[Fault]) or []
            if int(subject_of(job)) != index:
                # Of another reminder's faults, it shares those in the template's own words.
                faults = [
                    f for f in faults if f.quote and f.quote in (self._template(results) or "")
                ]
            if reason := results.receipts[job.key].reason:
                faults = [*faults, Fault(f"It was not fully checked. {reason}")]
            reminders[index] = replace(reminders[index], faults=tuple(faults))
        return BatchResult(
            engine=self.request.engine,
            approved=self.request.approved,
            plan=plan,
            reminders=tuple(reminders),
            incomplete_because=tuple(gaps_in_jobs(results.receipts.values())),
        )

    def _cold_readings(self, results: Results) -> dict[int, Job]:
        """The job that reads each reminder. Those from one template share the first one's."""
        if self.request.engine is Engine.RULES:
            return {}
        reminders = results.artifact(AUDIT.key, Reminders) or ()
        sound = [index for index, reminder in enumerate(reminders) if not reminder.faults]
        sample = next((index for index in sound if reminders[index].drafted), 0)
        read = {index: sample if reminders[index].drafted else index for index in sound}
        return {index: _cold_job(other, reminders[other]) for index, other in read.items()}

    def _template(self, results: Results) -> str | None:
        if self.request.template:
            return self._document(results, TEMPLATE).text
        return None if self.request.drafts else DEFAULT

    def _supplied(self, results: Results) -> list[Document]:
        return [draft for slot in self._drafts if (draft := document_in(results, slot))]

    def _document(self, results: Results, slot: str) -> Document:
        return document_in(results, slot) or results.needed(f"{Stage.READ}/{slot}", Document)


def _missing_reminder(artifact: bytes, results: Results) -> str | None:
    plan = results.needed(PLAN.key, Plan)
    is_whole = len(decode(artifact, type=Reminders)) == len(plan.to_check + plan.to_draft)
    return None if is_whole else "A reminder is missing."


def _held_row_passed(artifact: bytes, results: Results) -> str | None:
    held = {row.number for row in results.needed(PLAN.key, Plan).held}
    passed = {n for reminder in decode(artifact, type=BatchResult).good for n in reminder.rows}
    return "A held row was passed." if passed & held else None


def _cold_job(index: int, reminder: Reminder) -> Job:
    return Job(
        key=f"{Stage.COLD_PANEL}/{index}",
        stage=Stage.COLD_PANEL,
        reviewer="credit-controller",
        title=f"Cold reading of {reminder.file}",
        artifact="The faults that its source check did not reject",
        check="It is a list of faults",
    )
