from allauth.mfa.models import Authenticator
from django.core import signing
from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from reviewapp.teams.models import Installation, Invitation, Membership, Team, User

_INVITATION_SALT = "invitation"


def is_set_up() -> bool:
    return Installation.objects.exists()


def memberships_of(user: User) -> list[Membership]:
    """In the order in which they joined."""
    return list(user.memberships.select_related("team").order_by("created_at", "pk"))


def members_of(team: Team) -> QuerySet[Membership]:
    authenticators = Authenticator.objects.filter(user=OuterRef("user"))
    members = team.memberships.select_related("user").order_by("user__name", "pk")
    return members.annotate(has_two_factor=Exists(authenticators))


def has_two_factor(user: User) -> bool:
    return bool(Authenticator.objects.filter(user=user).exists())


def owes_two_factor(membership: Membership) -> bool:
    return membership.team.requires_two_factor and not has_two_factor(membership.user)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("team")


def invitation_path(invitation: Invitation) -> str:
    """Signed rather than stored, so it can be shown again and the database does not hold it."""
    token = signing.Signer(salt=_INVITATION_SALT).sign(invitation.pk.hex)
    return reverse("teams:join", args=[token])


def invitation_for(token: str) -> Invitation | None:
    try:
        invitation_id = signing.Signer(salt=_INVITATION_SALT).unsign(token)
    except signing.BadSignature:
        return None
    return open_invitations().filter(pk=invitation_id).first()
