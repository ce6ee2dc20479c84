"""The page that takes a letter and its sources, for a new matter and for an old one alike."""

from collections.abc import Callable, Iterator
from uuid import UUID, uuid4

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied, ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from reviewapp.documents import limits
from reviewapp.llm.config import Engine, default_engine, endpoint_host, model_configured
from reviewapp.matters.forms.preparing import PrepareForm, SourceForm
from reviewapp.matters.forms.staleness import STALE, STAMP, is_stale, stamp_of
from reviewapp.matters.models import Matter, MatterFile
from reviewapp.matters.selectors import (
    cost_estimate,
    files_of,
    matters_visible_to,
    spending_cap_of,
)
from reviewapp.matters.services import files
from reviewapp.matters.services.matters import (
    matter_configure,
    matter_create,
    matter_id_for,
    matter_rename,
)
from reviewapp.matters.services.refusals import refusals_dismiss
from reviewapp.matters.services.reviews import review_start
from reviewapp.matters.views.access import file_or_404, matter_view
from reviewapp.teams.access import TeamRequest, requires_role
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role

Part = MatterFile.Part
Arriving = tuple[Callable[..., object], str, bytes]


@requires_role(Role.AUTHOR)
def new_matter(request: TeamRequest) -> HttpResponse:
    return _page(request, None)


@matter_view(Role.VIEWER)
def prepare(request: TeamRequest, matter: Matter) -> HttpResponse:
    if request.method == "POST" and not request.membership.can_write:
        raise PermissionDenied("This needs the author role. Ask an owner of your team.")
    return _page(request, matter)


@require_POST
@matter_view(Role.AUTHOR)
def remove_file(request: TeamRequest, matter: Matter, file_id: UUID) -> HttpResponse:
    was_current = request.POST.get(STAMP) == stamp_of(matter)
    files.file_remove(file=file_or_404(matter, file_id), actor=request.user)
    if request.htmx:
        context = _context(request, matter, rules_only=matter.rules_only)
        context |= {"files_changed": True, "stamp": stamp_of(matter) if was_current else ""}
        return render(request, "matters/prepare/_updates.html", context)
    return redirect("matters:prepare", matter.pk)


def _page(request: TeamRequest, matter: Matter | None) -> HttpResponse:
    if request.method != "POST":
        form = PrepareForm(None, team=request.team, matter=matter)
        return _render(request, matter, form)
    form = PrepareForm(_fields_sent(request), request.FILES, team=request.team, matter=matter)
    form.full_clean()
    matter = matter or _matter_for(request, form)
    if matter:
        _save(request, matter, form)
    if "start" in request.POST and not (matter and matter.current_version) and not form.errors:
        form.add_error("letter", "Choose the letter’s file, or paste its text.")
    if "start" in request.POST and matter and matter.refused_sources.exists() and not form.errors:
        form.add_error("sources", "Add again what could not be added, or go on without it.")
    if request.htmx or form.errors or matter is None:
        return _render(request, matter, form)
    if "start" not in request.POST:
        return redirect("matters:prepare", matter.pk)
    for file in files_of(matter).exclude(problem=""):
        messages.warning(request, f"{file.name} could not be read. {file.problem}")
    review_start(matter=matter, actor=request.user)
    return redirect(matter)


def _fields_sent(request: TeamRequest) -> QueryDict:
    """Text is taken when a button says so, and not while it is still being typed."""
    fields = request.POST.copy()
    if request.htmx:
        fields["letter_text"] = fields["source_text"] = ""
    return fields


def _matter_for(request: TeamRequest, form: PrepareForm) -> Matter | None:
    """The matter that this page has made. It makes one once there is something to keep."""
    key = form.cleaned_data.get("key") or uuid4()
    if request.FILES or any(form.cleaned_data.get(name) for name in ("letter_text", "source_text")):
        made = matter_create(team=request.team, actor=request.user, key=key)
        return get_object_or_404(matters_visible_to(request.user), pk=made.pk)
    earlier = matter_id_for(key, team=request.team, actor=request.user)
    return matters_visible_to(request.user).filter(pk=earlier).first()


def _save(request: TeamRequest, matter: Matter, form: PrepareForm) -> None:
    """Files are kept whatever else is wrong, since a browser cannot be handed them back."""
    actor = request.user
    if is_stale(request.POST, form, matter):
        form.add_error(None, ValidationError(STALE, code=STAMP))
    else:
        _save_choices(request, matter, form)
    if "leave_out" in request.POST:
        refusals_dismiss(matter=matter, actor=actor)
    refusals = []
    for field, (add, name, content) in _arrivals(form):
        try:
            add(matter=matter, actor=actor, name=name, content=content)
        except Refused as refusal:
            refusals.append((field, str(refusal)))
    for field, message in refusals:
        form.add_error(field, message)


def _save_choices(request: TeamRequest, matter: Matter, form: PrepareForm) -> None:
    actor = request.user
    for file in files_of(matter, Part.SOURCE):
        row = SourceForm(request.POST, file=file)
        if row.was_on_the_page and row.is_valid():
            files.source_describe(file=file, actor=actor, **row.cleaned_data)
    if form.is_valid():
        matter_configure(matter=matter, actor=actor, options=form.options())
    if title := form.cleaned_data.get("title"):
        matter_rename(matter=matter, actor=actor, title=title)


def _arrivals(form: PrepareForm) -> Iterator[tuple[str, Arriving]]:
    """Each file or text with the service that takes it, one in memory at a time."""
    given = form.cleaned_data
    if letter := given.get("letter"):
        yield "letter", (files.version_add, *_named_bytes(letter))
    if text := given.get("letter_text"):
        yield "letter_text", (files.version_add, "Pasted letter.txt", text.encode())
    for source in given["sources"]:
        yield "sources", (files.source_add, *_named_bytes(source))
    if text := given.get("source_text"):
        yield "source_text", (files.source_add, "Pasted text.txt", text.encode())
    for draft in given["drafts"]:
        yield "drafts", (files.draft_add, *_named_bytes(draft))


def _named_bytes(upload: UploadedFile) -> tuple[str, bytes]:
    # One byte past the limit is enough for it to be refused.
    return upload.name or "", upload.read(limits.MAX_FILE_BYTES + 1)


def _render(request: TeamRequest, matter: Matter | None, form: PrepareForm) -> HttpResponse:
    context = _context(request, matter, rules_only=bool(form["rules_only"].value()))
    context |= {"form": form, "files_changed": bool(request.FILES)}
    # A stale page keeps its old stamp, and so stays stale until it is reloaded.
    is_behind = form.has_error(NON_FIELD_ERRORS, STAMP)
    context["stamp"] = request.POST[STAMP] if is_behind else stamp_of(matter)
    if not (request.htmx and form.is_bound):
        return render(request, "matters/prepare.html", context)
    response = render(request, "matters/prepare/_updates.html", context)
    if matter:
        replace_url(response, reverse("matters:prepare", args=[matter.pk]))
    return response


def _context(request: TeamRequest, matter: Matter | None, *, rules_only: bool) -> dict[str, object]:
    held = list(files_of(matter)) if matter else []
    uses_model = default_engine() is Engine.CLAUDE and not rules_only
    return {
        "matter": matter,
        "version": matter.current_version if matter else None,
        "source_rows": [SourceForm(None, file=file) for file in held if file.part == Part.SOURCE],
        "drafts": [file for file in held if file.part == Part.DRAFT],
        "unreadable": [file for file in held if file.problem],
        "refused": list(matter.refused_sources.all()) if matter else [],
        "model_configured": model_configured(),
        "model_host": endpoint_host() if uses_model else None,
        "estimate": cost_estimate(matter) if matter and uses_model else None,
        "cap": spending_cap_of(request.team),
        "most_megabytes": limits.MAX_FILE_BYTES // limits.MEGABYTE,
        "most_pages": limits.MAX_PAGES,
        "most_files": limits.MAX_FILES,
        "under": "matters:prepare",
    }
