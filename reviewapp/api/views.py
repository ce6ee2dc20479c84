"""The page on which a member makes and revokes tokens."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from reviewapp.api.models import Token
from reviewapp.api.tokens import token_create, token_revoke
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.models import Role


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=100)


@never_cache
@requires_role(Role.VIEWER)
def tokens(request: TeamRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST or None), None
    if form.is_valid():
        # Shown in this very response, since a redirect would have to store it somewhere.
        secret = token_create(membership=request.membership, name=form.cleaned_data["name"])
        form = TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "tokens": _tokens(request),
        "site": settings.BASE_URL,
    }
    return render(request, "api/tokens.html", context)


@require_POST
@requires_role(Role.VIEWER)
def revoke(request: TeamRequest, token_id: UUID) -> HttpResponse:
    token = get_object_or_404(_tokens(request), pk=token_id)
    token_revoke(token=token, actor=request.user)
    messages.success(request, f"The token “{token}” no longer works.")
    return redirect("tokens:list")


def _tokens(request: TeamRequest) -> QuerySet[Token]:
    """An owner sees everyone's."""
    tokens = Token.objects.filter(membership__team=request.team).select_related("membership__user")
    return tokens if request.membership.is_owner else tokens.filter(membership=request.membership)
