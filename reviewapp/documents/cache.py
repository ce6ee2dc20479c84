"""Keeps readings by content hash, so that no file is parsed or OCRed twice."""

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
