"""Each team's files, stored once by content, in a folder or in S3."""

import hashlib
import logging
import secrets
from collections.abc import Iterable
from datetime import timedelta
from functools import partial

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, QuerySet
from django.utils import timezone

from reviewapp.runs.models import Reading, StoredFile
from reviewapp.teams.models import Team

logger = logging.getLogger(__name__)

# Long enough for any upload to finish and point a row at its file.
GRACE = timedelta(hours=1)


class StorageFailed(Exception):
    """The message gives the cause and the cure. The caller adds the file's name."""


def file_store(*, team: Team, content: bytes) -> StoredFile:
    """The bytes go first and the row second, so a row never stands for half a file."""
    sha256 = hashlib.sha256(content).hexdigest()
    known = StoredFile.objects.filter(team=team, sha256=sha256)
    if known.update(last_stored_at=timezone.now()) and (stored := known.first()):
        if not is_intact(stored):
            known.update(location=_write(team, sha256, content))
            stored.refresh_from_db()
        return stored
    location = _write(team, sha256, content)
    stored, created = StoredFile.objects.get_or_create(
        team=team, sha256=sha256, defaults={"size": len(content), "location": location}
    )
    if not created:
        _erase([location])
    return stored


def file_hold(*, stored: StoredFile, content: bytes) -> StoredFile:
    """For the transaction that points a row at it: its last user may have released it meanwhile."""
    if StoredFile.objects.filter(pk=stored.pk).update(last_stored_at=timezone.now()):
        return stored
    return file_store(team=stored.team, content=content)


def _write(team: Team, sha256: str, content: bytes) -> str:
    # Each write has its own name, so erasing an old copy can never hit a new upload of it.
    location = f"{team.pk}/{sha256}.{secrets.token_hex(4)}"
    try:
        return default_storage.save(location, ContentFile(content))
    except Exception as error:  # Each kind of storage raises errors of its own.
        logger.exception("A file could not be stored")
        _erase([location])
        raise StorageFailed(
            "The server could not store this file; its disk may be full. "
            "Tell whoever runs Coldread, then upload it again."
        ) from error


def file_read(stored: StoredFile) -> bytes:
    try:
        with default_storage.open(stored.location) as file:
            content: bytes = file.read()
    except Exception as error:
        logger.exception("File %s could not be read", stored.pk)
        raise StorageFailed(
            "The server could not open its copy of this file. Try again, or upload it again."
        ) from error
    if hashlib.sha256(content).hexdigest() != stored.sha256:
        raise StorageFailed("The server's copy of this file has been altered. Upload it again.")
    return content


def is_intact(stored: StoredFile) -> bool:
    try:
        file_read(stored)
    except StorageFailed:
        return False
    return True


@transaction.atomic
def files_release(*, team: Team, sha256s: Iterable[str]) -> None:
    """Removes those of these files that no row points to any more, with what was read from them."""
    if _remove_unused(StoredFile.objects.filter(team=team, sha256__in=list(sha256s))):
        _readings_of_no_file().filter(team=team).delete()
    transaction.on_commit(_empty_sqlite_log, robust=True)


def collect_garbage() -> None:
    """Clears what an abandoned upload, a rolled-back transaction or a crash left behind."""
    cutoff = timezone.now() - GRACE
    _remove_unused(StoredFile.objects.filter(last_stored_at__lt=cutoff))
    _readings_of_no_file().filter(created_at__lt=cutoff).delete()
    _empty_sqlite_log()
    # Only known teams' folders, so that a new database cannot empty an old install's storage.
    for team in Team.objects.all():
        present = _locations_in(str(team.pk))
        known = StoredFile.objects.filter(team=team).values_list("location", flat=True)
        strays = present - set(known)
        _erase([each for each in strays if default_storage.get_modified_time(each) < cutoff])


@transaction.atomic
def _remove_unused(files: QuerySet[StoredFile]) -> bool:
    # Asked again once the rows are locked: a reference may have been committed meanwhile.
    locked = list(_unused(files).select_for_update().values_list("pk", flat=True))
    unused = _unused(files.filter(pk__in=locked))
    locations = list(unused.values_list("location", flat=True))
    unused.delete()
    transaction.on_commit(partial(_erase, locations))
    return bool(locations)


def _unused(files: QuerySet[StoredFile]) -> QuerySet[StoredFile]:
    for relation in StoredFile._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            rows = relation.field.model._base_manager
            files = files.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return files


def _readings_of_no_file() -> QuerySet[Reading]:
    """Attachments' readings are among them. The reading of the mail that held them has a copy."""
    file = StoredFile.objects.filter(team=OuterRef("team"), sha256=OuterRef("sha256"))
    return Reading.objects.exclude(Exists(file))


def _empty_sqlite_log() -> None:
    """The text of deleted rows stays in the write-ahead log until it is emptied."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _locations_in(folder: str) -> set[str]:
    try:
        _, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return set()
    return {f"{folder}/{name}" for name in names}


def _erase(locations: list[str]) -> None:
    for location in locations:
        try:
            default_storage.delete(location)
        except Exception:
            logger.exception("A file could not be erased, and is left for the next collection")
