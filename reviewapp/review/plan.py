"""The method: one pure function from the results so far to the next jobs."""

from collections.abc import Iterator

from reviewapp.jobs.model import Job, Outcome, Results
from reviewapp.jobs.reading import Reading
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import Seat
from reviewapp.review import stages
from reviewapp.review.artifacts import Balances
from reviewapp.review.dossier import Dossier, draft_of
from reviewapp.review.fetching import fetch_jobs
from reviewapp.review.hearings import findings_of, ruling_jobs
from reviewapp.review.panel import built_in_reviewers, seated
from reviewapp.review.report import ReportFinding
from reviewapp.review.request import Level, ReviewRequest
from reviewapp.review.revising import corrections_for
from reviewapp.review.slots import LETTER, files_by_slot
from reviewapp.review.stages import MOST_ROUNDS, PANEL, TWINS, Stage, final_hearing, key

Stages = Iterator[list[Job]]


def next_jobs(request: ReviewRequest, results: Results) -> list[Job]:
    return results.next_of(_review(request, results))


def _review(request: ReviewRequest, results: Results) -> Stages:
    yield from Reading(files_by_slot(request)).stages(results)
    if results.receipts[key(Stage.READ, LETTER)].outcome is not Outcome.MISSING:
        if request.fetch:
            yield fetch_jobs(Dossier(request, results))
        if request.level >= Level.TWIN_EXTRACTION:
            yield from _extraction(request, results)
        # The self-audit sends the same documents as the panel, so it also warms the panel's cache.
        kinds = (True, False) if request.engine is Engine.CLAUDE else (True,)
        yield [stages.self_audit_job(built_in=built_in) for built_in in kinds]
        if request.level is Level.ADVERSARIAL:
            yield _built_in_reviews(PANEL) + _model_reviews(request, PANEL, Seat.COLD)
        yield from _source_check(results, PANEL)
        if request.level is Level.ADVERSARIAL:
            yield from _revision_loop(request, results)
    yield [stages.verdict_job()]


def _extraction(request: ReviewRequest, results: Results) -> Stages:
    yield [stages.balance_job()]
    balances = results.artifact(stages.balance_job().key, Balances)
    if request.engine is Engine.CLAUDE and balances and balances.unbalanced:
        twins = [stages.extractor_job(twin) for twin in TWINS]
        yield twins
        if all(results.receipts[twin.key].outcome is not Outcome.MISSING for twin in twins):
            yield [stages.reconciler_job()]


def _source_check(results: Results, hearing: str) -> Stages:
    yield [stages.docket_job(hearing)]
    yield ruling_jobs(results, hearing)


def _revision_loop(request: ReviewRequest, results: Results) -> Stages:
    if request.engine is Engine.CLAUDE and not any(
        finding.stops_letter for finding in findings_of(results, PANEL)
    ):
        yield _model_reviews(request, final_hearing(0), Seat.FINAL)
        yield from _source_check(results, final_hearing(0))
    for round_ in range(1, MOST_ROUNDS + 1):
        if not _can_revise(request, corrections_for(results, round_)):
            return
        yield [stages.revise_job(round_, built_in=request.engine is Engine.RULES)]
        if not draft_of(results, round_).changed:
            return
        hearing = final_hearing(round_)
        yield _built_in_reviews(hearing) + _model_reviews(request, hearing, Seat.FINAL)
        yield from _source_check(results, hearing)


def _can_revise(request: ReviewRequest, findings: list[ReportFinding]) -> bool:
    return any(f.edit or request.engine is Engine.CLAUDE for f in findings)


def _built_in_reviews(hearing: str) -> list[Job]:
    # Jobs of their own, so that their findings stand when a model fails.
    return [stages.reviewer_job(hearing, p, built_in=True) for p in built_in_reviewers()]


def _model_reviews(request: ReviewRequest, hearing: str, seat: Seat) -> list[Job]:
    if request.engine is Engine.RULES:
        return []
    return [stages.reviewer_job(hearing, persona) for persona in seated(request, seat)]
