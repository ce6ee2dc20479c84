"""Puts an accent that was printed as a glyph of its own back on its letter."""

from typing import Any

Char = dict[str, Any]

_COMBINING = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¨": "\u0308",
    "˚": "\u030a",
    "ˇ": "\u030c",
    "¸": "\u0327",
}


def has_loose_accents(text: str) -> bool:
    return not text.isascii() and not _COMBINING.keys().isdisjoint(text)


def with_accents_placed(chars: list[Char]) -> list[Char]:
    """The characters, with each accent that lies over a letter as a combining mark after it."""
    placed = list(chars)
    for index, accent in enumerate(chars):
        if not (mark := _COMBINING.get(accent["c"])):
            continue
        if index + 1 < len(chars) and _lies_over(accent, letter := chars[index + 1]):
            placed[index : index + 2] = letter, letter | {"c": mark}
        elif index and _lies_over(accent, letter := chars[index - 1]):
            placed[index] = letter | {"c": mark}
    return placed


def _lies_over(accent: Char, letter: Char) -> bool:
    centre = (accent["bbox"][0] + accent["bbox"][2]) / 2
    return bool(letter["c"].isalpha() and letter["bbox"][0] < centre < letter["bbox"][2])
