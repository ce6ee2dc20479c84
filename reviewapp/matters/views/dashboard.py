from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from reviewapp.matters.display.dashboard import Dashboard, worst_first
from reviewapp.matters.display.stages import progress_by_stage, progress_of_jobs
from reviewapp.matters.forms.reviewers import SpendingCapForm
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.selectors import review_before, reviews_of
from reviewapp.matters.services.reviews import review_cancel, review_retry_job, review_start
from reviewapp.matters.views.access import matter_view, review_or_404
from reviewapp.review.changes import compare
from reviewapp.review.method import findings_so_far
from reviewapp.review.report import Report
from reviewapp.runs.selectors import spending_of, worker_running
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role


@require_safe
@matter_view(Role.VIEWER)
def dashboard(request: TeamRequest, matter: Matter, review_id: UUID | None = None) -> HttpResponse:
    if not (review_id := review_id or matter.latest_review_id):
        return redirect("matters:prepare", matter.pk)
    review = review_or_404(matter, review_id)
    shown = _report_context(review, review.report) if review.report else _progress_context(review)
    return render(request, "matters/dashboard.html", _context(request, review) | shown)


@require_safe
@matter_view(Role.VIEWER)
def progress(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review = review_or_404(matter, review_id)
    if not review.run.is_running:
        return HttpResponseClientRefresh()
    context = _context(request, review) | _progress_context(review)
    return render(request, "matters/dashboard/_progress.html", context)


@require_safe
@matter_view(Role.VIEWER)
def claim_evidence(
    request: TeamRequest, matter: Matter, review_id: UUID, number: int
) -> HttpResponse:
    """Fetched when a claim is opened, since a letter's hundred passages would double its page."""
    review = review_or_404(matter, review_id)
    if not review.report or not 0 < number <= len(review.report.claims):
        raise Http404
    context = _cited_context(review, review.report) | {"claim": review.report.claims[number - 1]}
    return render(request, "matters/dashboard/_claim_evidence.html", context)


@require_POST
@matter_view(Role.AUTHOR)
def start(request: TeamRequest, matter: Matter) -> HttpResponse:
    review_start(matter=matter, actor=request.user)
    return redirect(matter)


@require_POST
@matter_view(Role.AUTHOR)
def cancel(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review_cancel(review=review_or_404(matter, review_id), actor=request.user)
    return redirect(matter)


@require_POST
@matter_view(Role.AUTHOR)
def retry(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review = review_or_404(matter, review_id)
    raised = SpendingCapForm(request.POST if request.membership.is_owner else None)
    cap = raised.cleaned_data["dollars"] if raised.is_valid() else None
    review_retry_job(review=review, actor=request.user, key=request.POST.get("job", ""), cap=cap)
    return redirect(matter)


@require_safe
@matter_view(Role.VIEWER)
def history(request: TeamRequest, matter: Matter) -> HttpResponse:
    versions = matter.versions.select_related("author", "letter__stored").order_by("-number")
    reviews = list(reviews_of(matter))
    entries = [(each, [r for r in reviews if r.version_id == each.pk]) for each in versions]
    return render(request, "matters/history.html", {"matter": matter, "entries": entries})


def _context(request: TeamRequest, review: Review) -> dict[str, object]:
    return {
        "matter": review.matter,
        "review": review,
        "can_act": request.membership.can_write and review.pk == review.matter.latest_review_id,
        "under": "matters:dashboard",
    }


def _report_context(review: Review, report: Report) -> dict[str, object]:
    earlier = review_before(review)
    changes = compare(earlier.report, report) if earlier and earlier.report else None
    answers = review.matter.answers.select_related("author")
    return _cited_context(review, report) | {
        "dashboard": Dashboard(report),
        "answers": {answer.assumption: answer for answer in answers},
        "earlier": earlier,
        "changes": changes,
    }


def _cited_context(review: Review, report: Report) -> dict[str, object]:
    files = {file.name: file for file in review.files.all()}
    return {
        "files": files,
        "unreadable": [file for file in files.values() if file.problem],
        "snapshots": {
            source.file: reverse("matters:snapshot", args=[review.matter.pk, review.pk, number])
            for source in report.sources
            if (number := source.snapshot)
        },
    }


def _progress_context(review: Review) -> dict[str, object]:
    return {
        "stages": progress_by_stage(progress_of_jobs(review.run), running=review.run.is_running),
        "findings": worst_first(f for f in findings_so_far(review.results) if f.stops_letter),
        "spent": spending_of(review.run).spent,
        "no_worker": review.run.is_running and not worker_running(),
    }
