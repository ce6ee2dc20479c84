"""A saved matter: `matter.json` beside the folders `letters`, `sources` and `drafts`."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec

from reviewapp.review.report import Verdict

INDEX = "matter.json"


@dataclass(frozen=True, slots=True)
class Passage:
    file: str
    quote: str


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownError:
    family: str
    reach: str = "judgment"
    letter_quote: str
    evidence: tuple[Passage, ...] = ()
    truth: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedLetter:
    file: str
    verdict: Verdict
    drafts: tuple[str, ...] = ()
    errors: tuple[KnownError, ...] = ()
    send_date: date | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedMatter:
    title: str
    letters: tuple[SavedLetter, ...]
    internal: tuple[str, ...] = ()


class BadMatter(ValueError):
    pass


def matters_in(folder: Path) -> dict[Path, SavedMatter]:
    """The folder's own matter, or those of the folders in it."""
    indexes = [*folder.glob(INDEX)] or sorted(folder.glob(f"*/{INDEX}"))
    if not indexes:
        raise BadMatter(f"{folder}: there is no {INDEX} in it or its folders. Check the path.")
    return {index.parent: _load(index) for index in indexes}


def _load(index: Path) -> SavedMatter:
    try:
        return msgspec.json.decode(index.read_text(encoding="utf-8-sig"), type=SavedMatter)
    except (OSError, UnicodeDecodeError, msgspec.DecodeError) as error:
        raise BadMatter(f"{index}: {error}. Correct the file.") from error
