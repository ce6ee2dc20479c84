from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from reviewapp.matters.forms.sources import AssumptionForm
from reviewapp.matters.models import Matter
from reviewapp.matters.services.corrections import assumption_confirm, assumption_correct
from reviewapp.matters.views.access import matter_view, report_or_404, review_or_404
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role


@matter_view(Role.AUTHOR)
def answer_assumption(
    request: TeamRequest, matter: Matter, review_id: UUID, finding_id: str, index: int
) -> HttpResponse:
    findings = report_or_404(review_or_404(matter, review_id)).findings
    finding = next((each for each in findings if each.id == finding_id), None)
    if finding is None or index >= len(finding.assumes):
        raise Http404
    assumption = finding.assumes[index]
    if "confirm" in request.POST:
        assumption_confirm(matter=matter, actor=request.user, assumption=assumption)
        return redirect(f"{matter.get_absolute_url()}#finding-{finding.id}")
    form = AssumptionForm(request.POST or None)
    if form.is_valid():
        correction = form.cleaned_data["correction"]
        assumption_correct(
            matter=matter, actor=request.user, assumption=assumption, correction=correction
        )
        return redirect(matter)
    context = {"matter": matter, "finding": finding, "assumption": assumption, "form": form}
    return render(request, "matters/assumption.html", context | {"under": "matters:dashboard"})
