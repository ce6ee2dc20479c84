from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Router, Status
from ninja.files import UploadedFile

from reviewapp.api import inputs
from reviewapp.api.access import ApiRequest, matter_for, matters_for, require
from reviewapp.api.errors import answers
from reviewapp.api.idempotency import Key, once, was_used
from reviewapp.api.paging import Page, Paging
from reviewapp.api.shapes import FileEntry, MatterEntry
from reviewapp.documents.limits import MAX_FILE_BYTES
from reviewapp.matters.models import Matter, MatterFile
from reviewapp.matters.selectors import files_of, matters_matching
from reviewapp.matters.services.files import draft_add, file_remove, source_add, version_add
from reviewapp.matters.services.matters import Options, matter_configure, matter_create
from reviewapp.matters.services.refusals import refusals_dismiss
from reviewapp.teams.models import Role, User

router = Router(tags=["Matters"])


@router.get("/matters", response=answers(200, Page[MatterEntry]))
def list_matters(
    request: ApiRequest, paging: Query[Paging], q: inputs.Text = ""
) -> Page[MatterEntry]:
    """The newest first. Each word of `q` must be in the title, a name or a file's name."""
    matters = matters_matching(matters_for(request), q).order_by("-created_at", "pk")
    rows = matters.select_related("latest_review__run", "latest_review__version")
    return paging.of(rows, MatterEntry.of)


@router.post("/matters", response=answers(201, MatterEntry))
def create_matter(
    request: ApiRequest, body: inputs.NewMatter, key: Key = None
) -> Status[MatterEntry]:
    require(request, Role.AUTHOR)

    def create() -> Matter:
        actor = request.auth.user
        matter = matter_create(team=request.auth.team, actor=actor, title=body.title)
        options = Options(**body.model_dump(exclude={"title"}))
        matter_configure(matter=matter, actor=actor, options=options)
        return matter

    return Status(201, MatterEntry.of(matter_for(request, once(request, key, create))))


@router.get("/matters/{uuid:matter_id}", response=answers(200, MatterEntry))
def get_matter(request: ApiRequest, matter_id: UUID) -> MatterEntry:
    return MatterEntry.of(matter_for(request, matter_id))


@router.get("/matters/{uuid:matter_id}/files", response=answers(200, Page[FileEntry]))
def list_files(request: ApiRequest, matter_id: UUID, paging: Query[Paging]) -> Page[FileEntry]:
    """Those that the next review would read."""
    return paging.of(files_of(matter_for(request, matter_id)), FileEntry.of)


@router.post("/matters/{uuid:matter_id}/files", response=answers(201, FileEntry))
def upload_file(
    request: ApiRequest,
    matter_id: UUID,
    file: File[UploadedFile],
    form: Form[inputs.Upload],
    key: Key = None,
) -> Status[FileEntry]:
    """A `letter` becomes the next version. A source that cannot be read is kept, with `problem`."""
    matter = matter_for(request, matter_id, Role.AUTHOR)
    # Reading is too slow to hold a lock through, and the same bytes are never added twice.
    added = None if was_used(request, key) else _add(matter, request.auth.user, file, form)
    file_id = once(request, key, lambda: added)
    return Status(201, FileEntry.of(get_object_or_404(matter.files, pk=file_id)))


@router.delete("/matters/{uuid:matter_id}/files/{uuid:file_id}", response=answers(204, None))
def remove_file(request: ApiRequest, matter_id: UUID, file_id: UUID) -> Status[None]:
    matter = matter_for(request, matter_id, Role.AUTHOR)
    file_remove(file=get_object_or_404(files_of(matter), pk=file_id), actor=request.auth.user)
    return Status(204, None)


@router.delete("/matters/{uuid:matter_id}/refused-sources", response=answers(204, None))
def dismiss_refusals(request: ApiRequest, matter_id: UUID) -> Status[None]:
    """Lets a review go on without the sources that were refused, such as for their size."""
    refusals_dismiss(matter=matter_for(request, matter_id, Role.AUTHOR), actor=request.auth.user)
    return Status(204, None)


def _add(matter: Matter, actor: User, file: UploadedFile, form: inputs.Upload) -> MatterFile:
    # One byte over the limit is enough for the service to refuse it.
    name, content = file.name or "", file.read(MAX_FILE_BYTES + 1)
    if form.part is MatterFile.Part.LETTER:
        return version_add(matter=matter, actor=actor, name=name, content=content).letter
    if form.part is MatterFile.Part.DRAFT:
        return draft_add(matter=matter, actor=actor, name=name, content=content)
    return source_add(
        matter=matter,
        actor=actor,
        name=name,
        content=content,
        kind=form.kind,
        internal=form.internal,
    )
