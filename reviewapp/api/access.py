"""Who is calling, how often they may, and what they can reach."""

import time
from uuid import UUID

from django.conf import settings
from django.core.cache import cache, caches
from django.core.cache.backends.db import DatabaseCache
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja.security import HttpBearer
from ninja.throttling import BaseThrottle

from reviewapp.api.tokens import token_use
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.selectors import matters_visible_to
from reviewapp.signoff.models import Signoff
from reviewapp.signoff.selectors import signoffs_visible_to
from reviewapp.teams.errors import RoleNeeded
from reviewapp.teams.models import Membership, Role
from reviewapp.teams.selectors import owes_two_factor

MINUTE = 60


class ApiRequest(HttpRequest):
    auth: Membership


class BearerToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Membership | None:
        found = token_use(token)
        if found and owes_two_factor(found.membership):
            raise PermissionDenied("Your team requires two-factor sign-in. Set it up first.")
        return found.membership if found else None


class PerMinute(BaseThrottle):
    """For each member. ninja's own throttles keep state on an instance that threads share."""

    def allow_request(self, request: HttpRequest) -> bool:
        member = request.auth  # type: ignore[attr-defined]
        if not isinstance(caches["default"], DatabaseCache):
            return self._count(member)
        # This cache adds by reading and then writing, so a member's requests take turns.
        with transaction.atomic():
            Membership.objects.select_for_update(no_key=True).filter(pk=member.pk).first()
            return self._count(member)

    def _count(self, member: Membership) -> bool:
        """Whether there was room for one more."""
        key = f"api:{member.pk}:{int(time.time() // MINUTE)}"
        cache.add(key, 0, timeout=2 * MINUTE)
        return bool(cache.incr(key) <= settings.API_REQUESTS_A_MINUTE)

    def wait(self) -> float:
        return MINUTE - time.time() % MINUTE


def require(request: ApiRequest, role: Role) -> None:
    if not Role(request.auth.role).covers(role):
        raise RoleNeeded(role)


def matters_for(request: ApiRequest) -> QuerySet[Matter]:
    return matters_visible_to(request.auth.user).filter(team=request.auth.team)


def matter_for(request: ApiRequest, matter_id: UUID | str, role: Role = Role.VIEWER) -> Matter:
    matter = get_object_or_404(matters_for(request), pk=matter_id)
    require(request, role)
    return matter


def review_for(request: ApiRequest, review_id: UUID | str, role: Role = Role.VIEWER) -> Review:
    reviews = Review.objects.filter(version__matter__in=matters_for(request))
    review = get_object_or_404(reviews.select_related("run", "version__matter"), pk=review_id)
    require(request, role)
    return review


def signoff_for(request: ApiRequest, signoff_id: UUID | str, role: Role = Role.VIEWER) -> Signoff:
    signoffs = signoffs_visible_to(request.auth.user, request.auth.team)
    signoff = get_object_or_404(signoffs, pk=signoff_id)
    require(request, role)
    return signoff
