from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from reviewapp.audit.selectors import events_of, head_of, subjects_of
from reviewapp.teams.access import TeamRequest, UserRequest, requires_role
from reviewapp.teams.forms.team import SettingsForm, TeamNameForm
from reviewapp.teams.middleware import CHOSEN_TEAM
from reviewapp.teams.models import Role
from reviewapp.teams.services import team_configure, team_create
from reviewapp.teams.submitting import submitted

EVENTS_PER_PAGE = 50


@requires_role(Role.OWNER)
def configure(request: TeamRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, initial=model_to_dict(request.team))
    if submitted(form, team_configure, team=request.team, actor=request.user):
        messages.success(request, "The settings are saved.")
        return redirect("teams:settings")
    return render(request, "teams/settings.html", {"form": form})


@require_safe
@requires_role(Role.OWNER)
def audit(request: TeamRequest) -> HttpResponse:
    paginator = Paginator(events_of(request.team).reverse(), EVENTS_PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    subjects = subjects_of(page)
    entries = [(event, subjects.get(event.subject)) for event in page]
    context = {"page": page, "entries": entries, "head": head_of(request.team)}
    return render(request, "teams/audit.html", context)


@requires_role(Role.OWNER)
def create(request: TeamRequest) -> HttpResponse:
    form = TeamNameForm(request.POST or None)
    if not form.is_valid():
        return render(request, "teams/new.html", {"form": form})
    team = team_create(name=form.cleaned_data["name"], actor=request.user)
    request.session[CHOSEN_TEAM] = str(team.pk)
    return redirect("teams:members")


@require_POST
def switch(request: UserRequest, team_id: UUID) -> HttpResponse:
    membership = get_object_or_404(request.user.memberships, team=team_id)
    request.session[CHOSEN_TEAM] = str(membership.team_id)
    return redirect(settings.LOGIN_REDIRECT_URL)
