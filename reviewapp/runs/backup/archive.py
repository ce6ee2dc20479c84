"""What a backup holds, and where."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"

Migration = tuple[str, str]  # An app, and the name of one of its migrations.


class BackupError(Exception):
    """The message gives the cause and the cure."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Manifest:
    format: Literal[1] = 1
    made_at: datetime
    migrations: list[Migration]
    damaged_files: list[str]  # By hash. They could not be read, so they are not in the backup.


def models_at(migrations: list[Migration]) -> list[type[Model]]:
    """The tables as those migrations left them, free of any `save` method or signal receiver."""
    apps = MigrationLoader(connection).project_state(migrations).apps
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def rows_entry(model: type[Model]) -> str:
    return f"rows/{model._meta.label_lower}.jsonl"


def file_entry(location: str) -> str:
    return f"files/{location}"
