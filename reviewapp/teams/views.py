from typing import cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reviewapp.teams.forms import SetUpForm
from reviewapp.teams.selectors import is_set_up
from reviewapp.teams.services import AlreadySetUp, installation_set_up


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
