"""Files to save."""

from pathlib import PurePosixPath
from uuid import UUID

from django.http import FileResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from reviewapp.evaluation.export import as_test_case
from reviewapp.jobs.model import FINAL
from reviewapp.matters.display.comments import comment_on
from reviewapp.matters.forms.cases import CaseForm
from reviewapp.matters.forms.revisions import chosen_edits
from reviewapp.matters.models import Matter, MatterFile, Review
from reviewapp.matters.selectors import document_of
from reviewapp.matters.views.access import file_or_404, matter_view, report_or_404, review_or_404
from reviewapp.matters.views.files import attachment
from reviewapp.review.report import Status
from reviewapp.runs.files import file_read
from reviewapp.runs.models import Artifact
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role

AUTHOR = "Coldread"


@require_safe
@matter_view(Role.VIEWER)
def original(request: TeamRequest, matter: Matter, file_id: UUID) -> FileResponse:
    file = file_or_404(matter, file_id)
    return attachment(file_read(file.stored), file.name, "application/octet-stream")


@matter_view(Role.VIEWER)
def tracked_changes(request: TeamRequest, matter: Matter, review_id: UUID) -> FileResponse:
    from reviewapp.redline import tracked

    review = review_or_404(matter, review_id)
    letter = review.version.letter
    edits = [each.edit for each in chosen_edits(report_or_404(review), request.POST)]
    data = file_read(letter.stored)
    content = tracked.tracked_changes(data, document_of(letter), edits, author=AUTHOR)
    return attachment(content, _named(review, "tracked changes", ".docx"))


@require_safe
@matter_view(Role.VIEWER)
def comments(request: TeamRequest, matter: Matter, review_id: UUID) -> FileResponse:
    from reviewapp.redline.comments import with_comments

    review = review_or_404(matter, review_id)
    letter = review.version.letter
    standing = (f for f in report_or_404(review).findings if f.status is not Status.REJECTED)
    notes = [(finding.span, comment_on(finding)) for finding in standing]
    content = with_comments(file_read(letter.stored), document_of(letter), notes, author=AUTHOR)
    return attachment(content, _named(review, "internal comments, do not send", ".docx"))


@require_safe
@matter_view(Role.VIEWER)
def report_json(request: TeamRequest, matter: Matter, review_id: UUID) -> FileResponse:
    """Byte for byte as it was stored, so that its SHA-256 is the one on the receipt."""
    review = review_or_404(matter, review_id)
    report_or_404(review)
    stored = Artifact.objects.get(job__run=review.run, job__key=FINAL)
    return attachment(bytes(stored.content), _named(review, "report", ".json"))


@matter_view(Role.VIEWER)
def saved_case(request: TeamRequest, matter: Matter, review_id: UUID) -> HttpResponseBase:
    review = review_or_404(matter, review_id)
    report = report_or_404(review)
    form = CaseForm(request.POST or None, report=report)
    if not form.is_valid():
        context = {"matter": matter, "review": review, "form": form, "under": "matters:dashboard"}
        return render(request, "matters/saved_case.html", context)
    content = as_test_case(
        str(matter),
        report,
        _contents(review, MatterFile.Part.LETTER)[0],
        _contents(review, MatterFile.Part.SOURCE),
        _contents(review, MatterFile.Part.DRAFT),
        missed=form.missed(),
        verdict=form.cleaned_data["verdict"],
    )
    return attachment(content, _named(review, "test case", ".zip"))


def _contents(review: Review, part: MatterFile.Part) -> list[tuple[str, bytes]]:
    files = review.files.filter(part=part).select_related("stored")
    return [(file.name, file_read(file.stored)) for file in files]


def _named(review: Review, what: str, suffix: str) -> str:
    return f"{PurePosixPath(review.version.letter.name).stem} ({what}){suffix}"
