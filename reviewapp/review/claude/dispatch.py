"""Hands each model job exactly the inputs that it may see."""

from decimal import Decimal

from reviewapp.jobs.model import Delivery, Job, Tools
from reviewapp.llm.personas import Seat
from reviewapp.review import stages
from reviewapp.review.artifacts import Balances, Extraction
from reviewapp.review.claude.auditing import audit
from reviewapp.review.claude.extracting import extract
from reviewapp.review.claude.reconciling import reconcile
from reviewapp.review.claude.reviewing import review
from reviewapp.review.claude.revising import revise
from reviewapp.review.claude.ruling import rule
from reviewapp.review.dossier import Dossier
from reviewapp.review.estimate import PANEL_CALLS, cost_of
from reviewapp.review.hearings import batches_for_a_model, ruling_jobs
from reviewapp.review.panel import seated
from reviewapp.review.request import Level
from reviewapp.review.stages import TWINS, Stage, round_of, subject_of


def perform_by_model(job: Job, dossier: Dossier, tools: Tools) -> Delivery:
    request, results, subject = dossier.request, dossier.results, subject_of(job)
    match Stage(job.stage):
        case Stage.EXTRACT:
            return _level_two(job, dossier, tools)
        case Stage.SELF_AUDIT:
            return audit(job, tools, dossier.case(), dossier.drafts, _kept_for_panel(dossier))
        case Stage.REVISE:
            return revise(job, tools, dossier, int(subject))
        case Stage.SOURCE_CHECK:
            keys = [each.key for each in ruling_jobs(results, subject)]
            batch = batches_for_a_model(results, subject)[keys.index(job.key)]
            return rule(job, tools, dossier.case(round_of(subject)), batch)
        case stage:
            personas = seated(request, Seat.COLD if stage is Stage.COLD_PANEL else Seat.FINAL)
            persona = next(persona for persona in personas if persona.slug == job.reviewer)
            return review(job, tools, dossier.case(round_of(subject)), persona, request.rubric)


def _level_two(job: Job, dossier: Dossier, tools: Tools) -> Delivery:
    case, results, keep_back = dossier.case(), dossier.results, _kept_for_panel(dossier)
    if job.key == stages.reconciler_job().key:
        first, second = (
            results.artifact(stages.extractor_job(twin).key, Extraction) or Extraction(())
            for twin in TWINS
        )
        return reconcile(job, tools, case, (first, second), keep_back)
    balances = results.artifact(stages.balance_job().key, Balances) or Balances((), ())
    return extract(
        job, tools, [s for s in case.uploads if s.name in balances.unbalanced], keep_back
    )


def _kept_for_panel(dossier: Dossier) -> Decimal:
    if dossier.request.level is not Level.ADVERSARIAL:
        return Decimal(0)
    case = dossier.case()
    sources = [source.document for source in case.uploads]
    return cost_of([case.letter.document, *sources], PANEL_CALLS) or Decimal(0)
