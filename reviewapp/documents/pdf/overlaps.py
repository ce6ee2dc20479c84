"""Finds words that lie on top of one another."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from reviewapp.documents.layout.sheet import Token

_ROW_HEIGHT = 12


class Rows:
    """Words filed by height, so that a search looks only at those nearby."""

    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self._rows: dict[int, list[Token]] = defaultdict(list)
        for token in tokens:
            self.add(token)

    def add(self, token: Token) -> None:
        self._rows[int(token.middle // _ROW_HEIGHT)].append(token)

    def under(self, token: Token) -> list[Token]:
        """The words that take up much the same place as this one."""
        return [each for each in self._near(token) if _coincide(token, each)]

    def touches(self, token: Token) -> bool:
        centre = (token.left + token.right) / 2
        return any(
            each.top < token.middle < each.bottom
            and (
                each.left - 2 < centre < each.right + 2
                or token.left < each.left < each.right < token.right
            )
            for each in self._near(token)
        )

    def _near(self, token: Token) -> Iterator[Token]:
        row = int(token.middle // _ROW_HEIGHT)
        return (each for key in (row - 1, row, row + 1) for each in self._rows.get(key, ()))


def _coincide(one: Token, other: Token) -> bool:
    shared = min(one.right, other.right) - max(one.left, other.left)
    narrower = min(one.right - one.left, other.right - other.left)
    return shared > 0.6 * narrower and abs(one.middle - other.middle) < 0.4 * min(
        one.size, other.size
    )
