from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponseBase

from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role, User
from reviewapp.teams.selectors import memberships_of

CHOSEN_TEAM = "team"  # A session key.

Handler = Callable[[HttpRequest], HttpResponseBase]


def current_team(get_response: Handler) -> Handler:
    """Puts on the request the team that the user chose, or else the first that they joined."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if isinstance(request.user, User) and (memberships := memberships_of(request.user)):
            chosen = request.session.get(CHOSEN_TEAM)
            member = cast(TeamRequest, request)
            member.memberships = memberships
            member.membership = next(
                (each for each in memberships if str(each.team_id) == chosen), memberships[0]
            )
            member.team = member.membership.team
            member.role = Role(member.membership.role)
        return get_response(request)

    return middleware
