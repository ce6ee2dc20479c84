"""Names for a matter and its files."""

import re
from itertools import count
from pathlib import PurePosixPath

from django.utils.text import Truncator

from reviewapp.documents.model import Document
from reviewapp.facts.letter import addressee
from reviewapp.facts.sources import CaseFile, Kind, Source
from reviewapp.matters.models import MAX_NAME

SUBJECT_LINE = re.compile(r"^(?:re|subject):\s*(\S.*)", re.IGNORECASE | re.MULTILINE)
LONGEST_SUGGESTED_TITLE = 120
LONGEST_SUFFIX = 12


def plain_name(name: str) -> str:
    """No folders or control characters, and short enough to be numbered."""
    printable = "".join(each if each.isprintable() else " " for each in name)
    path = PurePosixPath(printable.replace("\\", "/").strip())
    suffix = path.suffix[:LONGEST_SUFFIX]
    return (path.stem[: MAX_NAME - 2 * LONGEST_SUFFIX].strip() or "file") + suffix


def free_name(name: str, taken: set[str]) -> str:
    """Evidence cites a file by its name, so no two in a review may share one."""
    path = PurePosixPath(name)
    numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def suggested_title(letter: Document) -> str:
    """The letter's subject, or else whom it is to, or else its file's name."""
    if subject := SUBJECT_LINE.search(letter.text):
        title = subject[1]
    elif party := addressee(CaseFile(Source(letter, Kind.CORRESPONDENCE), ())):
        title = f"Letter to {party.name}"
    else:
        title = PurePosixPath(letter.name).stem
    return Truncator(" ".join(title.split())).chars(LONGEST_SUGGESTED_TITLE)
