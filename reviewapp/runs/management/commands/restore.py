from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from reviewapp.cli.common import Exit
from reviewapp.runs.backup.archive import BackupError
from reviewapp.runs.backup.restoring import backup_restore


class Command(BaseCommand):
    help = "Fill an empty install from a backup. Stop Coldread first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a ZIP made by the backup command")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            manifest = backup_restore(file)
        except BackupError as error:
            raise CommandError(f"{file}: {error}", returncode=Exit.BAD_INPUT) from None
        except OSError as error:
            message = f"{error.filename or file}: {error.strerror}. Put that right and try again."
            raise CommandError(message, returncode=Exit.BAD_INPUT) from None
        self.stdout.write(f"Restored the backup of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
        for sha256 in manifest.damaged_files:
            self.stderr.write(f"The file {sha256} was already damaged then. Upload it again.")
