"""Views for any kind of NamedRun. Each app passes its own as `model`, from its addresses."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from reviewapp.llm.config import endpoint_host, model_configured
from reviewapp.matters.selectors import spending_cap_of
from reviewapp.runpages.models import NamedRun
from reviewapp.runpages.services import named_run_cancel, named_run_delete, named_run_retry
from reviewapp.runpages.stages import stages_of
from reviewapp.runs.files import StorageFailed
from reviewapp.runs.selectors import spending_of, worker_running
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role

View = Callable[..., HttpResponseBase]
ROWS_A_PAGE = 25


def named_run_view(role: Role) -> Callable[[View], View]:
    """Hands a view the team's record in place of its id, and shows a refusal as a message."""

    def decorate(view: View) -> View:
        permitted: View = requires_role(role)(view)

        @wraps(view)
        def found(
            request: TeamRequest, /, model: type[NamedRun], **ids: object
        ) -> HttpResponseBase:
            records = model._default_manager.filter(team=request.team).select_related("run")
            named = get_object_or_404(records, pk=ids.pop(model.ID_IN_ADDRESS))
            try:
                return permitted(request, named, **ids)
            except (Refused, StorageFailed) as refusal:
                messages.error(request, str(refusal))
                return redirect(named)

        return requires_role(Role.VIEWER)(found)

    return decorate


def run_context(named: NamedRun) -> dict[str, object]:
    app = named._meta.app_label
    return {
        "named": named,
        "stages": stages_of(named.run),
        "spent": spending_of(named.run).spent,
        "no_worker": named.run.is_running and not worker_running(),
        "views": {name: f"{app}:{name}" for name in ("progress", "cancel", "retry", "delete")},
    }


def upload_context(request: TeamRequest) -> dict[str, object]:
    host = endpoint_host() if model_configured() else None
    return {"model_host": host, "cap": spending_cap_of(request.team)}


@require_safe
@requires_role(Role.VIEWER)
def listing(request: TeamRequest, model: type[NamedRun]) -> HttpResponse:
    records = model._default_manager.filter(team=request.team).select_related("run", "created_by")
    page = Paginator(records, ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, f"{model._meta.app_label}/list.html", {"page": page})


@require_safe
@named_run_view(Role.VIEWER)
def progress(request: TeamRequest, named: NamedRun) -> HttpResponse:
    if not named.run.is_running:
        return HttpResponseClientRefresh()
    return render(request, "runpages/_progress.html", run_context(named))


@require_POST
@named_run_view(Role.AUTHOR)
def cancel(request: TeamRequest, named: NamedRun) -> HttpResponse:
    named_run_cancel(named=named, actor=request.user)
    return redirect(named)


@require_POST
@named_run_view(Role.AUTHOR)
def retry(request: TeamRequest, named: NamedRun) -> HttpResponse:
    named_run_retry(named=named, actor=request.user, key=request.POST.get("job", ""))
    return redirect(named)


@require_POST
@named_run_view(Role.AUTHOR)
def delete(request: TeamRequest, named: NamedRun) -> HttpResponse:
    if not (request.membership.is_owner or named.created_by_id == request.user.pk):
        raise PermissionDenied("Only whoever started this, or an owner, can delete it.")
    named_run_delete(named=named, actor=request.user)
    messages.success(request, "It is deleted, with its files and all that was read.")
    return redirect(f"{named._meta.app_label}:list")
