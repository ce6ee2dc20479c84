"""Who may see a matter, and whether it is kept."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from reviewapp.matters.forms.keeping import AccessForm
from reviewapp.matters.models import Matter
from reviewapp.matters.services.matters import legal_hold_set, matter_delete, matter_restrict
from reviewapp.matters.views.access import matter_view
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role


@matter_view(Role.AUTHOR)
def matter_settings(request: TeamRequest, matter: Matter) -> HttpResponse:
    form = AccessForm(request.POST if request.method == "POST" else None, matter=matter)
    if form.is_valid():
        _require_keeper(request, matter)
        matter_restrict(matter=matter, actor=request.user, members=form.named_members())
        messages.success(request, "Access to this matter is saved.")
        return redirect("matters:settings", matter.pk)
    context = {"matter": matter, "form": form, "is_keeper": _is_keeper(request, matter)}
    return render(request, "matters/settings.html", context)


@require_POST
@matter_view(Role.OWNER)
def legal_hold(request: TeamRequest, matter: Matter) -> HttpResponse:
    held = "place" in request.POST
    legal_hold_set(matter=matter, actor=request.user, held=held)
    messages.success(request, f"The legal hold is {'in place' if held else 'lifted'}.")
    return redirect("matters:settings", matter.pk)


@matter_view(Role.AUTHOR)
def delete(request: TeamRequest, matter: Matter) -> HttpResponse:
    _require_keeper(request, matter)
    if request.method != "POST":
        context = {"matter": matter, "under": "matters:settings"}
        return render(request, "matters/delete.html", context)
    matter_delete(matter=matter, actor=request.user)
    messages.success(request, "The matter is deleted, with its files and all that was read.")
    return redirect("matters:list")


def _is_keeper(request: TeamRequest, matter: Matter) -> bool:
    return request.membership.is_owner or matter.created_by_id == request.user.pk


def _require_keeper(request: TeamRequest, matter: Matter) -> None:
    if not _is_keeper(request, matter):
        raise PermissionDenied("Only whoever opened this matter, or an owner, can do that.")
