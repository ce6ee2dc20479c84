"""The ways in: the first visit, signing in, and an invitation."""

from http import HTTPStatus
from typing import cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from reviewapp.teams.errors import Refused
from reviewapp.teams.forms.joining import JoinForm, SetUpForm
from reviewapp.teams.middleware import CHOSEN_TEAM
from reviewapp.teams.models import Invitation, User
from reviewapp.teams.selectors import invitation_for, is_set_up
from reviewapp.teams.services import (
    AlreadySetUp,
    installation_set_up,
    invitation_accept,
    invitation_sign_up,
)


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    if not is_set_up():
        return redirect("teams:set-up")
    return cast(HttpResponse, allauth_views.login(request))


@login_not_required
def set_up(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and is_set_up():
        return redirect(settings.LOGIN_URL)
    form = SetUpForm(request.POST or None)
    if not form.is_valid():
        return render(request, "teams/set_up.html", {"form": form})
    try:
        owner = installation_set_up(**form.cleaned_data)
    except AlreadySetUp as refusal:
        messages.error(request, str(refusal))
        return redirect(settings.LOGIN_URL)
    auth.login(request, owner)
    return redirect(settings.LOGIN_REDIRECT_URL)


@never_cache
@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := invitation_for(token)) is None:
        return render(request, "teams/invitation_gone.html", status=HTTPStatus.NOT_FOUND)
    account = User.objects.filter(email=invitation.email).first()
    form = JoinForm(request.POST or None)
    try:
        if request.method == "POST" and _joined(request, invitation, account, form):
            request.session[CHOSEN_TEAM] = str(invitation.team_id)
            messages.success(request, f"You have joined {invitation.team}.")
            return redirect(settings.LOGIN_REDIRECT_URL)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    context = {"invitation": invitation, "account": account, "form": form}
    return render(request, "teams/join.html", context)


def _joined(
    request: HttpRequest, invitation: Invitation, account: User | None, form: JoinForm
) -> bool:
    if account and request.user == account:
        invitation_accept(invitation=invitation, user=account)
        return True
    if account is None and form.is_valid():
        auth.login(request, invitation_sign_up(invitation=invitation, **form.cleaned_data))
        return True
    return False
