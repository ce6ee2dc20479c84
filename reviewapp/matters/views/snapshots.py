"""A cited web page, as it stood when a review opened it."""

from io import BytesIO
from uuid import UUID

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from reviewapp.citations.snapshots import Snapshot
from reviewapp.matters.display.passage import text_opened_at
from reviewapp.matters.forms.sources import PassageForm
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.views.access import matter_view, review_or_404
from reviewapp.review.dossier import snapshot_in
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role


@require_safe
@matter_view(Role.VIEWER)
def snapshot_page(
    request: TeamRequest, matter: Matter, review_id: UUID, number: int
) -> HttpResponse:
    review = review_or_404(matter, review_id)
    snapshot = _snapshot_or_404(review, number)
    span = PassageForm(request.GET).span_in(snapshot.document)
    context = {
        "matter": matter,
        "review": review,
        "number": number,
        "snapshot": snapshot,
        "opening": text_opened_at(snapshot.document.text, span),
        "under": "matters:dashboard",
    }
    return render(request, "matters/snapshot.html", context)


@require_safe
@matter_view(Role.VIEWER)
def snapshot_copy(
    request: TeamRequest, matter: Matter, review_id: UUID, number: int
) -> FileResponse:
    """Always a download: a stranger's page must not run on this site."""
    snapshot = _snapshot_or_404(review_or_404(matter, review_id), number)
    return FileResponse(
        BytesIO(snapshot.data),
        as_attachment=True,
        filename=f"cited-page-{number}{snapshot.suffix}",
        content_type="application/octet-stream",
    )


def _snapshot_or_404(review: Review, number: int) -> Snapshot:
    snapshot = snapshot_in(review.results, number)
    if snapshot is None:
        raise Http404
    return snapshot
