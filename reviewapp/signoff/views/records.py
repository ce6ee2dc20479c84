from io import BytesIO
from pathlib import PurePosixPath
from uuid import UUID

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from reviewapp.audit.selectors import events_about
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.views.access import matter_view, report_or_404, review_or_404
from reviewapp.signoff.record import as_json, as_pdf, record_of
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role

EVENTS_PER_PAGE = 50


@require_safe
@matter_view(Role.VIEWER)
def trail(request: TeamRequest, matter: Matter) -> HttpResponse:
    paginator = Paginator(events_about(matter, team=matter.team).reverse(), EVENTS_PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    context = {"matter": matter, "page": page, "entries": [(event, None) for event in page]}
    return render(request, "signoff/trail.html", context)


@never_cache
@require_safe
@matter_view(Role.VIEWER)
def record_json(request: TeamRequest, matter: Matter, review_id: UUID) -> FileResponse:
    review = review_or_404(matter, review_id)
    return _download(as_json(record_of(review, report_or_404(review))), review, "json")


@never_cache
@require_safe
@matter_view(Role.VIEWER)
def record_pdf(request: TeamRequest, matter: Matter, review_id: UUID) -> FileResponse:
    review = review_or_404(matter, review_id)
    return _download(as_pdf(record_of(review, report_or_404(review))), review, "pdf")


def _download(content: bytes, review: Review, suffix: str) -> FileResponse:
    name = f"{PurePosixPath(review.version.letter.name).stem} (review record).{suffix}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)
