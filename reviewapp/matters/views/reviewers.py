"""The team's reviewers, rubrics and spending cap. Any member may look, and an owner may change."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from reviewapp.llm.config import default_model, endpoint_host, model_configured
from reviewapp.llm.personas import Seat, shipped_personas
from reviewapp.matters.forms.reviewers import PersonaForm, RubricForm, SpendingCapForm
from reviewapp.matters.models import Rubric, TeamPersona
from reviewapp.matters.selectors import spending_cap_of
from reviewapp.matters.services.reviewers import guidance_delete, guidance_save, spending_cap_set
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.models import Role


@requires_role(Role.VIEWER)
def reviewers(request: TeamRequest) -> HttpResponse:
    if request.method == "POST" and not request.membership.is_owner:
        raise PermissionDenied("This needs the owner role. Ask an owner of your team.")
    form = SpendingCapForm(request.POST or None, initial={"dollars": spending_cap_of(request.team)})
    if form.is_valid():
        spending_cap_set(team=request.team, actor=request.user, **form.cleaned_data)
        messages.success(request, "The spending cap is saved.")
        return redirect("matters:reviewers")
    seated = (persona for persona in shipped_personas() if persona.seat is not Seat.STAFF)
    context = {
        "form": form,
        "shipped": sorted(seated, key=lambda persona: list(Seat).index(persona.seat)),
        "own": request.team.personas.all(),
        "rubrics": request.team.rubrics.all(),
        "model": default_model() if model_configured() else None,
        "model_host": endpoint_host(),
    }
    return render(request, "matters/reviewers.html", context)


@requires_role(Role.OWNER)
def edit_persona(request: TeamRequest, persona_id: UUID | None = None) -> HttpResponse:
    team = request.team
    found = get_object_or_404(team.personas, pk=persona_id) if persona_id else None
    form = PersonaForm(request.POST or None, instance=found or TeamPersona(team=team))
    return _edit(request, form, found, "reviewer")


@requires_role(Role.OWNER)
def edit_rubric(request: TeamRequest, rubric_id: UUID | None = None) -> HttpResponse:
    team = request.team
    found = get_object_or_404(team.rubrics, pk=rubric_id) if rubric_id else None
    form = RubricForm(request.POST or None, instance=found or Rubric(team=team))
    return _edit(request, form, found, "rubric")


def _edit(
    request: TeamRequest,
    form: PersonaForm | RubricForm,
    found: TeamPersona | Rubric | None,
    noun: str,
) -> HttpResponse:
    if found and "delete" in request.POST:
        guidance_delete(guidance=found, actor=request.user)
        messages.success(request, f"The {noun} is deleted.")
    elif form.is_valid():
        guidance_save(guidance=form.unsaved(), actor=request.user)
        messages.success(request, f"The {noun} is saved.")
    else:
        context = {"form": form, "noun": noun, "exists": found is not None}
        return render(request, "matters/guidance.html", context)
    return redirect("matters:reviewers")
