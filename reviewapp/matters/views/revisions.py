from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from reviewapp.matters.display.labels import verdict_badge
from reviewapp.matters.display.redline import redline
from reviewapp.matters.forms.revisions import chosen_edits, decisions
from reviewapp.matters.models import Matter
from reviewapp.matters.services.revisions import revision_accept
from reviewapp.matters.views.access import matter_view, report_or_404, review_or_404
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role


@require_safe
@matter_view(Role.VIEWER)
def revision(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review = review_or_404(matter, review_id)
    report = report_or_404(review)
    if report.revision is None:
        raise Http404
    context = {
        "matter": matter,
        "review": review,
        "report": report,
        "revision": report.revision,
        "badge": verdict_badge(report.revision.verdict, report.engine),
        "blocks": redline(report.letter.text, report.revision.edits),
        "decisions": decisions(report),
        "can_act": request.membership.can_write and review.version == matter.current_version,
        "under": "matters:dashboard",
    }
    return render(request, "matters/revision.html", context)


@require_POST
@matter_view(Role.AUTHOR)
def accept(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review = review_or_404(matter, review_id)
    edits = chosen_edits(report_or_404(review), request.POST)
    revision_accept(review=review, actor=request.user, edits=edits)
    return redirect(matter)
