"""Boxes of news and offers that stand to the right of a table, level with its rows."""

import re
from collections.abc import Sequence
from itertools import takewhile
from math import inf

from reviewapp.facts.layout import Row
from reviewapp.ledger.tables.columns import MONEY, Panel

FEWEST_LINES = 2

_PHRASE = re.compile(r"[^\W\d]{2} [^\W\d]{2}")
_CENTS = re.compile(r"\d[.,]\d\d")


def right_margin(panel: Panel, below: Sequence[Row]) -> float:
    """Where a box starts: lines of words that are flush with each other, past the last sums."""
    last = panel.columns[-1]
    if last.role not in MONEY:
        return inf
    rows = takewhile(lambda row: row.page == below[0].page, below)
    cells = [cell for row in rows for cell in row.cells]
    past = [cell for cell in cells if cell.left > last.heading.right + cell.height]
    starts = [round(cell.left) for cell in past if _PHRASE.search(cell.text)]
    flush = [left for left in starts if starts.count(left) >= FEWEST_LINES]
    margin = min(flush, default=inf) - last.heading.height / 2
    has_sums_within = any(
        last.heading.left < cell.right < margin and _CENTS.search(cell.text) for cell in cells
    )
    return margin if has_sums_within else inf
