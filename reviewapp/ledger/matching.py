"""Pairs the rows of two readings of one table, whatever the rows hold."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

Row = TypeVar("Row")


def pair_up(
    first: Sequence[Row], second: Sequence[Row], keys: Iterable[Callable[[Row], Hashable]]
) -> list[tuple[Row | None, Row | None]]:
    """Each row once, in the first reading's order. A row that the other lacks is beside None.

    Give the strictest key first. Rows that are alike pair off in turn, so a table that prints
    one twice keeps both. A key of None matches nothing.
    """
    partners: dict[int, int] = {}
    for key in keys:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        taken = set(partners.values())
        for index, row in enumerate(second):
            if index not in taken and key(row) is not None:
                waiting[key(row)].append(index)
        for index, row in enumerate(first):
            if index not in partners and waiting[key(row)]:
                partners[index] = waiting[key(row)].popleft()
    return _in_order(first, second, partners)


def _in_order(
    first: Sequence[Row], second: Sequence[Row], partners: dict[int, int]
) -> list[tuple[Row | None, Row | None]]:
    """A row that only the second has goes after the row that it follows there."""
    position_of = {other: index for index, other in partners.items()}
    paired = sorted(position_of)
    placed: list[tuple[tuple[int, int], Row | None, Row | None]] = [
        ((index, -1), row, second[partners[index]] if index in partners else None)
        for index, row in enumerate(first)
    ]
    for index, row in enumerate(second):
        if index not in position_of:
            before = bisect_left(paired, index)
            placed.append(((position_of[paired[before - 1]] if before else -1, index), None, row))
    return [(one, other) for _, one, other in sorted(placed, key=lambda each: each[0])]
