"""What the letter's own tables say about how their cells were worked out."""

from collections.abc import Iterator, Sequence

from reviewapp.checks.money.operands import pools_for
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.search import FAR_BUDGET, calculations
from reviewapp.checks.money.slips import Likeness
from reviewapp.facts.account import (
    Figure,
    Measure,
    Reckoning,
    Row,
    Working,
    grids_in,
    is_total,
    reckonings_in,
)
from reviewapp.facts.account.working import reckoning
from reviewapp.facts.sources import CaseFile, derived

ROWS_SEARCHED = 3
LEAST_SHARE = 0.6


@derived
def table_reckonings(case: CaseFile) -> dict[Figure, Reckoning]:
    """A table's own arithmetic, and columns such as interest that draw on a rate in the text."""
    stated = {each.result: each for each in reckonings_in(case.letter)}
    origins = origins_of(case)
    for grid in grids_in(case.letter):
        for column in grid.figure_columns:
            rows = [
                row
                for row in grid.rows
                if column in row.figures and row.figures[column].value and not is_total(row)
            ]
            cells = [row.figures[column] for row in rows]
            unexplained = [
                cell
                for cell in cells
                if cell not in stated
                and cell.measure is Measure.MONEY
                and not origins.found(Likeness(cell))
            ]
            if len(grid.figure_columns) > 1 and len(unexplained) > max(len(rows) / 2, 1):
                stated |= {each.result: each for each in _common_pattern(rows, column, case)}
    return stated


def _common_pattern(rows: Sequence[Row], column: int, case: CaseFile) -> list[Reckoning]:
    def holding(found: list[Reckoning]) -> int:
        return len({each.result.value for each in found if each.holds})

    tried = (list(_followed(working, rows, column)) for working in _examples(rows, column, case))
    best = max(tried, key=holding, default=[])
    is_rule = holding(best) > 1 and sum(each.holds for each in best) >= len(rows) * LEAST_SHARE
    return best if is_rule else []


def _examples(rows: Sequence[Row], column: int, case: CaseFile) -> Iterator[Working]:
    for row in rows[:ROWS_SEARCHED]:
        cell = row.figures[column]
        found = calculations(Likeness(cell), pools_for(cell, case), FAR_BUDGET // 3)
        for each in sorted((each for each in found if each.fits), key=lambda each: each.chance):
            in_row = [figure for figure in each.working.operands if figure.passage == row.span]
            if in_row and all(f.column is not None and f.column < column for f in in_row):
                yield each.working


def _followed(example: Working, rows: Sequence[Row], column: int) -> Iterator[Reckoning]:
    """The example's calculation in every row, with that row's cells for the example's."""
    cells = {figure for row in rows for figure in row.figures.values()}
    for row in rows:
        operands = [
            row.figures.get(figure.column or 0) if figure in cells else figure
            for figure in example.operands
        ]
        if all(each and each.value for each in operands):
            working = Working(example.formula, tuple(filter(None, operands)))
            yield reckoning(row.figures[column], working)
