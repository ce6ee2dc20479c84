from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from reviewapp.mail.selectors import latest_mail_about
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.forms.team import InvitationForm, RoleForm
from reviewapp.teams.models import Membership, Role
from reviewapp.teams.selectors import invitation_path, members_of
from reviewapp.teams.services import (
    invitation_create,
    invitation_revoke,
    member_remove,
    member_set_role,
)
from reviewapp.teams.submitting import submitted


@requires_role(Role.VIEWER)
def members(request: TeamRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if request.method == "POST" and not request.membership.is_owner:
        raise PermissionDenied("Only an owner invites members.")
    if submitted(form, invitation_create, team=request.team, actor=request.user):
        messages.success(request, "The invitation is ready. Its link is below, for you to copy.")
        return redirect("teams:members")
    invitations = [
        (each, settings.BASE_URL + invitation_path(each), latest_mail_about(each))
        for each in (request.team.invitations.all() if request.membership.is_owner else [])
    ]
    context = {"members": members_of(request.team), "invitations": invitations, "form": form}
    return render(request, "teams/members.html", context)


@requires_role(Role.OWNER)
def member(request: TeamRequest, membership_id: int) -> HttpResponse:
    membership = get_object_or_404(request.team.memberships, pk=membership_id)
    form = RoleForm(request.POST or None, initial={"role": membership.role})
    if submitted(form, member_set_role, membership=membership, actor=request.user):
        messages.success(request, f"The role of {membership.user} is saved.")
        return redirect("teams:members")
    return render(request, "teams/member.html", {"member": membership, "form": form})


@require_POST
@requires_role(Role.OWNER)
def remove(request: TeamRequest, membership_id: int) -> HttpResponse:
    return _remove(request, get_object_or_404(request.team.memberships, pk=membership_id))


@requires_role(Role.VIEWER)
def leave(request: TeamRequest) -> HttpResponse:
    if request.method == "POST":
        return _remove(request, request.membership)
    return render(request, "teams/leave.html")


@require_POST
@requires_role(Role.OWNER)
def revoke(request: TeamRequest, invitation_id: UUID) -> HttpResponse:
    invitation = get_object_or_404(request.team.invitations, pk=invitation_id)
    invitation_revoke(invitation=invitation, actor=request.user)
    messages.success(request, f"The link for {invitation} no longer works.")
    return redirect("teams:members")


def _remove(request: TeamRequest, membership: Membership) -> HttpResponse:
    try:
        member_remove(membership=membership, actor=request.user)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{membership.user} is no longer in {membership.team}.")
    return redirect("teams:members")
