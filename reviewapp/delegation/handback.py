"""What a worker says that it did. Nothing here is believed until it has been checked."""

import re

_SHA256 = re.compile(r"\b[0-9a-f]{64}\b", re.IGNORECASE)


def claimed_fingerprint(handback: str, path: str) -> str | None:
    """The SHA-256 on the last line that names the file."""
    names_it = re.compile(rf"(?<![\w./-])(?:\./)?{re.escape(path)}(?![\w/-]|\.\w)")
    for line in reversed(handback.splitlines()):
        if (fingerprint := _SHA256.search(line)) and names_it.search(line):
            return fingerprint[0].lower()
    return None


def admission(handback: str, word: str) -> str | None:
    """The reason on a line such as `PARTIAL: the last month would not load`."""
    found = re.search(rf"^\W*(?:ARTIFACT )?{word}\b[ \t:*`]*(.*)$", handback, re.MULTILINE)
    return (found[1].strip() or "No reason was given.") if found else None
