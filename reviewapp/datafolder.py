"""The one folder that holds all of a default install: database, queue, files and secret key."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from reviewapp import paths

SECRET_KEY_FILE = "secret-key"


def prepare() -> Path:
    default = user_data_path("coldread") if paths.INSTALLED else paths.ROOT / ".coldread"
    folder = Path(os.environ.get("COLDREAD_DATA") or default).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made on first use. The lock keeps processes that start together from making one each."""
    file = folder / SECRET_KEY_FILE
    with FileLock(file.with_suffix(".lock")):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()
