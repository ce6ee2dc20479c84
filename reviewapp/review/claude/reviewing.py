"""A persona's reading of the letter. All that it can be given is a `CaseFile` and its own brief."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from reviewapp.facts.sources import CaseFile
from reviewapp.jobs.asking import ask
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.personas import Persona, shipped_personas
from reviewapp.llm.prompt import Prompt, briefing
from reviewapp.review.artifacts import Opinion, Raised
from reviewapp.review.claude.bundles import bundles, coverage, draft_parts
from reviewapp.review.claude.proof import prove, raised_by
from reviewapp.review.claude.shapes import ChecklistAnswer, Reading
from reviewapp.review.report import Answer, ChecklistEntry
from reviewapp.review.vouching import vouched

_FIRMEST_FIRST = [Answer.CHECKED, Answer.DOES_NOT_APPLY, Answer.COULD_NOT_CHECK]


def review(
    job: Job, tools: Tools, case: CaseFile, persona: Persona, rubric: str
) -> Delivery[Opinion]:
    task = briefing(persona)
    if rubric:
        task += f"\n\n## The team's rubric\n\nThe draft must also meet these.\n\n{rubric}"
    readings = read_file(job, tools, case, persona, task)
    checklist = tuple(_checklist(persona, readings, case))
    opinion = Opinion(raised=raised_in(readings, persona, case), checklist=checklist)
    return Delivery(opinion, _shortfall(persona, checklist), coverage(len(readings)))


def read_file(
    job: Job,
    tools: Tools,
    case: CaseFile,
    persona: Persona,
    task: str,
    keep_back: Decimal = Decimal(0),
) -> list[Reading]:
    draft = draft_parts(case, tools)
    prompts = (
        Prompt(sources=bundle, draft=draft, task=task, model=persona.model)
        for bundle in bundles(case.uploads, tools, draft)
    )
    return [ask(job, tools, prompt, Reading, keep_back=keep_back) for prompt in prompts]


def raised_in(readings: Sequence[Reading], persona: Persona, case: CaseFile) -> tuple[Raised, ...]:
    return tuple(raised_by(persona.slug, f, case) for reading in readings for f in reading.findings)


def _checklist(
    persona: Persona, readings: Sequence[Reading], case: CaseFile
) -> Iterator[ChecklistEntry]:
    answers = [answer for reading in readings for answer in reading.checklist]
    for number, item in enumerate(persona.checklist, 1):
        if entries := [_entry(item, answer, case) for answer in answers if answer.item == number]:
            yield min(entries, key=lambda entry: _FIRMEST_FIRST.index(entry.answer))


def _entry(item: str, answer: ChecklistAnswer, case: CaseFile) -> ChecklistEntry:
    evidence = next(iter(prove(case, answer.evidence).evidence), None)
    if answer.answer is Answer.CHECKED and evidence is None:
        note = "It said that it had, but gave no passage that could be found."
        return ChecklistEntry(item=item, answer=Answer.COULD_NOT_CHECK, note=note)
    note = answer.note if vouched(answer.note, case) == answer.note else ""
    return ChecklistEntry(item=item, answer=answer.answer, note=note, evidence=evidence)


def _shortfall(persona: Persona, checklist: Sequence[ChecklistEntry]) -> str | None:
    if unanswered := len(persona.checklist) - len(checklist):
        return f"It left {unanswered} of the {len(persona.checklist)} items on its list unanswered."
    answers = {entry.answer for entry in checklist}
    # A team's own specialist may rightly have nothing to do. A shipped reviewer never has.
    had_work = Answer.COULD_NOT_CHECK in answers or persona in shipped_personas()
    if had_work and Answer.CHECKED not in answers:
        return "It could not show that it had checked anything."
    return None
