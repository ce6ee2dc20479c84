"""A page before it is read: words with boxes, in points from the top left."""

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(slots=True, eq=False)
class Token:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    bold: bool = False
    monospaced: bool = False
    doubtful: bool = False

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class Rule(NamedTuple):
    """A straight line drawn at `position` on one axis, from `start` to `end` on the other."""

    position: float
    start: float
    end: float


@dataclass(slots=True, eq=False)
class Sheet:
    number: int
    width: float
    height: float
    tokens: list[Token] = field(default_factory=list)
    sideways: list[list[Token]] = field(default_factory=list)  # Stamps and watermarks.
    across: list[Rule] = field(default_factory=list)
    down: list[Rule] = field(default_factory=list)
    ocr: bool = False
    angle: float = 0
