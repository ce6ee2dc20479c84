from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from reviewapp import datafolder
from reviewapp.runs.backup import archive
from reviewapp.runs.backup.archive import BackupError, Manifest, Migration
from reviewapp.runs.files import StorageFailed, file_read
from reviewapp.runs.models import StoredFile

# Each reads one moment's state and holds up no writer, which Django's `atomic` cannot ask for.
BEGIN_SNAPSHOT = {
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    "sqlite": "BEGIN DEFERRED",
}


def backup_write(path: Path) -> Manifest:
    """Safe while Coldread runs. The file appears only once it is whole."""
    migrations = _applied_migrations()
    partial = path.with_name(f"{path.name}.partial")
    partial.touch(mode=0o600)
    try:
        with ZipFile(partial, "w", ZIP_DEFLATED) as backup:
            with _snapshot():
                for model in archive.models_at(migrations):
                    _write_rows(backup, model)
                files = list(StoredFile.objects.all())
            damaged = [file.sha256 for file in files if not _write_file(backup, file)]
            _write_secret_key(backup)
            manifest = Manifest(
                made_at=timezone.now(), migrations=migrations, damaged_files=damaged
            )
            backup.writestr(archive.MANIFEST, msgspec.json.encode(manifest))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    return manifest


def _applied_migrations() -> list[Migration]:
    executor = MigrationExecutor(connection)
    latest: list[Migration] = executor.loader.graph.leaf_nodes()
    if executor.migration_plan(latest):
        raise BackupError(
            "The database is empty, or was made by an older Coldread. Check COLDREAD_DATA and "
            "DATABASE_URL, or take the backup with the version that made it."
        )
    return latest


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_rows(backup: ZipFile, model: type[Model]) -> None:
    # Not `dumpdata`, which cuts times to the millisecond and so would break hashes made over them.
    with backup.open(archive.rows_entry(model), "w", force_zip64=True) as entry:
        for row in model._base_manager.order_by("pk").values().iterator(chunk_size=50):
            entry.write(msgspec.json.encode(row) + b"\n")


def _write_file(backup: ZipFile, file: StoredFile) -> bool:
    try:
        backup.writestr(archive.file_entry(file.location), file_read(file))
    except StorageFailed:
        # One that was deleted since the snapshot is no damage.
        return not StoredFile.objects.filter(pk=file.pk).exists()
    return True


def _write_secret_key(backup: ZipFile) -> None:
    generated = settings.DATA_FOLDER / datafolder.SECRET_KEY_FILE
    if generated.exists():
        backup.write(generated, archive.SECRET_KEY)
