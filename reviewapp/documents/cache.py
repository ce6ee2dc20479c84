"""Keeps readings by content hash, so that no file is parsed or OCRed twice."""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


class ReadingCache(Protocol):
    """`variant` tells apart readings of the same bytes: a reader's version, an OCR setting."""

    def get(self, sha256: str, variant: str) -> bytes | None: ...

    def put(self, sha256: str, variant: str, reading: bytes) -> None: ...


class NoCache:
    def get(self, sha256: str, variant: str) -> bytes | None:
        return None

    def put(self, sha256: str, variant: str, reading: bytes) -> None:
        return None


NO_CACHE = NoCache()


@dataclass(frozen=True, slots=True)
class FolderCache:
    """One private file for each reading. A folder that cannot be used only costs time."""

    folder: Path

    def get(self, sha256: str, variant: str) -> bytes | None:
        try:
            return (self.folder / f"{sha256}.{variant}").read_bytes()
        except OSError:
            return None

    def put(self, sha256: str, variant: str, reading: bytes) -> None:
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, draft = tempfile.mkstemp(dir=self.folder)
            with os.fdopen(descriptor, "wb") as file:
                file.write(reading)
            Path(draft).replace(self.folder / f"{sha256}.{variant}")
