"""Web addresses in a text."""

import re
from dataclasses import dataclass

from reviewapp.documents.model import Span

_LINK = re.compile(r"(?i)\bhttps?://[^\s<>\"“”]+|\bdoi: ?(?P<doi>10\.\d{4,9}/[^\s<>\"“”]+)")
_CLOSERS = {")": "(", "]": "["}


@dataclass(frozen=True, slots=True)
class Link:
    span: Span
    url: str  # Without its fragment, which names a place in a page and is never sent.


def links_in(text: str) -> list[Link]:
    links = []
    for match in _LINK.finditer(text):
        written = _without_punctuation(match[0])
        url = written
        if match["doi"]:
            url = f"https://doi.org/{_without_punctuation(match['doi'])}"
        links.append(Link(Span(match.start(), match.start() + len(written)), url.partition("#")[0]))
    return links


def _without_punctuation(address: str) -> str:
    """A closing bracket belongs to an address only if the address opened it."""
    while True:
        address = address.rstrip(".,;:!?'’")
        last = address[-1]
        if last not in _CLOSERS or address.count(last) <= address.count(_CLOSERS[last]):
            return address
        address = address[:-1]
