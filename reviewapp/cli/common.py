"""What the commands share: exit statuses, files named on the command line, and output."""

import argparse
import hashlib
import os
import re
import sys
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from enum import IntEnum
from itertools import count
from pathlib import Path

import msgspec
import platformdirs

from reviewapp.documents.cache import FolderCache
from reviewapp.jobs.model import FileRef, Receipt
from reviewapp.llm.config import Engine, default_engine, model_configured
from reviewapp.llm.meter import DEFAULT_CAP


class Exit(IntEnum):
    OK = 0
    FAULT_FOUND = 1
    BAD_INPUT = 2
    INCOMPLETE = 3


class BadInput(Exception):
    """Its message is one line that names the file, the cause and the cure."""


class NoResult(Exception):
    """The input was fine, and the work could not be finished."""


class LocalFiles:
    """The files of one run, read once so that each hash is of the bytes that get reviewed."""

    def __init__(self) -> None:
        self._contents: dict[str, bytes] = {}
        self._names: set[str] = set()

    def add(self, path: Path) -> FileRef:
        try:
            content = path.read_bytes()
        except FileNotFoundError:
            raise BadInput(f"{path}: there is no such file. Check the path.") from None
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}. Give a file that can be read.") from None
        sha256 = hashlib.sha256(content).hexdigest()
        self._contents[sha256] = content
        return FileRef(self._unused_name(path), sha256)

    def add_all(self, paths: Iterable[Path]) -> list[FileRef]:
        """A folder stands for the files in and below it, less the hidden ones."""
        return [self.add(file) for path in paths for file in _files_in(path)]

    def open(self, sha256: str) -> bytes:
        return self._contents[sha256]

    def _unused_name(self, path: Path) -> str:
        names = (f"{path.stem} ({n}){path.suffix}" if n > 1 else path.name for n in count(1))
        name = next(name for name in names if name not in self._names)
        self._names.add(name)
        return name


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )


def user_cache() -> FolderCache:
    """Where readings are kept between runs, so that a scan goes through OCR only once."""
    folder = os.environ.get("COLDREAD_CACHE") or platformdirs.user_cache_path("coldread")
    return FolderCache(Path(folder) / "readings")


def add_engine_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--engine",
        choices=["auto", *Engine],
        default="auto",
        help="auto is claude where a model is configured, else rules",
    )


def add_cap_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cap",
        type=_dollars,
        default=DEFAULT_CAP,
        metavar="USD",
        help=f"the most that one run may spend on a model (default {DEFAULT_CAP})",
    )


def _dollars(text: str) -> Decimal:
    if not re.fullmatch(r"\d+(\.\d+)?", text):
        raise argparse.ArgumentTypeError(f"{text} is not a sum such as 2.50")
    return Decimal(text)


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text} is not a date such as 2027-03-31") from None


def today() -> date:
    return datetime.now().astimezone().date()


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Give a path that can be written.") from None


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def chosen_engine(options: argparse.Namespace) -> Engine:
    engine = default_engine() if options.engine == "auto" else Engine(options.engine)
    if engine is Engine.CLAUDE and not model_configured():
        raise BadInput("No model is configured. Set ANTHROPIC_API_KEY, or use --engine rules.")
    return engine


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def print_progress(receipt: Receipt) -> None:
    if sys.stderr.isatty():
        print(f"{receipt.job.title}: {receipt.outcome}", file=sys.stderr)
