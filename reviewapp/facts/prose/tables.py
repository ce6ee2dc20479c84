"""The cells of a passage that is a table's row, each with its column's heading."""

from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.prose.passages import Passage


@dataclass(frozen=True, slots=True)
class Cell:
    span: Span
    heading: str


def cells_of(passage: Passage) -> list[Cell]:
    if "\t" not in passage.text:
        return []
    text = passage.source.text
    for table in passage.source.document.tables:
        for row in table.rows[1:]:
            if any(cell.overlaps(passage.span) for cell in row):
                return [
                    Cell(cell, top.of(text)) for cell, top in zip(row, table.rows[0], strict=True)
                ]
    return []


def heading_over(passage: Passage, span: Span) -> str:
    return next((cell.heading for cell in cells_of(passage) if cell.span.covers(span)), "")
