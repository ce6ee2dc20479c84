"""The last job: every result of a review, put together as its report."""

from collections.abc import Iterator
from decimal import Decimal

from reviewapp.checks.model import ClaimStatus
from reviewapp.citations.resolving import citation_gaps
from reviewapp.facts.letter import send_date
from reviewapp.facts.sources import Kind
from reviewapp.jobs.model import FINAL, Receipt, Results
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import Seat
from reviewapp.review import caveats, verdict
from reviewapp.review.artifacts import Opinion
from reviewapp.review.claims import final_claims
from reviewapp.review.dossier import Dossier, draft_of
from reviewapp.review.hearings import (
    findings_after,
    findings_against_letter,
    gives_opinion,
    opinions_of,
)
from reviewapp.review.panel import seated
from reviewapp.review.report import (
    NotRun,
    Report,
    ReportJob,
    ReportLetter,
    ReportSource,
    Revision,
    Verdict,
)
from reviewapp.review.request import Level
from reviewapp.review.slots import LETTER, source_slots
from reviewapp.review.stages import MOST_ROUNDS, PANEL, Stage
from reviewapp.review.wording import reason_for


def assemble(dossier: Dossier) -> Report:
    request, results = dossier.request, dossier.results
    letter = dossier.document(LETTER)
    case = dossier.case() if letter else None
    text = letter.text if letter else ""
    findings, audits = findings_against_letter(results), opinions_of(results, PANEL)
    claims = final_claims(audits, findings, text)
    money = tuple(row for audit in audits for row in audit.money)
    jobs = tuple(_job(receipt, results) for receipt in _receipts(results))
    gaps = tuple(dict.fromkeys([*_gaps(dossier), *verdict.gaps_in_findings(findings)]))
    unchecked = sum(claim.status is ClaimStatus.NOT_CHECKABLE for claim in claims)
    also_unchecked = caveats.not_checked(request, case, money, jobs) if case else ()
    costs = [job.cost for job in jobs]
    return Report(
        verdict=verdict.decide(findings, gaps),
        reason=reason_for(findings, gaps, unchecked),
        complete=not gaps,
        engine=request.engine,
        level=int(request.level),
        send_date=send_date(case) if case else None,
        letter=ReportLetter(file=request.letter.name, sha256=request.letter.sha256, text=text),
        sources=tuple(_sources(dossier)),
        claims=tuple(claims),
        findings=tuple(findings),
        not_checked=tuple(dict.fromkeys([*gaps, *also_unchecked])),
        incomplete_because=gaps,
        warnings=tuple(caveats.warnings(request, case)) if case else (),
        cut_lines=tuple({c.quote: c for audit in audits for c in audit.cut_lines}.values()),
        money=money,
        timeline=tuple(event for audit in audits for event in audit.timeline),
        jobs=jobs,
        not_run=tuple(_not_run(dossier)),
        tokens=sum(job.tokens for job in jobs),
        cost=None if None in costs else sum(filter(None, costs), Decimal("0.00")),
        revision=_revision(dossier),
    )


def _receipts(results: Results) -> list[Receipt]:
    return [receipt for key, receipt in results.receipts.items() if key != FINAL]


def _gaps(dossier: Dossier) -> Iterator[str]:
    case = dossier.case() if dossier.document(LETTER) else None
    if case:
        yield from citation_gaps(case, fetch=dossier.request.fetch)
    if not dossier.request.sources and not (case and case.sources):
        yield verdict.NO_SOURCES
    yield from verdict.gaps_in_jobs(_receipts(dossier.results))


def _sources(dossier: Dossier) -> Iterator[ReportSource]:
    uploads = dossier.case().uploads if dossier.document(LETTER) else []
    kinds = {source.name: source.kind for source in uploads}
    for slot, ref in zip(source_slots(dossier.request), dossier.request.sources, strict=True):
        document = dossier.document(slot)
        yield ReportSource(
            file=ref.file.name,
            sha256=ref.file.sha256,
            kind=kinds.get(ref.file.name, ref.kind or Kind.OTHER),
            pages=len(document.pages) or None if document else None,
            internal=ref.internal,
            unread=document.unread if document else ("The file could not be read.",),
        )
    for number, snapshot in dossier.snapshots.items():
        yield ReportSource(
            file=snapshot.url,
            sha256=snapshot.document.sha256,
            kind=Kind.OTHER,
            pages=len(snapshot.document.pages) or None,
            unread=snapshot.document.unread,
            snapshot=number,
            fetched_at=snapshot.fetched_at,
        )


def _job(receipt: Receipt, results: Results) -> ReportJob:
    job = receipt.job
    opinion = results.artifact(job.key, Opinion) if gives_opinion(receipt) else None
    return ReportJob(
        key=job.key,
        stage=job.stage,
        reviewer=job.reviewer,
        title=job.title,
        artifact=job.artifact,
        check=job.check,
        outcome=receipt.outcome,
        sha256=receipt.sha256,
        reason=receipt.reason,
        seconds=receipt.seconds,
        tokens=receipt.tokens,
        cost=None if receipt.cost is None else _dollars(receipt.cost),
        notes=receipt.notes,
        checklist=opinion.checklist if opinion else (),
    )


def _dollars(cost: Decimal) -> Decimal:
    return round(cost, 4 if cost else 2)


def _not_run(dossier: Dossier) -> Iterator[NotRun]:
    request = dossier.request
    heard = {(r.job.stage, r.job.reviewer) for r in dossier.results.receipts.values()}
    for stage, seat in ((Stage.COLD_PANEL, Seat.COLD), (Stage.FINAL_REVIEW, Seat.FINAL)):
        for persona in seated(request, seat):
            if (stage, persona.slug) in heard:
                continue
            if request.level is not Level.ADVERSARIAL:
                reason = "not run: needs level 3"
            elif request.engine is Engine.RULES:
                reason = "not run: needs a model"
            else:
                reason = "not run: there was no revised text to read"
            yield NotRun(stage=stage, reviewer=persona.slug, title=persona.title, reason=reason)


def _revision(dossier: Dossier) -> Revision | None:
    results = dossier.results
    drafts = [draft_of(results, round_) for round_ in range(1, MOST_ROUNDS + 1)]
    rounds = sum(draft.changed for draft in drafts)
    if not rounds:
        return None
    findings = findings_after(results, rounds)
    outcome = verdict.decide(findings, [*_gaps(dossier), *verdict.gaps_in_findings(findings)])
    notes = list(dict.fromkeys(note for draft in drafts for note in draft.left_to_author))
    if outcome in (Verdict.DO_NOT_SEND, Verdict.REVISE):
        stopped = f"Stopped after {MOST_ROUNDS} rounds. " if rounds == MOST_ROUNDS else ""
        notes.insert(0, f"{stopped}What remains is left to the author.")
    return Revision(
        text=drafts[rounds - 1].text,
        verdict=outcome,
        rounds=rounds,
        findings=tuple(findings),
        edits=drafts[rounds - 1].edits,
        note=" ".join(notes),
    )
