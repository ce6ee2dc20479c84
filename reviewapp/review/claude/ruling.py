"""Step two of the source check: a fresh instance says whether the passages bear it out."""

import json
from collections.abc import Sequence
from dataclasses import replace

from reviewapp.checks.model import Finding, Severity
from reviewapp.facts.sources import CaseFile
from reviewapp.jobs.asking import ask
from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import shipped_persona
from reviewapp.llm.prompt import Prompt, briefing, enclose
from reviewapp.review.artifacts import Docket, Entry, Raised
from reviewapp.review.claude.bundles import bundles, coverage, draft_parts
from reviewapp.review.claude.proof import Proof, from_sources, prove
from reviewapp.review.claude.shapes import Ruling, Rulings
from reviewapp.review.report import Status
from reviewapp.review.source_check import missing_proof, present
from reviewapp.review.vouching import NO_WORDS, untraced_operands, unvouched, vouched


def rule(job: Job, tools: Tools, case: CaseFile, entries: Sequence[Entry]) -> Delivery[Docket]:
    persona, draft = shipped_persona(job.reviewer), draft_parts(case, tools)
    docket = json.dumps(
        [_described(entry, case) for entry in entries], ensure_ascii=False, indent=1
    )
    task = f"{briefing(persona)}\n\n## The findings\n\n{enclose('findings', docket, tag='list')}"
    replies = [
        ask(
            job, tools, Prompt(sources=bundle, draft=draft, task=task, model=persona.model), Rulings
        )
        for bundle in bundles(case.uploads, tools, draft)
    ]
    ruled = []
    for entry in entries:
        rulings = [r for reply in replies for r in reply.rulings if r.id == entry.shown.id]
        if rulings:
            ruled.append(_applied(_deciding(rulings, entry.raised, case), entry, case))
    passed_over = len(entries) - len(ruled)
    shortfall = f"It did not rule on {passed_over} of the findings." if passed_over else None
    return Delivery(Docket(tuple(ruled)), shortfall, coverage(len(replies)))


def _described(entry: Entry, case: CaseFile) -> dict[str, object]:
    """A finding without the name of its reviewer, which should not sway the ruling."""
    raised, finding = entry.raised, entry.raised.finding
    description = {
        "id": entry.shown.id,
        "from_built_in_checks": raised.engine is Engine.RULES,
        "settled_by_arithmetic": finding.arithmetic,
        "severity": finding.severity,
        "draft_says": entry.shown.quote,
        "summary": finding.summary,
        "working": finding.working,
        "assumes": finding.assumes,
        "no_source_says": raised.no_source_says,
        "located_by_code": [f"{cited.file}: {cited.quote}" for cited in finding.evidence],
        "recomputed_by_code": [f"{s.label}: {s.expression} = {s.value}" for s in raised.sums],
        "NOT_in_the_draft": raised.lost_words,
        "NOT_in_any_document": raised.lost_quotes,
        "wrong_calculations": raised.wrong_sums,
        "not_traced": _untraced(raised, case) if raised.engine is Engine.CLAUDE else None,
    }
    return {name: value for name, value in description.items() if value}


def _untraced(raised: Raised, case: CaseFile) -> list[str]:
    finding, sums = raised.finding, raised.sums
    prose = " ".join([finding.summary, finding.working, finding.fix, *finding.assumes])
    figures = [edit.span.of(prose) for edit in unvouched(prose, case, sums, quotes=False)]
    figures += [o for each in sums for o in untraced_operands(each.expression, case, sums)]
    return list(dict.fromkeys(figures))


def _deciding(rulings: Sequence[Ruling], raised: Raised, case: CaseFile) -> Ruling:
    """Where the sources were read in parts, a passage that answers a finding outweighs silence."""
    answered = [r for r in rulings if r.ruling == "rejected" and prove(case, r.evidence).evidence]
    upheld = [r for r in rulings if r.ruling == "confirmed"]
    others = sorted((r for r in rulings if r not in upheld), key=lambda r: r.ruling == "rejected")
    # That no source says something must hold in every part.
    return (answered + (others + upheld if raised.no_source_says else upheld + others))[0]


def _applied(ruling: Ruling, entry: Entry, case: CaseFile) -> Entry:
    proof = prove(case, ruling.evidence, ruling.calculations)
    proof = replace(proof, evidence=from_sources(proof.evidence, case))
    reason = vouched(ruling.reason, case, entry.raised.sums + proof.sums)
    if entry.raised.engine is Engine.RULES:
        raised, status, reason = _on_rule(entry, ruling, proof, reason)
    else:
        raised, status, reason = _on_model(entry.raised, ruling, proof, reason)
    return Entry(raised, present(raised, case, entry.shown.id, status, reason), ruling.same_as)


def _on_rule(entry: Entry, ruling: Ruling, proof: Proof, reason: str) -> tuple[Raised, Status, str]:
    """A model may reject a reading of a clause by citing the source, and may not reject a sum."""
    raised, shown = entry.raised, entry.shown
    if ruling.ruling == "rejected" and proof.evidence and not raised.finding.arithmetic:
        return _with_proof(raised, proof), Status.REJECTED, reason
    if ruling.ruling == "confirmed":
        return raised, shown.status, reason
    return raised, shown.status, f"It stands, although the source checker doubted it: {reason}"


def _on_model(
    raised: Raised, ruling: Ruling, proof: Proof, reason: str
) -> tuple[Raised, Status, str]:
    raised = _with_proof(raised, proof)
    if ruling.ruling == "rejected" and proof.lost_quotes and not proof.evidence:
        return raised, Status.UNVERIFIED, "It was rejected on a passage that is in no document."
    if ruling.ruling == "rejected":
        return raised, Status.REJECTED, reason
    if ruling.ruling == "cannot_tell":
        return raised, Status.UNVERIFIED, reason
    # The checker raises no findings of its own, so it cannot make a note into a fault.
    if raised.finding.severity is not Severity.MINOR:
        raised = replace(raised, finding=replace(raised.finding, severity=ruling.severity))
    lacking = missing_proof(raised)
    return raised, Status.UNVERIFIED if lacking else Status.CONFIRMED, lacking or reason


def _with_proof(raised: Raised, proof: Proof) -> Raised:
    """The checker's own quotation or calculation makes up for one that did not hold."""
    cited = raised.finding.evidence
    new = [p for p in proof.evidence if not any(p.overlaps(other) for other in cited)]
    values = {each.value for each in raised.sums}
    finding = replace(raised.finding, evidence=(*cited, *new))
    return replace(
        raised,
        finding=_without(finding, raised.lost_quotes),
        sums=raised.sums + tuple(each for each in proof.sums if each.value not in values),
        lost_quotes=() if proof.evidence else raised.lost_quotes,
        wrong_sums=raised.wrong_sums[len(proof.sums) :],
    )


def _without(finding: Finding, invented: Sequence[str]) -> Finding:
    summary, working = finding.summary, finding.working
    for quote in filter(None, invented):
        summary, working = summary.replace(quote, NO_WORDS), working.replace(quote, NO_WORDS)
    return replace(finding, summary=summary, working=working)
