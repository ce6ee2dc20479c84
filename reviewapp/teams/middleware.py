from collections.abc import Callable
from typing import cast

from django.http import HttpRequest, HttpResponseBase

from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role, User
from reviewapp.teams.selectors import current_membership

CHOSEN_TEAM = "team"  # A session key.

Handler = Callable[[HttpRequest], HttpResponseBase]


def current_team(get_response: Handler) -> Handler:
    """Puts `membership`, `team` and `role` on the request of a user who is in a team."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if isinstance(request.user, User):
            membership = current_membership(request.user, request.session.get(CHOSEN_TEAM))
            if membership:
                member = cast(TeamRequest, request)
                member.membership = membership
                member.team = membership.team
                member.role = Role(membership.role)
        return get_response(request)

    return middleware
