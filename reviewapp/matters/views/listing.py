from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from reviewapp.llm.config import Engine, default_engine
from reviewapp.matters.forms.search import SearchForm
from reviewapp.matters.selectors import matters_visible_to
from reviewapp.matters.services.sample import sample_start
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role

MATTERS_A_PAGE = 25


@require_safe
@requires_role(Role.VIEWER)
def matter_list(request: TeamRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    matters = form.narrow(matters_visible_to(request.user).filter(team=request.team))
    rows = matters.select_related("created_by", "latest_review__run", "latest_review__version")
    rows = rows.defer("latest_review__run__request_json").order_by("-updated_at", "pk")
    page = Paginator(rows, MATTERS_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "uses_model": default_engine() is Engine.CLAUDE}
    return render(request, "matters/list.html", context)


@require_POST
@requires_role(Role.AUTHOR)
def try_sample(request: TeamRequest) -> HttpResponse:
    try:
        review = sample_start(team=request.team, actor=request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("matters:list")
    return redirect(review.matter)
