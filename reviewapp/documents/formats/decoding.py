"""Bytes to characters, in whichever encoding they were saved."""

import codecs
import re
from contextlib import suppress

# UTF-32's marks begin with UTF-16's, so they are tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# In Western text, accented letters come singly and signs do not stand inside words.
_NOT_WESTERN = re.compile(r"[À-ÿ]{4}|[a-z][ƒ„†‡ˆ‰‹›¡-³µ-¿][a-z]|[a-z][ŽŠŸ][a-z]")
_SIGN_IN_WORD = re.compile(r"[a-zó][³¹¿¾][a-z]")
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|\x00")
_SAMPLE = 8192


def is_text(data: bytes) -> bool:
    sample = data.rstrip(b"\x00")[:_SAMPLE]
    return bool(_wide_encoding(data)) or len(_CONTROL_BYTES.findall(sample)) * 50 < len(sample)


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with Unix line endings. `declared` is the encoding that the file claims."""
    return re.sub(r"\r+\n|\r", "\n", _TERMINAL_CODES.sub("", _characters(data, declared)))


def _characters(data: bytes, declared: str | None) -> str:
    if encoding := _wide_encoding(data):
        return data.decode(encoding, errors="replace")
    if not data.isascii():
        with suppress(UnicodeDecodeError):
            return data.decode()  # Valid UTF-8 is never an accident, whatever is declared.
    if declared:
        with suppress(LookupError, ValueError):
            # What claims to be Latin-1 is nearly always its Windows superset.
            return data.decode(
                "cp1252" if codecs.lookup(declared).name == "iso8859-1" else declared
            )
    with suppress(UnicodeDecodeError):
        western = data.decode("cp1252")
        if data.isascii() or not _NOT_WESTERN.search(western):
            return western
    return _detected(data)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) * 0.4 and min(even, odd) < len(sample) * 0.02:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _detected(data: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data).best()
    guess = str(best) if best else data.decode("cp1252", errors="replace")
    if len(_SIGN_IN_WORD.findall(guess)) > 1:  # A short Central European text passes for Western.
        central = data.decode("cp1250", errors="replace")
        return guess if _SIGN_IN_WORD.search(central) else central
    return guess
