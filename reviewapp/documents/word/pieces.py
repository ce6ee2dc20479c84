"""Text that remembers which XML node each stretch came from, so that it can be edited there."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from reviewapp.documents.characters import plain
from reviewapp.documents.markup import Element

_CHUNK = re.compile(r"[!-~]+(?: [!-~]+)*|.", re.DOTALL)


class Piece(NamedTuple):
    """`text` stands for `length` characters of `node`, from `start`. A label has no node."""

    text: str
    node: Element | None = None
    start: int = 0
    length: int = 0


SPACE = Piece(" ")


def pieces_of(node: Element) -> Iterator[Piece]:
    """A text node in plain characters; each piece is either unchanged or one character."""
    source = node.text or ""
    for chunk in _CHUNK.finditer(source):
        start, end = chunk.span()
        groups_digits = source[start - 1 : start].isdigit() and source[end : end + 1].isdigit()
        keep = groups_digits and chunk[0] in "\u00a0\u202f"
        if text := chunk[0] if keep else plain(chunk[0]):
            yield Piece(text, node, start, end - start)


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def split(pieces: Iterable[Piece], separator: str) -> list[list[Piece]]:
    parts: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.text == separator:
            parts.append([])
        else:
            parts[-1].append(piece)
    return parts


def tidied(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces on one line, with single spaces and none at either end."""
    kept: list[Piece] = []
    for piece in pieces:
        if piece.text not in {" ", "\t", "\n"}:
            kept.append(piece)
        elif kept and kept[-1].text != " ":
            kept.append(piece._replace(text=" "))
    return kept[:-1] if kept and kept[-1].text == " " else kept
