from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from reviewapp.cli.common import Exit
from reviewapp.runs.backup.archive import BackupError
from reviewapp.runs.backup.writing import backup_write


class Command(BaseCommand):
    help = "Write every record and file to one ZIP. Coldread may be running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the ZIP to make")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            if file.exists():
                raise BackupError("It exists already. Give a new name.")
            manifest = backup_write(file)
        except BackupError as error:
            raise CommandError(f"{file}: {error}", returncode=Exit.BAD_INPUT) from None
        except OSError as error:
            message = f"{file}: {error.strerror}. Choose a folder that exists and has room."
            raise CommandError(message, returncode=Exit.BAD_INPUT) from None
        if manifest.damaged_files:
            raise CommandError(
                f"{file} holds everything except these stored files, which are missing or altered. "
                f"Upload them again: {', '.join(manifest.damaged_files)}",
                returncode=Exit.INCOMPLETE,
            )
        self.stdout.write(f"Wrote {file}. It is not encrypted, so keep it somewhere private.")
