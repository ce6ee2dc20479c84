"""The characters that Word stores as a code in a symbol font."""

from reviewapp.documents.markup import Element
from reviewapp.documents.word.package import W

_SYMBOL = {code: chr(code) for code in b"!#%&()+,-./0123456789:;<=>?[]"} | {
    0xA0: "€", 0xA3: "≤", 0xB0: "°", 0xB1: "±", 0xB3: "≥", 0xB4: "×", 0xB7: "•", 0xB8: "÷",
    0xB9: "≠", 0xBB: "≈", 0xBE: "—", 0xD2: "®", 0xD3: "©", 0xD4: "™",
}  # fmt: skip
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": {0x6F: "☐", 0x78: "☒", 0xA8: "☐", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☒"},
    "wingdings 2": {0x4F: "✗", 0x50: "✓", 0x52: "☒", 0x53: "☒", 0x54: "☒", 0xA3: "☐"},
}
_CHARACTERS = {
    (font, f"{page}{code:02X}"): character
    for font, characters in _FONTS.items()
    for code, character in characters.items()
    for page in ("F0", "00")
}


def symbol_of(node: Element) -> str:
    """The character that a `w:sym` shows, or nothing if it is only an ornament."""
    font, code = node.get(f"{W}font", "").lower(), node.get(f"{W}char", "").upper()
    return _CHARACTERS.get((font, code), "")
