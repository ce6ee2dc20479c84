"""Finding known document numbers in a text, however they are labelled or punctuated."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import reference_key
from reviewapp.facts.sources import Source, derived

SHORTEST_BARE_NUMBER = 3

_TOKEN = re.compile(
    r"(?<![\w$£€,.])(?=[A-Za-z/-]{0,12}\d)[A-Za-z\d]+(?:[/_-][A-Za-z\d]+)*(?![.,]\d)\b"
)


@dataclass(frozen=True, slots=True)
class Token:
    """Anything that could be a document's number: letters and digits, perhaps with hyphens."""

    span: Span
    written: str

    @property
    def key(self) -> str:
        return reference_key(self.written)

    @property
    def shape(self) -> str:
        """What the numbers of one series share: "AB-1041" is "AB9999"."""
        return re.sub(r"\d", "9", self.key)


def tokens_in(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        if len(match[0]) >= SHORTEST_BARE_NUMBER:
            yield Token(Span(*match.span()), match[0])


@derived
def tokens_of(source: Source) -> tuple[Token, ...]:
    return tuple(tokens_in(source.text))


def known_tokens(text: str, keys: Container[str]) -> list[Token]:
    return [token for token in tokens_in(text) if token.key in keys]
