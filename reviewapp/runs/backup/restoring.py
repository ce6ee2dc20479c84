import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from reviewapp import datafolder
from reviewapp.runs.backup import archive
from reviewapp.runs.backup.archive import BackupError, Manifest, Migration
from reviewapp.teams.models import User


def backup_restore(path: Path) -> Manifest:
    """Into an install with no accounts. One made by an older Coldread is migrated afterwards."""
    manifest = _checked_manifest(path)
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise BackupError(
            "This install already has accounts, and a restore overwrites nothing. "
            "Point COLDREAD_DATA and DATABASE_URL at an empty folder and database."
        )
    _migrate_to(manifest.migrations)
    with ZipFile(path) as backup:
        # Rows last and all at once, so that a restore that fails can simply be run again.
        _restore_files(backup)
        _restore_secret_key(backup)
        _restore_rows(backup, archive.models_at(manifest.migrations))
    call_command("migrate", interactive=False, verbosity=0)
    return manifest


def _checked_manifest(path: Path) -> Manifest:
    try:
        with ZipFile(path) as backup:
            if backup.testzip() is not None:
                raise BadZipFile
            return msgspec.json.decode(backup.read(archive.MANIFEST), type=Manifest)
    except (BadZipFile, KeyError, zlib.error, msgspec.DecodeError):
        raise BackupError("It is damaged, or not a Coldread backup. Use another copy.") from None


def _migrate_to(migrations: list[Migration]) -> None:
    executor = MigrationExecutor(connection)
    if not set(migrations) <= set(executor.loader.graph.nodes):
        raise BackupError("It was made by a newer Coldread. Upgrade, then restore it.")
    executor.migrate(migrations)


def _restore_files(backup: ZipFile) -> None:
    folder = archive.file_entry("")
    for entry in backup.namelist():
        if entry.startswith(folder):
            location = entry.removeprefix(folder)
            default_storage.delete(location)  # Or a folder would save it under another name.
            default_storage.save(location, ContentFile(backup.read(entry)))


def _restore_secret_key(backup: ZipFile) -> None:
    if archive.SECRET_KEY in backup.namelist():
        file = settings.DATA_FOLDER / datafolder.SECRET_KEY_FILE
        file.touch(mode=0o600)
        file.write_bytes(backup.read(archive.SECRET_KEY))


@transaction.atomic
def _restore_rows(backup: ZipFile, models: list[type[Model]]) -> None:
    for model in models:
        # Even an unused install has rows, such as Django's content types.
        if model._base_manager.exists():
            model._base_manager.all().delete()
    for model in models:
        fields = {field.attname: field for field in model._meta.fields}
        with backup.open(archive.rows_entry(model)) as lines:
            for row in map(msgspec.json.decode, lines):
                values = {name: fields[name].to_python(value) for name, value in row.items()}
                model(**values).save_base(raw=True, force_insert=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
