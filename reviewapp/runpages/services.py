from collections.abc import Iterable

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from reviewapp.audit.services import details_erase, record
from reviewapp.documents import limits
from reviewapp.jobs.model import FileRef
from reviewapp.matters.naming import free_name, plain_name
from reviewapp.matters.selectors import spending_cap_of
from reviewapp.runpages.models import NamedRun
from reviewapp.runs.files import StorageFailed, file_store
from reviewapp.runs.services import job_retry, run_cancel, run_delete, run_start
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Team, User


def uploads_store(*, team: Team, uploads: Iterable[UploadedFile]) -> list[FileRef]:
    """One that cannot be read is stored too: the run names it, and goes on with the rest."""
    stored: list[FileRef] = []
    for upload in uploads:
        name = free_name(plain_name(upload.name or ""), {each.name for each in stored})
        try:
            # One byte past the limit is enough for the run to refuse it.
            file = file_store(team=team, content=upload.read(limits.MAX_FILE_BYTES + 1))
        except StorageFailed as failure:
            raise Refused(f"{name}: {failure}") from failure
        stored.append(FileRef(name, file.sha256))
    return stored


@transaction.atomic
def named_run_start(*, named: NamedRun, actor: User, method: str, request: object) -> None:
    """Saves `named` with a new run, in place of any that it had."""
    earlier = named.run if named.run_id else None
    cap = spending_cap_of(named.team)
    named.run = run_start(team=named.team, method=method, request=request, actor=actor, cap=cap)
    named.save()
    if earlier:
        run_delete(run=earlier)
    change_record(named, actor, "started", run=named.run_id)


@transaction.atomic
def named_run_cancel(*, named: NamedRun, actor: User) -> None:
    run_cancel(run=named.run)
    change_record(named, actor, "cancelled")


@transaction.atomic
def named_run_retry(*, named: NamedRun, actor: User, key: str) -> None:
    job_retry(run=named.run, key=key, cap=spending_cap_of(named.team))
    change_record(named, actor, "job_run_again", job=key)


@transaction.atomic
def named_run_delete(*, named: NamedRun, actor: User) -> None:
    run_delete(run=named.run)
    details_erase(team=named.team, actor=actor, subject=named)
    change_record(named, actor, "deleted")


def change_record(named: NamedRun, actor: User, done: str, **details: object) -> None:
    action = f"{named._meta.verbose_name}_{done}"
    record(team=named.team, actor=actor, action=action, subject=named, details=details)
