from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from reviewapp.batch.model import BatchRequest
from reviewapp.batch.package import package
from reviewapp.llm.config import Engine
from reviewapp.matters.views.files import attachment
from reviewapp.reminders.display import Overview
from reviewapp.reminders.forms import BatchForm, NotesForm
from reviewapp.reminders.models import Batch
from reviewapp.reminders.services import batch_approve, batch_notes_save, batch_plan
from reviewapp.runpages.services import uploads_store
from reviewapp.runpages.views import named_run_view, run_context, upload_context
from reviewapp.runs.files import file_read
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role, Team


@requires_role(Role.AUTHOR)
def new_batch(request: TeamRequest) -> HttpResponse:
    initial = {"title": request.GET.get("job", ""), "sender": request.user.name}
    form = BatchForm(request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        try:
            wanted = _stored_request(request.team, form.cleaned_data, form.engine)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            title = form.cleaned_data["title"] or wanted.sheet.name
            batch = batch_plan(team=request.team, actor=request.user, title=title, request=wanted)
            return redirect(batch)
    return render(request, "reminders/new.html", upload_context(request) | {"form": form})


@require_safe
@named_run_view(Role.VIEWER)
def result(request: TeamRequest, batch: Batch) -> HttpResponse:
    return _page(request, batch, NotesForm(initial={"notes": batch.notes}))


@require_POST
@named_run_view(Role.AUTHOR)
def approve(request: TeamRequest, batch: Batch) -> HttpResponse:
    batch_approve(batch=batch, actor=request.user, plan_seen=request.POST.get("plan", ""))
    return redirect(batch)


@require_POST
@named_run_view(Role.AUTHOR)
def save_notes(request: TeamRequest, batch: Batch) -> HttpResponse:
    form = NotesForm(request.POST)
    if not form.is_valid():
        return _page(request, batch, form)
    plan_again = "plan_again" in request.POST
    batch_notes_save(batch=batch, actor=request.user, plan_again=plan_again, **form.cleaned_data)
    messages.success(request, "The notes are saved.")
    return redirect(batch)


@require_safe
@named_run_view(Role.VIEWER)
def zip_file(request: TeamRequest, batch: Batch) -> FileResponse:
    if batch.result is None or not batch.result.good:
        raise Http404
    files = {file.sha256: file for file in batch.run.files.all()}
    content = package(batch.request, batch.result, lambda sha256: file_read(files[sha256]))
    return attachment(content, "reminders.zip")


def _page(request: TeamRequest, batch: Batch, form: NotesForm) -> HttpResponse:
    overview = Overview(batch.result) if batch.result else None
    context = run_context(batch) | {"form": form, "overview": overview, "result": batch.result}
    return render(request, "reminders/result.html", context)


def _stored_request(team: Team, given: dict[str, Any], engine: Engine) -> BatchRequest:
    template = [given["template"]] if given["template"] else []
    sheet, *rest = uploads_store(team=team, uploads=[given["sheet"], *template, *given["drafts"]])
    return BatchRequest(
        sheet=sheet,
        template=rest[0] if template else None,
        drafts=tuple(rest[len(template) :]),
        as_of=given["as_of"],
        sender=given["sender"],
        engine=engine,
    )
