"""A ledger as a grid of months, and each difference with its place on the page."""

from dataclasses import dataclass
from datetime import date

from reviewapp.documents.upload import Preparation
from reviewapp.jobs.model import Results
from reviewapp.ledger.model import Difference, Ledger, LedgerRequest, Standing, Statement
from reviewapp.ledger.plan import document_of
from reviewapp.matters.display.labels import Badge
from reviewapp.matters.display.passage import Picture, cropped_pictures

STANDINGS = {
    Standing.BALANCED: Badge("Balanced", "good", "pass"),
    Standing.DOES_NOT_BALANCE: Badge("Does not balance", "bad", "stop"),
    Standing.INCOMPLETE: Badge("Not complete", "warn", "warn"),
}
HELD = Badge("Held", "bad", "stop")
MISSING = Badge("Missing", "warn", "unknown")


@dataclass(frozen=True, slots=True)
class Tile:
    month: date | None
    statement: Statement | None = None  # None for a month that is missing.
    number: int = 0

    @property
    def badge(self) -> Badge:
        if self.statement is None:
            return MISSING
        return HELD if self.statement.held else STANDINGS[Standing.BALANCED]


@dataclass(frozen=True, slots=True)
class PlacedDifference:
    difference: Difference
    slot: int
    second_reading: bool
    pictures: list[Picture]


def tiles_of(ledger: Ledger) -> list[Tile]:
    """Each statement under the month in which it ends, as banks name them. Undated ones last."""
    tiles = [
        Tile(statement.dates[1] if statement.dates else None, statement, number)
        for number, statement in enumerate(ledger.statements, 1)
    ]
    tiles += [Tile(month) for gap in ledger.breaks for month in gap.missing_months]
    return sorted(tiles, key=lambda tile: tile.month or date.max)


def placed_differences(
    statement: Statement, request: LedgerRequest, results: Results
) -> list[PlacedDifference]:
    """Those left open come first."""
    slot = [file.name for file in request.files].index(statement.file)
    in_order = sorted(statement.differences, key=lambda each: each.settled is not None)
    return [_placed(difference, slot, results) for difference in in_order]


def _placed(difference: Difference, slot: int, results: Results) -> PlacedDifference:
    place = difference.place
    document = document_of(results, slot, place.preparation) if place else None
    pictures = cropped_pictures(document, place.evidence.span) if place and document else []
    second = place is not None and place.preparation is Preparation.SECOND
    return PlacedDifference(difference, slot, second, pictures)
