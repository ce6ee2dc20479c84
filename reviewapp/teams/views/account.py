"""A user's own pages, which need no team."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from reviewapp.mail.selectors import mail_to, topics_of
from reviewapp.mail.services import topics_choose
from reviewapp.teams.access import UserRequest
from reviewapp.teams.forms.account import TopicsForm
from reviewapp.teams.forms.joining import NameForm
from reviewapp.teams.selectors import has_two_factor
from reviewapp.teams.services import user_rename
from reviewapp.teams.submitting import submitted

MAIL_PER_PAGE = 20


def profile(request: UserRequest) -> HttpResponse:
    form = NameForm(request.POST or None, initial={"name": request.user.name})
    if submitted(form, user_rename, user=request.user):
        messages.success(request, "Your name is saved.")
        return redirect("teams:account")
    context = {"form": form, "has_two_factor": has_two_factor(request.user)}
    return render(request, "teams/account.html", context)


def mail(request: UserRequest) -> HttpResponse:
    # With every box cleared, a POST may hold nothing at all.
    data = request.POST if request.method == "POST" else None
    form = TopicsForm(data, initial={"topics": topics_of(request.user)})
    if submitted(form, topics_choose, user=request.user):
        messages.success(request, "Your choices are saved.")
        return redirect("teams:mail")
    page = Paginator(mail_to(request.user), MAIL_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "teams/mail.html", {"form": form, "page": page})
