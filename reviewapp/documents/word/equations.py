"""Writes an equation on one line, so that its figures do not run together."""

from reviewapp.documents.markup import Element
from reviewapp.documents.word.package import REMOVED, W

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
EQUATION = f"{_M}oMath"
# The sign that stands before each part.
_SIGNS = {f"{_M}num": "", f"{_M}den": "/", f"{_M}sup": "^", f"{_M}sub": "_"}


def linear(node: Element) -> str:
    if node.tag in {f"{_M}t", f"{W}t"}:
        return node.text or ""
    text = "".join(linear(child) for child in node if child.tag not in REMOVED)
    if text and node.tag in _SIGNS:
        return _SIGNS[node.tag] + (text if text.replace(".", "").isalnum() else f"({text})")
    if node.tag == f"{_M}f" and node.getprevious() is not None:
        return f"({text})"
    if node.tag == f"{_M}rad":
        return f"√({text})"
    return f"({text})" if node.tag == f"{_M}d" else text
