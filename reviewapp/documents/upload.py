"""What a reader is given: a file, and the terms on which to read it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import PurePath

from reviewapp.documents import limits
from reviewapp.documents.errors import UnreadableDocument

Progress = Callable[[int, int], None]


class Preparation(StrEnum):
    """How a scan is prepared for OCR. The two differ enough to make different mistakes."""

    FIRST = "first"
    SECOND = "second"


@dataclass(slots=True)
class Allowance:
    """What is left to unpack, shared by a file and everything inside it."""

    size: int = limits.MAX_UNPACKED_BYTES
    files: int = limits.MAX_FILES


@dataclass(frozen=True, slots=True)
class Upload:
    data: bytes
    name: str
    ocr: Preparation | None = None
    progress: Progress = lambda done, total: None
    depth: int = 0
    allowance: Allowance = field(default_factory=Allowance)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def inner(self, data: bytes, name: str) -> "Upload":
        return replace(self, data=data, name=name, depth=self.depth + 1)

    def refusal(self, cause: str, cure: str) -> UnreadableDocument:
        return UnreadableDocument(self.name, cause, cure)

    def locked(self) -> UnreadableDocument:
        return self.refusal(
            "It needs a password to open.", "Save a copy without the password and use that."
        )

    def damaged(self) -> UnreadableDocument:
        return self.refusal(
            "It is damaged or was cut short.", "Save or download it again, and use the new copy."
        )

    def check_size(self) -> None:
        if not self.data:
            raise self.refusal("It is empty.", "Check that it was saved or downloaded in full.")
        if len(self.data) > limits.MAX_FILE_BYTES:
            raise self.refusal(
                f"It is larger than {limits.MAX_FILE_BYTES // limits.MEGABYTE} MB.",
                "Split it, or save a smaller copy.",
            )

    def check_pages(self, count: int) -> None:
        if count > limits.MAX_PAGES:
            raise self.refusal(
                f"It has {count:,} pages, and the limit is {limits.MAX_PAGES:,}.",
                "Split it into smaller files.",
            )

    def unpack(self, size: int) -> None:
        """Take `size` bytes from the allowance, before they are unpacked."""
        if size > self.allowance.size:
            raise self.refusal(
                f"It unpacks to more than {limits.MAX_UNPACKED_BYTES // limits.MEGABYTE} MB.",
                "Add only the documents that matter.",
            )
        self.allowance.size -= size
