"""What a view may assume about who is asking."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Concatenate, ParamSpec, cast

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from reviewapp.teams.errors import RoleNeeded
from reviewapp.teams.models import Membership, Role, Team, User
from reviewapp.teams.selectors import owes_two_factor

Parameters = ParamSpec("Parameters")


class UserRequest(HttpRequest):
    """A request that has passed the login middleware. The user may be in no team."""

    user: User


class TeamRequest(UserRequest):
    """A request from a member of a team, as `requires_role` hands it to a view."""

    memberships: list[Membership]
    membership: Membership
    team: Team
    role: Role
    htmx: HtmxDetails


def requires_role(
    role: Role,
) -> Callable[
    [Callable[Concatenate[TeamRequest, Parameters], HttpResponseBase]],
    Callable[Concatenate[HttpRequest, Parameters], HttpResponseBase],
]:
    """Lets in a member of the current team who has this role or a higher one."""

    def decorate(
        view: Callable[Concatenate[TeamRequest, Parameters], HttpResponseBase],
    ) -> Callable[Concatenate[HttpRequest, Parameters], HttpResponseBase]:
        @wraps(view)
        def guarded(
            request: HttpRequest, /, *args: Parameters.args, **kwargs: Parameters.kwargs
        ) -> HttpResponseBase:
            if not hasattr(request, "membership"):
                return render(request, "teams/no_team.html", status=HTTPStatus.FORBIDDEN)
            member = cast(TeamRequest, request)
            # Another tab may have switched teams since a form that names its team was shown.
            if request.POST.get("team", str(member.team.pk)) != str(member.team.pk):
                return render(request, "teams/switched.html", status=HTTPStatus.CONFLICT)
            if owes_two_factor(member.membership):
                return render(request, "teams/two_factor_owed.html", status=HTTPStatus.FORBIDDEN)
            if not member.role.covers(role):
                raise RoleNeeded(role)
            return view(member, *args, **kwargs)

        return guarded

    return decorate
