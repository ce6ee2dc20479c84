"""Gives every reader's text the same plain characters."""

import re
import unicodedata

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_HYPHENS = {"\u2010": "-", "\u2011": "-"}
_SYMBOL_FONT_BULLETS = dict.fromkeys("\uf0b7\uf0a7\uf0d8\uf0fc\uf076", "•")
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {"￡": "£", "￥": "¥"}
_REPLACEMENTS = _LIGATURES | _HYPHENS | _SYMBOL_FONT_BULLETS | _FULL_WIDTH
_REPLACED = re.compile(f"[{''.join(_REPLACEMENTS)}]")

INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
# A no-break space between digits groups thousands, which a reader of amounts needs to know.
_ODD_SPACE = re.compile(r"[^\S \t\u00a0\u202f]|(?<!\d)[\u00a0\u202f]|[\u00a0\u202f](?!\d)")
_SPACES = re.compile(r"[ \t]{2,}|\t")


def plain(text: str) -> str:
    """The text without ligatures or invisible characters, and with ordinary spaces."""
    if text.isascii() and text.isprintable():
        return text
    text = _REPLACED.sub(lambda match: _REPLACEMENTS[match[0]], INVISIBLE.sub("", text))
    return unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", text))


def one_line(text: str) -> str:
    """Plain text with single spaces, fit to be a paragraph or a cell."""
    return _SPACES.sub(" ", plain(text)).strip()
