"""What a worker says that it did. Nothing here is believed until it has been checked."""

import re
from pathlib import Path

_NOTHING = {"none", "nothing", "no", "n/a"}
_SHA256 = re.compile(r"\b[0-9a-f]{64}\b", re.IGNORECASE)


def claimed_fingerprint(handback: str, folder: Path, path: str) -> str | None:
    """The SHA-256 on the last line that names the file."""
    names_it = re.compile(
        rf"(?<![\w./-])(?:\./|{re.escape(str(folder))}/)?{re.escape(path)}(?![\w/-]|\.\w)"
    )
    for line in reversed(handback.splitlines()):
        if (fingerprint := _SHA256.search(line)) and names_it.search(line):
            return fingerprint[0].lower()
    return None


def admission(handback: str, word: str) -> str | None:
    """The reason on a line such as `PARTIAL: the last month would not load`."""
    line = rf"^\W*(?:ARTIFACT )?(?:{word}\b|(?i:{word})\W*:)[ \t:*`]*(.*)$"
    reasons = (found.strip() for found in re.findall(line, handback, re.MULTILINE))
    admitted = (reason for reason in reasons if reason.casefold().rstrip(".") not in _NOTHING)
    return next((reason or "No reason was given." for reason in admitted), None)
