"""Finds the matter that an address names, for someone who may see it."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render

from reviewapp.documents.errors import UnreadableDocument
from reviewapp.matters.models import Matter, MatterFile, Review
from reviewapp.matters.selectors import matters_visible_to, reviews_of
from reviewapp.review.report import Report
from reviewapp.runs.files import StorageFailed
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.middleware import CHOSEN_TEAM
from reviewapp.teams.models import Role

View = Callable[..., HttpResponseBase]


def matter_view(role: Role) -> Callable[[View], View]:
    """Hands a view the `matter` in place of `matter_id`, and shows a refusal as a message."""

    def decorate(view: View) -> View:
        permitted: View = requires_role(role)(view)

        @wraps(view)
        def found(request: TeamRequest, /, matter_id: UUID, **kwargs: object) -> HttpResponseBase:
            visible = matters_visible_to(request.user, with_deleted=True)
            matter = get_object_or_404(visible.select_related("team"), pk=matter_id)
            if matter.team != request.team:
                # A link from mail may lead into another of the user's teams.
                request.session[CHOSEN_TEAM] = str(matter.team_id)
                return HttpResponseRedirect(request.get_full_path(), preserve_request=True)
            if matter.deleted_at:
                context = {"matter": matter}
                return render(request, "matters/deleted.html", context, status=HTTPStatus.GONE)
            try:
                return permitted(request, matter, **kwargs)
            except (Refused, StorageFailed, UnreadableDocument) as refusal:
                messages.error(request, str(refusal))
                return redirect(matter)

        return requires_role(Role.VIEWER)(found)

    return decorate


def review_or_404(matter: Matter, review_id: UUID) -> Review:
    review = get_object_or_404(reviews_of(matter), pk=review_id)
    review.version.matter = review.version.letter.matter = matter
    return review


def report_or_404(review: Review) -> Report:
    if review.report is None:
        raise Http404
    return review.report


def file_or_404(matter: Matter, file_id: UUID) -> MatterFile:
    return get_object_or_404(matter.files.select_related("stored"), pk=file_id)
