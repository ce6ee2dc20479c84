from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from reviewapp.matters.models import Matter
from reviewapp.matters.views.access import matter_view, review_or_404
from reviewapp.signoff.forms import RemarkForm
from reviewapp.signoff.models import Waiver
from reviewapp.signoff.services.findings import finding_comment, finding_dismiss, waiver_withdraw
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role
from reviewapp.teams.submitting import submitted


@require_POST
@matter_view(Role.AUTHOR)
def remark(request: TeamRequest, matter: Matter, review_id: UUID, finding_id: str) -> HttpResponse:
    review = review_or_404(matter, review_id)
    form = RemarkForm(request.POST)
    service = finding_dismiss if "dismiss" in request.POST else finding_comment
    back = f"{review.get_absolute_url()}#finding-{finding_id}"
    if submitted(form, service, review=review, actor=request.user, finding_id=finding_id):
        return redirect(back)
    context = {"matter": matter, "form": form, "back": back, "under": "matters:dashboard"}
    return render(request, "signoff/remark.html", context)


@require_POST
@matter_view(Role.APPROVER)
def withdraw_waiver(request: TeamRequest, matter: Matter, waiver_id: int) -> HttpResponse:
    waiver = get_object_or_404(Waiver, review__version__matter=matter, pk=waiver_id)
    waiver_withdraw(waiver=waiver, actor=request.user)
    if waiver.finding_id:
        return redirect(f"{waiver.review.get_absolute_url()}#finding-{waiver.finding_id}")
    return redirect("signoff:matter", matter.pk)
