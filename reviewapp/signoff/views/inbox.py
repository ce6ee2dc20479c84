from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from reviewapp.signoff.selectors import signoffs_visible_to, waiting_for
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.models import Role

SIGNOFFS_PER_PAGE = 20


@require_safe
@requires_role(Role.VIEWER)
def inbox(request: TeamRequest) -> HttpResponse:
    waiting = list(waiting_for(request.user, request.team))
    others = signoffs_visible_to(request.user, request.team).exclude(pk__in=[s.pk for s in waiting])
    page = Paginator(others, SIGNOFFS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "signoff/inbox.html", {"waiting": waiting, "page": page})
