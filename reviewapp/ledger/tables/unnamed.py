"""Columns whose headings are unfamiliar or misread, told by what stands under them."""

import re
from collections.abc import Callable, Sequence

from reviewapp.facts.layout import Cell, Row
from reviewapp.ledger.tables.dating import leading_date
from reviewapp.ledger.tables.vocabulary import SIDE_FIGURE, WORDS_HEADING, Role

LEAST_SHARE = 0.6  # Of the cells under a heading. A footer may stand there too.
FEWEST_DATES = 2

_SUM = re.compile(r"\W{0,3}\d[\d,.' ]*[.,]\d\d\W{0,2}(?:[A-Z]{1,2})?")
_OPPOSITE = {Role.IN: Role.OUT, Role.OUT: Role.IN}


def roles_by_content(
    headings: Sequence[Cell], named: Sequence[Role], below: Sequence[Row]
) -> list[Role]:
    """Fill in only what a table lacks: its dates, or the other of its two directions."""
    roles = list(named)
    for at, heading in enumerate(headings):
        words = heading.text
        if roles[at] is not Role.WORDS or WORDS_HEADING.search(words) or SIDE_FIGURE.search(words):
            continue
        is_repeat = (words, Role.DATE) in zip((each.text for each in headings), roles, strict=True)
        if is_repeat or (Role.DATE not in named and _holds_dates(heading, below, is_first=at == 0)):
            roles[at] = Role.DATE
        elif (lacking := _lacking_beside(roles, at)) and _holds(_is_sum, heading, below):
            roles[at] = lacking
    return roles


def _lacking_beside(roles: Sequence[Role], at: int) -> Role | None:
    beside = (_OPPOSITE.get(role) for role in roles[max(at - 1, 0) : at + 2])
    lacking = next((role for role in beside if role and role not in roles), None)
    return None if Role.AMOUNT in roles else lacking


def _holds_dates(heading: Cell, below: Sequence[Row], *, is_first: bool) -> bool:
    """A short table may have another under it, so a run of dates at the top is enough."""
    top = [any(map(_is_date, _under(heading, [row]))) for row in below[:FEWEST_DATES]]
    return sum(top) == FEWEST_DATES or (is_first and _holds(_is_date, heading, below))


def _under(heading: Cell, below: Sequence[Row]) -> list[Cell]:
    return [cell for row in below for cell in row.cells if heading.overlap(cell) > 0]


def _holds(is_such: Callable[[Cell], bool], heading: Cell, below: Sequence[Row]) -> bool:
    under = _under(heading, below)
    starts_so = any(map(is_such, under[:2]))  # The heading may have a second line.
    return starts_so and sum(map(is_such, under)) >= LEAST_SHARE * len(under)


def _is_date(cell: Cell) -> bool:
    return bool(leading_date(cell))


def _is_sum(cell: Cell) -> bool:
    return bool(_SUM.fullmatch(cell.text))
