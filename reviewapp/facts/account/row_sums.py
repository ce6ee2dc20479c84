"""The arithmetic along a table's rows: billed less paid, quantity times price, a running balance.

A column's rule is whatever most of its rows obey. A short table has too few rows to tell, so
there the headings decide.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, product

from reviewapp.facts.account.column_totals import is_total
from reviewapp.facts.account.columns import Column
from reviewapp.facts.account.figures import Measure
from reviewapp.facts.account.grids import Grid, Row
from reviewapp.facts.account.working import (
    PERCENT_OF,
    TIMES,
    Formula,
    Reckoning,
    Working,
    reckoning,
    signed_sum,
)

SAMPLE_ROWS = 12
MOST_OPERAND_COLUMNS = 5
LEAST_SHARE = 0.6  # Of the rows, for a rule that the headings do not suggest.

_NOTHING = re.compile(r"\W*(?:nil|none|n/a)?\W*", re.IGNORECASE)
_ON_THE_ACCOUNT = {
    Column.OPENING: 1, Column.BILLED: 1, Column.AMOUNT: 1, Column.PAID: -1, Column.CREDIT: -1,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class _Rule:
    result: int
    columns: tuple[int, ...]
    signs: tuple[int, ...] = ()  # For a sum, in which a blank cell is nothing.
    formula: Formula | None = None  # For anything else.
    runs_on: bool = False  # The row above's result is added too.

    def apply(self, above: Row | None, row: Row) -> Reckoning | None:
        result = row.figures.get(self.result)
        working = self._product(row) if self.formula else self._sum(above, row)
        return reckoning(result, working) if result and working else None

    def _product(self, row: Row) -> Working | None:
        if not self.formula or any(column not in row.figures for column in self.columns):
            return None
        return Working(self.formula, tuple(row.figures[column] for column in self.columns))

    def _sum(self, above: Row | None, row: Row) -> Working | None:
        if any(c not in row.figures and not _NOTHING.fullmatch(row.cells[c]) for c in self.columns):
            return None
        terms = [
            (-sign if figure.negative else sign, figure)
            for column, sign in zip(self.columns, self.signs, strict=True)
            if (figure := row.figures.get(column)) and figure.value
        ]
        if self.runs_on:
            before = above.figures.get(self.result) if above else None
            if not before:
                return None
            terms = [(-1 if before.negative else 1, before), *terms] if terms else []
        return signed_sum(terms) if terms else None


def row_reckonings(grid: Grid) -> Iterator[Reckoning]:
    rows = [row for row in grid.rows if row.figures and not is_total(row)]
    for column in grid.figure_columns:
        if rule := _rule_for(grid, rows[:SAMPLE_ROWS], column):
            found = _applied(rule, rows)
            # A rule that most of a long table breaks was a coincidence of its first rows.
            if len(rows) <= SAMPLE_ROWS or _share_holding(found) >= LEAST_SHARE:
                readings = (_applied(other, rows) for other in _suggested_rules(grid, column))
                sound = {each.result for reading in readings for each in reading if each.holds}
                yield from (each for each in found if each.holds or each.result not in sound)


def _applied(rule: _Rule, rows: Sequence[Row]) -> list[Reckoning]:
    pairs = zip((None, *rows), rows, strict=False)
    return [found for above, row in pairs if (found := rule.apply(above, row))]


def _share_holding(found: Sequence[Reckoning]) -> float:
    return sum(each.holds for each in found) / len(found) if found else 0


def _rule_for(grid: Grid, rows: Sequence[Row], result: int) -> _Rule | None:
    """The rule that most rows obey; of equals, one that the headings suggest, or the simplest."""
    suggested = list(_suggested_rules(grid, result))
    best, most = None, 0
    for rule in (*suggested, *_possible_rules(grid, rows, result)):
        found = _applied(rule, rows)
        held = [each for each in found if each.holds]
        telling = {each.result.value for each in held if len(each.working.operands) > 1} - {
            Decimal()
        }
        if rule in suggested:
            fits = _share_holding(found) >= 1 / 2
        else:
            fits = len(telling) > 1 and _share_holding(found) >= LEAST_SHARE
        if fits and len(held) > most:
            best, most = rule, len(held)
        if most == len(rows):
            break
    is_alone = len(rows) == 1 and len(grid.figure_columns) == 3
    return best or next((rule for rule in suggested if is_alone and len(rule.columns) == 2), None)


def _suggested_rules(grid: Grid, result: int) -> Iterator[_Rule]:
    before = [column for column in grid.figure_columns if column < result]
    role = {grid.roles[column]: column for column in before}
    if grid.roles[result] is Column.BALANCE:
        columns = tuple(column for column in before if grid.roles[column] in _ON_THE_ACCOUNT)
        signs = tuple(_ON_THE_ACCOUNT[grid.roles[column]] for column in columns)
        if len(set(signs)) > 1:
            yield _Rule(result, columns, signs)
        if columns:
            yield _Rule(result, columns, signs, runs_on=True)
    elif grid.roles[result] in (Column.AMOUNT, Column.BILLED, Column.NET):
        if Column.QUANTITY in role and Column.RATE in role:
            yield _Rule(result, (role[Column.QUANTITY], role[Column.RATE]), formula=TIMES)
        if Column.NET in role and Column.TAX in role:
            yield _Rule(result, (role[Column.NET], role[Column.TAX]), (1, 1))


def _possible_rules(grid: Grid, rows: Sequence[Row], result: int) -> Iterator[_Rule]:
    measure = {column: figure.measure for row in rows for column, figure in row.figures.items()}
    earlier = [column for column in sorted(measure) if column < result]
    before = earlier[-MOST_OPERAND_COLUMNS:]
    alike = [column for column in before if measure[column] is measure.get(result)]
    for size in (2, 3, 4):
        for columns, signs in product(combinations(alike, size), product((1, -1), repeat=size)):
            if signs[0] > 0:
                yield _Rule(result, columns, signs)
    if len(across := [column for column in earlier if measure[column] is measure.get(result)]) > 4:
        yield _Rule(result, tuple(across), (1,) * len(across))
    for first, second in combinations(before, 2):
        by_rate = Measure.PERCENT in (measure[first], measure[second])
        yield _Rule(result, (first, second), formula=PERCENT_OF if by_rate else TIMES)
    if grid.roles[result] is Column.BALANCE:
        for columns, signs in product(combinations(alike, 2), ((1, -1), (-1, 1), (1, 1))):
            yield _Rule(result, columns, signs, runs_on=True)
