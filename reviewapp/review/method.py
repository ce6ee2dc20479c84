"""The review of one letter, in the form that Celery and the thread pool both run."""

from reviewapp.jobs.model import Delivery, Job, Results, Tools
from reviewapp.jobs.reading import Reading
from reviewapp.llm.config import Engine
from reviewapp.review import plan
from reviewapp.review.acceptance import fault_in
from reviewapp.review.assembly import assemble
from reviewapp.review.balancing import balance
from reviewapp.review.built_in import review_by_rules
from reviewapp.review.dossier import Dossier
from reviewapp.review.fetching import fetch
from reviewapp.review.hearings import findings_against_letter, opinions_of
from reviewapp.review.report import ReportFinding
from reviewapp.review.request import Level, ReviewRequest
from reviewapp.review.revising import revise_by_rules
from reviewapp.review.self_audit import audit_by_rules
from reviewapp.review.slots import files_by_slot
from reviewapp.review.source_check import open_docket
from reviewapp.review.stages import Stage, is_built_in, round_of, subject_of


class LetterReview:
    def __init__(self, request: ReviewRequest) -> None:
        self.request = request
        self._dossier: Dossier | None = None

    def next_jobs(self, results: Results) -> list[Job]:
        return plan.next_jobs(self.request, results)

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery:
        dossier = self._dossier_for(results)
        match Stage(job.stage):
            case Stage.READ | Stage.OCR:
                return Reading(files_by_slot(self.request)).perform(job, tools)
            case Stage.FETCH:
                return fetch(job, dossier)
            case Stage.VERDICT:
                return Delivery(assemble(dossier))
            case Stage.REVISE if self.request.engine is Engine.RULES:
                return revise_by_rules(dossier, int(subject_of(job)))
            case _ if is_built_in(job):
                return _perform_by_rules(job, dossier)
        # Imported here, since it loads the SDK.
        from reviewapp.review.claude.dispatch import perform_by_model

        return perform_by_model(job, dossier, tools)

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        return fault_in(job, artifact, self._dossier_for(results))

    def _dossier_for(self, results: Results) -> Dossier:
        # Jobs that run in one process share the facts that any of them has worked out.
        if self._dossier is None or self._dossier.results is not results:
            self._dossier = Dossier(self.request, results)
        return self._dossier


def _perform_by_rules(job: Job, dossier: Dossier) -> Delivery:
    request, hearing = dossier.request, subject_of(job)
    case = dossier.case(round_of(hearing))
    match Stage(job.stage):
        case Stage.EXTRACT:
            return balance(case, request.engine)
        case Stage.SELF_AUDIT:
            return audit_by_rules(
                case, dossier.drafts, has_panel=request.level is Level.ADVERSARIAL
            )
        case Stage.SOURCE_CHECK:
            opinions = opinions_of(dossier.results, hearing)
            raised = (each for opinion in opinions for each in opinion.raised)
            return Delivery(open_docket(case, raised, request.engine))
        case _:
            return review_by_rules(case, job.reviewer)


def findings_so_far(results: Results) -> list[ReportFinding]:
    """The findings against the letter, for acting on a blocker before the revision is done."""
    return findings_against_letter(results)
