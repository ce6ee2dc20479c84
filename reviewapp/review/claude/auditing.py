"""The self-audit by a model, which alone is shown the earlier drafts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from reviewapp.documents.model import Document
from reviewapp.documents.quotes import locate
from reviewapp.facts.sources import CaseFile
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import shipped_persona
from reviewapp.llm.prompt import briefing, enclose
from reviewapp.review.artifacts import Opinion, Raised
from reviewapp.review.claude.bundles import coverage
from reviewapp.review.claude.proof import claim_from, from_sources, prove
from reviewapp.review.claude.reviewing import raised_in, read_file
from reviewapp.review.claude.shapes import Reading
from reviewapp.review.report import CutLine
from reviewapp.review.self_audit import contradictions


def audit(
    job: Job, tools: Tools, case: CaseFile, drafts: Sequence[Document], keep_back: Decimal
) -> Delivery:
    persona = shipped_persona(job.reviewer)
    earlier = [enclose(draft.name, draft.text, tag="earlier-draft") for draft in drafts]
    task = "\n\n".join([briefing(persona), "## Earlier drafts", *(earlier or ["There are none."])])
    readings = read_file(job, tools, case, persona, task, keep_back)
    audited = (claim_from(claim, case) for reading in readings for claim in reading.claims)
    claims = tuple(filter(None, audited))
    raised = raised_in(readings, persona, case)
    raised += tuple(
        Raised(finding=finding, reviewer=persona.slug, engine=Engine.CLAUDE)
        for finding in contradictions(claims, [each.finding for each in raised])
    )
    opinion = Opinion(
        raised=raised, claims=claims, cut_lines=tuple(_cut_lines(readings, case, drafts))
    )
    shortfall = None if claims else "It listed no claim that could be found in the letter."
    return Delivery(opinion, shortfall, coverage(len(readings)))


def _cut_lines(
    readings: Sequence[Reading], case: CaseFile, drafts: Sequence[Document]
) -> Iterator[CutLine]:
    for line in (line for reading in readings for line in reading.cut_lines):
        evidence = from_sources(prove(case, line.evidence).evidence, case)
        if not evidence or locate(line.draft_quote, case.letter.text):
            continue
        for draft in drafts:
            if span := locate(line.draft_quote, draft.text):
                yield CutLine(draft=draft.name, quote=span.of(draft.text), evidence=evidence)
                break
