"""A matter's sign-off page, and the forms that it holds."""

from uuid import UUID

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from reviewapp.matters.models import Matter, Review
from reviewapp.matters.views.access import matter_view, review_or_404
from reviewapp.signoff.display import Standing
from reviewapp.signoff.forms import DecisionForm, OverrideForm, RequestForm, SentForm
from reviewapp.signoff.selectors import signoffs_of
from reviewapp.signoff.services.decisions import signoff_decide
from reviewapp.signoff.services.findings import verdict_override
from reviewapp.signoff.services.requests import signoff_mark_sent, signoff_request, signoff_withdraw
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role
from reviewapp.teams.submitting import submitted


@require_safe
@matter_view(Role.VIEWER)
def overview(request: TeamRequest, matter: Matter) -> HttpResponse:
    return _page(request, matter)


@require_POST
@matter_view(Role.AUTHOR)
def ask(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review = review_or_404(matter, review_id)
    standing = Standing(review, request.user)
    form = RequestForm(request.POST, eligible=standing.eligible, needed=standing.quorum.count)
    if submitted(form, signoff_request, review=review, actor=request.user):
        return _done(request, matter, "Sign-off has been asked for.")
    return _page(request, matter, failed=form, about=review)


@require_POST
@matter_view(Role.OWNER)
def override(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponse:
    review = review_or_404(matter, review_id)
    form = OverrideForm(request.POST)
    if submitted(form, verdict_override, review=review, actor=request.user):
        return _done(request, matter, "The override is recorded. The letter can now be approved.")
    return _page(request, matter, failed=form, about=review)


@require_POST
@matter_view(Role.APPROVER)
def decide(request: TeamRequest, matter: Matter, signoff_id: UUID) -> HttpResponse:
    signoff = get_object_or_404(matter.signoffs, pk=signoff_id)
    form = DecisionForm(request.POST, points=Standing(signoff.review, request.user).points)
    if submitted(form, signoff_decide, signoff=signoff, actor=request.user):
        return _done(request, matter, "Your decision is recorded.")
    return _page(request, matter, failed=form, about=signoff.review)


@require_POST
@matter_view(Role.AUTHOR)
def mark_sent(request: TeamRequest, matter: Matter, signoff_id: UUID) -> HttpResponse:
    signoff = get_object_or_404(matter.signoffs, pk=signoff_id)
    form = SentForm(request.POST)
    if submitted(form, signoff_mark_sent, signoff=signoff, actor=request.user):
        return _done(request, matter, "The letter is marked as sent.")
    return _page(request, matter, failed=form, about=signoff.review)


@require_POST
@matter_view(Role.AUTHOR)
def withdraw(request: TeamRequest, matter: Matter, signoff_id: UUID) -> HttpResponse:
    signoff_withdraw(signoff=get_object_or_404(matter.signoffs, pk=signoff_id), actor=request.user)
    return _done(request, matter, "The sign-off is withdrawn.")


def _done(request: TeamRequest, matter: Matter, news: str) -> HttpResponse:
    messages.success(request, news)
    return redirect("signoff:matter", matter.pk)


def _page(
    request: TeamRequest,
    matter: Matter,
    *,
    failed: BaseForm | None = None,
    about: Review | None = None,
) -> HttpResponse:
    matter.refresh_from_db()
    if matter.latest_review is None:
        return redirect(matter)
    standing = Standing(matter.latest_review, request.user)
    forms = _blank_forms(standing)
    # What was typed or ticked about one review is never carried over to a later one.
    if failed is not None and about == standing.review:
        forms = {name: failed if type(f) is type(failed) else f for name, f in forms.items()}
    context = {
        "matter": matter,
        "review": standing.review,
        "standing": standing,
        "earlier": [each for each in signoffs_of(matter) if each != standing.signoff],
        "forms": forms,
        "failed": failed,
        "under": "signoff:matter",
    }
    return render(request, "signoff/overview.html", context)


def _blank_forms(standing: Standing) -> dict[str, BaseForm]:
    return {
        "ask": RequestForm(eligible=standing.eligible, needed=standing.quorum.count),
        "decide": DecisionForm(points=standing.points),
        "override": OverrideForm(initial={"report_sha256": standing.review.report_sha256}),
        "sent": SentForm(),
    }
