"""The reviser: structured corrections in, edits out. It never sees an internal source."""

import json
import re
from collections.abc import Sequence

from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.sources import CaseFile
from reviewapp.jobs.asking import ask
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import shipped_persona
from reviewapp.llm.prompt import Prompt, briefing, enclose
from reviewapp.review.claude.bundles import bundles, draft_parts
from reviewapp.review.claude.proof import in_letter, prove
from reviewapp.review.claude.shapes import Edits, ProposedEdit
from reviewapp.review.dossier import Dossier
from reviewapp.review.redrafting import Change, without_clashes
from reviewapp.review.report import ReportFinding
from reviewapp.review.revising import corrections_for, redraft
from reviewapp.review.vouching import unvouched, vouched

TOO_LONG = "The sources are too long to show. Work from the passages quoted in the corrections."
FROM_INTERNAL = (
    "These words are wrong. The reasons are withheld, as they may draw on a confidential document. "
    "Correct the words from the sources here if you can; if not, leave them to the author."
)


def revise(job: Job, tools: Tools, dossier: Dossier, round_: int) -> Delivery:
    case, persona = dossier.case(round_ - 1), shipped_persona(job.reviewer)
    findings = corrections_for(dossier.results, round_)
    corrections = json.dumps([_correction(f, case) for f in findings], ensure_ascii=False, indent=1)
    draft = draft_parts(case, tools)
    parts = bundles([source for source in case.uploads if not source.internal], tools, draft)
    listed = enclose("corrections", corrections, tag="list")
    prompt = Prompt(
        sources=parts[0] if len(parts) == 1 else (TOO_LONG,),
        draft=draft,
        task=f"{briefing(persona)}\n\n## Corrections\n\n{listed}",
        model=persona.model,
    )
    reply = ask(job, tools, prompt, Edits)
    changes = without_clashes(filter(None, (_change(e, case, findings) for e in reply.edits)))
    notes = [] if len(parts) == 1 else ["The sources were too long, so it had the cited passages."]
    if dropped := len(reply.edits) - len(changes):
        notes.append(f"{dropped} of its edits could not be placed or proved, and were dropped.")
    shown = _wording_of(findings)
    left = [vouched(note, case, quotes=False, shown=shown) for note in reply.left_to_author]
    return Delivery(redraft(dossier, round_, changes, left), notes=(*notes, *left))


def _correction(finding: ReportFinding, case: CaseFile) -> dict[str, object]:
    internal = {source.name for source in case.uploads if source.internal}
    open_evidence = [cited for cited in finding.evidence if cited.file not in internal]
    correction: dict[str, object] = {
        "id": finding.id,
        "kind": finding.kind,
        "draft_says": finding.quote,
        "sources_say": [f"{cited.file}: {cited.quote}" for cited in open_evidence],
    }
    # A model that has read an internal source may repeat it without citing it.
    if len(open_evidence) < len(finding.evidence) or (internal and finding.engine is Engine.CLAUDE):
        return correction | {"fault": FROM_INTERNAL}
    return correction | {"fault": finding.summary, "working": finding.working, "fix": finding.fix}


def _change(
    proposed: ProposedEdit, case: CaseFile, asked: Sequence[ReportFinding]
) -> Change | None:
    answered = [finding for finding in asked if finding.id in proposed.corrections]
    span = _place(proposed.old, case, [f.span for f in answered if f.span])
    if span is None or not answered or not _figures_hold(proposed, answered, case):
        return None
    new = proposed.new if span.of(case.letter.text) == proposed.old else proposed.new.strip()
    return Change(Edit(span, new), tuple(finding.id for finding in answered))


def _figures_hold(
    proposed: ProposedEdit, answered: Sequence[ReportFinding], case: CaseFile
) -> bool:
    """Each new sum and date is printed, recomputed now, or was shown with the finding."""
    sums = prove(case, (), proposed.calculations).sums
    return not unvouched(proposed.new, case, sums, quotes=False, shown=_wording_of(answered))


def _wording_of(findings: Sequence[ReportFinding]) -> str:
    return " ; ".join(f"{found.summary} {found.working} {found.fix}" for found in findings)


def _place(old: str, case: CaseFile, marked: Sequence[Span]) -> Span | None:
    """Words that occur twice are changed only where a finding marks one of the places."""
    places = [Span(*m.span()) for m in re.finditer(re.escape(old), case.letter.text)] if old else []
    if len(places) > 1:
        return next((place for place in places if any(map(place.overlaps, marked))), None)
    return places[0] if places else in_letter(old, case)
