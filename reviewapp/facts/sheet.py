"""The rows of a form, such as an invoice, and the ways in which a value stands by its label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from reviewapp.documents.model import Span
from reviewapp.facts.layout import Cell, Row
from reviewapp.facts.mentions import Money, parse_money, uses_decimal_comma

FURTHEST_BELOW = 4  # Times the height of the label.
_AFTER_LABEL = re.compile(r"[\s:.…_=*–-]*")


def label(pattern: str) -> re.Pattern[str]:
    """Spaces in a label are optional, because OCR drops them."""
    spaced = re.sub(r"\\? (?![?*)])", " ?", pattern)
    return re.compile(rf"(?<![^\W\d_])(?:{spaced})(?:(?<![^\W\d_])|(?![^\W\d_]))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Labelled:
    """A label, and the three places in which its value may be."""

    cell: Cell
    before: str  # What precedes the label in its cell.
    rest: Cell | None
    right: Cell | None
    below: Cell | None
    row: int

    @property
    def places(self) -> list[Cell]:
        return [self.rest] if self.rest else [cell for cell in (self.right, self.below) if cell]


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Row]

    @cached_property
    def text(self) -> str:
        return "\n".join("\t".join(cell.text for cell in row.cells) for row in self.rows)

    @cached_property
    def decimal_comma(self) -> bool:
        return uses_decimal_comma(self.text)

    @property
    def span(self) -> Span:
        spans = [row.span for row in self.rows]
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    def money(self, cell: Cell) -> Money | None:
        return parse_money(cell.text, decimal_comma=self.decimal_comma, offset=cell.span.start)

    def labelled(self, kind: re.Pattern[str]) -> Iterator[Labelled]:
        for index, row in enumerate(self.rows):
            for position, cell in enumerate(row.cells):
                for match in kind.finditer(cell.text):
                    right = (_value_in(other, 0) for other in row.cells[position + 1 :])
                    yield Labelled(
                        cell,
                        cell.text[: match.start()],
                        _value_in(cell, match.end()),
                        next(filter(None, right), None),
                        self.below(index, cell),
                        index,
                    )

    def below(self, index: int, cell: Cell) -> Cell | None:
        for row in self.rows[index + 1 : index + 5]:
            under = max(row.cells, key=cell.overlap)
            if row.page == self.rows[index].page and cell.overlap(under) > 0:
                return under if under.top - cell.bottom < FURTHEST_BELOW * cell.height else None
        return None


def _value_in(cell: Cell, start: int) -> Cell | None:
    """What is left of a cell after any colon or row of dots."""
    filler = _AFTER_LABEL.match(cell.text, start)
    value = cell.part(filler.end() if filler else start)
    return value if value.text else None
