"""A file as it was read: its pages, passages in it, and what was understood from it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Document
from reviewapp.matters.display.excerpts import row_around, text_around
from reviewapp.matters.display.passage import cropped_pictures, opened_at
from reviewapp.matters.display.understood import Value, values_in
from reviewapp.matters.forms.sources import PassageForm, ValueForm
from reviewapp.matters.models import Matter, MatterFile
from reviewapp.matters.selectors import corrections_of, document_of
from reviewapp.matters.services.corrections import value_correct, value_restore
from reviewapp.matters.views.access import file_or_404, matter_view
from reviewapp.matters.views.files import page_picture
from reviewapp.runs.files import StorageFailed
from reviewapp.teams.access import TeamRequest
from reviewapp.teams.models import Role


@require_safe
@matter_view(Role.VIEWER)
def file_page(request: TeamRequest, matter: Matter, file_id: UUID) -> HttpResponse:
    file = file_or_404(matter, file_id)
    context: dict[str, object] = {"matter": matter, "file": file, "under": "matters:prepare"}
    if not file.problem:
        document = document_of(file)
        span = PassageForm(request.GET).span_in(document)
        context |= {
            "document": document,
            "opening": opened_at(document, span),
            "values": _values(file, document),
            "can_correct": request.membership.can_write and not file.removed_at,
        }
    return render(request, "matters/file.html", context)


@require_safe
@matter_view(Role.VIEWER)
def passage(request: TeamRequest, matter: Matter, file_id: UUID) -> HttpResponse:
    file = file_or_404(matter, file_id)
    document = _document_or_404(file)
    span = PassageForm(request.GET).span_in(document)
    if span.start == span.end:
        raise Http404
    context: dict[str, object] = {"file": file, "pictures": cropped_pictures(document, span)}
    if document.page_at(span.start) is None:
        context["row"] = row = row_around(document, span)
        context["blocks"] = [] if row else text_around(document.text, span)
    return render(request, "matters/_passage.html", context)


@require_safe
@matter_view(Role.VIEWER)
def page_image(request: TeamRequest, matter: Matter, file_id: UUID, offset: int) -> HttpResponse:
    file = file_or_404(matter, file_id)
    return page_picture(file.stored, _document_or_404(file), offset)


@matter_view(Role.AUTHOR)
def correct_value(request: TeamRequest, matter: Matter, file_id: UUID) -> HttpResponse:
    file = file_or_404(matter, file_id)
    field = request.GET.get("field", "")
    value = next((v for v in _values(file, document_of(file)) if v.read.field == field), None)
    if value is None:
        raise Http404
    form = ValueForm(request.POST or None, field=field, read=value.words)
    if "restore" in request.POST:
        value_restore(file=file, actor=request.user, field=field)
    elif form.is_valid():
        value_correct(file=file, actor=request.user, field=field, **form.cleaned_data)
    else:
        context = {"matter": matter, "file": file, "value": value, "form": form}
        context |= {"files": {file.name: file}, "under": "matters:prepare"}
        return render(request, "matters/correct_value.html", context)
    messages.success(request, f"{value.read.title} is saved, and counts from the next review.")
    return redirect(file)


def _document_or_404(file: MatterFile) -> Document:
    """For a part of a page, which then keeps the quote that it already shows."""
    try:
        return document_of(file)
    except (StorageFailed, UnreadableDocument) as error:
        raise Http404 from error


def _values(file: MatterFile, document: Document) -> list[Value]:
    is_source = file.part == MatterFile.Part.SOURCE
    return values_in(document, file.kind, corrections_of(file)) if is_source else []
