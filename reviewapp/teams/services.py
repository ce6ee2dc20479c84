from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.db import IntegrityError, transaction
from django.utils import timezone

from reviewapp.audit.services import record
from reviewapp.mail.services import Content, mail_erase, mail_queue
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Installation, Invitation, Membership, Role, Team, User
from reviewapp.teams.selectors import has_two_factor, invitation_path, open_invitations
from reviewapp.teams.signals import member_changed

INVITATION_LASTS = timedelta(days=14)


class AlreadySetUp(Refused):
    def __str__(self) -> str:
        return "This install already has an owner. Sign in, or ask them to invite you."


@transaction.atomic
def installation_set_up(*, name: str, email: str, password: str, team_name: str) -> User:
    try:
        Installation.objects.create()
    except IntegrityError:
        raise AlreadySetUp from None
    owner = User.objects.create_user(email=email, name=name, password=password)
    team_create(name=team_name, actor=owner)
    return owner


@transaction.atomic
def team_create(*, name: str, actor: User) -> Team:
    team = Team.objects.create(name=name)
    Membership.objects.create(team=team, user=actor, role=Role.OWNER)
    _record(team, actor, "team_created", name=name)
    return team


@transaction.atomic
def team_configure(*, team: Team, actor: User, **values: object) -> None:
    """`values` are by the name of the team's field."""
    _lock(team)
    changed = {name: value for name, value in values.items() if getattr(team, name) != value}
    if changed.get("requires_two_factor") and not has_two_factor(actor):
        raise Refused("Set up two-factor sign-in for your own account before you require it.")
    if changed:
        Team.objects.filter(pk=team.pk).update(**changed)
        team.refresh_from_db()
        _record(team, actor, "settings_changed", **changed)


@transaction.atomic
def invitation_create(*, team: Team, actor: User, email: str, role: Role) -> Invitation:
    """It replaces an earlier invitation to that address, whose link then stops working."""
    _lock(team)
    email = email.lower()
    if team.memberships.filter(user__email=email).exists():
        raise Refused(f"{email} is already in this team.")
    for earlier in team.invitations.filter(email=email):
        _discard(earlier)
    invitation = team.invitations.create(
        email=email, role=role, invited_by=actor, expires_at=timezone.now() + INVITATION_LASTS
    )
    content = Content(
        subject=f"Join {team} on Coldread",
        paragraphs=[
            f"{actor} has invited you to {team}, with the role of {role}.",
            "Coldread checks a letter against its contract and invoices before it is sent.",
            f"The link works once, for {INVITATION_LASTS.days} days.",
        ],
        action="Accept the invitation",
        path=invitation_path(invitation),
        secret=True,
    )
    mail_queue(
        occasion=f"invitation:{invitation.pk}",
        address=email,
        content=content,
        team=team,
        about=invitation,
    )
    _record(team, actor, "member_invited", email=email, role=role)
    return invitation


@transaction.atomic
def invitation_revoke(*, invitation: Invitation, actor: User) -> None:
    _lock(invitation.team)
    _discard(invitation)
    _record(invitation.team, actor, "invitation_revoked", email=invitation.email)


@transaction.atomic
def invitation_accept(*, invitation: Invitation, user: User) -> None:
    _lock(invitation.team)
    if not open_invitations().filter(pk=invitation.pk, email=user.email).exists():
        raise Refused("This invitation no longer works. Ask an owner of the team for a new one.")
    Membership.objects.create(team=invitation.team, user=user, role=invitation.role)
    _discard(invitation)
    _record(invitation.team, user, "member_joined", email=user.email, role=invitation.role)


@transaction.atomic
def invitation_sign_up(*, invitation: Invitation, name: str, password: str | None) -> User:
    """With no password, the account signs in by single sign-on."""
    try:
        user = User.objects.create_user(email=invitation.email, name=name, password=password)
    except IntegrityError:
        raise Refused("This address has an account now. Sign in with it.") from None
    invitation_accept(invitation=invitation, user=user)
    return user


@transaction.atomic
def member_set_role(*, membership: Membership, actor: User, role: Role) -> None:
    _lock(membership.team)
    if role is not Role.OWNER:
        _give_up_ownership(membership)
    if Membership.objects.filter(pk=membership.pk).exclude(role=role).update(role=role):
        member_changed.send(Membership, team=membership.team, user=membership.user)
        _record(membership.team, actor, "role_changed", email=membership.user.email, role=role)


@transaction.atomic
def member_remove(*, membership: Membership, actor: User) -> None:
    """What they wrote and decided stays, under their name. Their API tokens go."""
    _lock(membership.team)
    _give_up_ownership(membership)
    if Membership.objects.filter(pk=membership.pk).delete()[0]:
        member_changed.send(Membership, team=membership.team, user=membership.user)
        action = "member_left" if actor == membership.user else "member_removed"
        _record(membership.team, actor, action, email=membership.user.email)


@transaction.atomic
def user_rename(*, user: User, name: str) -> None:
    """Approvals are shown by name, so each of the user's teams keeps a record of the change."""
    before, user.name = user.name, name
    if name != before:
        user.save(update_fields=["name"])
        for membership in user.memberships.order_by("team"):
            _record(membership.team, user, "member_renamed", before=before, after=name)


@transaction.atomic
def two_factor_remove(*, user: User) -> None:
    """For the server's operator, where a phone and its recovery codes are both lost."""
    if Authenticator.objects.filter(user=user).delete()[0]:
        for membership in user.memberships.order_by("team"):
            _record(membership.team, None, "two_factor_removed", email=user.email)


def _give_up_ownership(membership: Membership) -> None:
    owners = membership.team.memberships.filter(role=Role.OWNER)
    if not owners.exclude(pk=membership.pk).exists():
        raise Refused("A team needs an owner. Make someone else an owner first.")
    if owners.filter(pk=membership.pk).exists():
        # An owner has seen every link, and could come back through one.
        for invitation in membership.team.invitations.all():
            _discard(invitation)


def _discard(invitation: Invitation) -> None:
    mail_erase(about=invitation)
    Invitation.objects.filter(pk=invitation.pk).delete()


def _lock(team: Team) -> None:
    team.refresh_from_db(from_queryset=Team.objects.select_for_update(no_key=True))


def _record(team: Team, actor: User | None, action: str, /, **details: object) -> None:
    record(team=team, actor=actor, action=action, subject=team, details=details)
