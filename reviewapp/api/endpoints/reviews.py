from uuid import UUID

from django.http import HttpResponse
from ninja import Query, Router, Status

from reviewapp.api.access import ApiRequest, matter_for, review_for
from reviewapp.api.errors import answers
from reviewapp.api.idempotency import Key, once
from reviewapp.api.paging import Page, Paging
from reviewapp.api.shapes import ReviewEntry
from reviewapp.jobs.model import FINAL
from reviewapp.matters.models import Review
from reviewapp.matters.selectors import reviews_of
from reviewapp.matters.services.reviews import review_start
from reviewapp.review.report import Report
from reviewapp.runs.models import Artifact
from reviewapp.signoff.record import Record, as_json, as_pdf, record_of
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role

router = Router(tags=["Reviews"])


@router.get("/matters/{uuid:matter_id}/reviews", response=answers(200, Page[ReviewEntry]))
def list_reviews(request: ApiRequest, matter_id: UUID, paging: Query[Paging]) -> Page[ReviewEntry]:
    return paging.of(reviews_of(matter_for(request, matter_id)), ReviewEntry.of)


@router.post("/matters/{uuid:matter_id}/reviews", response=answers(202, ReviewEntry))
def start_review(request: ApiRequest, matter_id: UUID, key: Key = None) -> Status[ReviewEntry]:
    matter = matter_for(request, matter_id, Role.AUTHOR)
    review_id = once(request, key, lambda: review_start(matter=matter, actor=request.auth.user))
    return Status(202, ReviewEntry.of(review_for(request, review_id)))


@router.get("/reviews/{uuid:review_id}", response=answers(200, ReviewEntry))
def get_review(request: ApiRequest, review_id: UUID) -> ReviewEntry:
    """Poll this until `state` goes from `running` to `done`, `failed` or `cancelled`."""
    return ReviewEntry.of(review_for(request, review_id))


@router.get("/reviews/{uuid:review_id}/report", response=answers(200, Report))
def get_report(request: ApiRequest, review_id: UUID) -> HttpResponse:
    """The JSON of `coldread review --json`, byte for byte as `report_sha256` hashes it."""
    review = review_for(request, review_id)
    _report_of(review)
    stored = Artifact.objects.get(job__run=review.run, job__key=FINAL)
    return HttpResponse(bytes(stored.content), content_type="application/json")


@router.get("/reviews/{uuid:review_id}/record", response=answers(200, Record))
def get_record(request: ApiRequest, review_id: UUID) -> HttpResponse:
    review = review_for(request, review_id)
    record = record_of(review, _report_of(review))
    return HttpResponse(as_json(record), content_type="application/json")


@router.get("/reviews/{uuid:review_id}/record.pdf", response=answers(200, None))
def get_record_pdf(request: ApiRequest, review_id: UUID) -> HttpResponse:
    review = review_for(request, review_id)
    record = record_of(review, _report_of(review))
    return HttpResponse(as_pdf(record), content_type="application/pdf")


def _report_of(review: Review) -> Report:
    if review.run.is_running:
        raise Refused("This review is still running. Poll it until it is done.")
    if review.report is None:
        raise Refused(f"This review has no report. {review.run.reason}")
    return review.report
