"""Amounts as statements print them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from reviewapp.facts.layout import Cell, span_of
from reviewapp.facts.mentions import parse_money

CENT = Decimal("0.01")
LONGEST_WHOLE_FIGURE = 8  # Digits. A longer run without cents is a reference number.

# S and H are the German Soll and Haben.
_OVERDRAWN = re.compile(r" ?(?:OD|O/D|DB|[DS])$")
_IN_CREDIT = re.compile(r"(?<=\d) ?[CH]$")
_STRAY_MARKS = re.compile(r"^[=*]\s*|\s*(?:\*+|\+)$")
_SPACE_BY_POINT = re.compile(r"(?<=\d)(?: ([.,])|([.,]) )(?=\d)")
_POINT_FOR_COMMA = re.compile(r"(?<=\d)[.,](?=\d{3}[.,]\d)")
_PREFIX = re.compile(r"[-−–+]? ?[$£€]|[-−–+]")
_SUFFIX = re.compile(r"CR|DR|OD|Cr|Dr|[CDHS]|[-−–]")
_GROUPED_BY_SPACES = re.compile(r"\W{0,3}\d{1,3}(?: \d{3})+,\d\d\W?(?:CR|DR|OD)?")
_AT_END = re.compile(r"(?<= )(?:[-−+(]?[$£€]?[-−(]?\d[\d,.']*[.,]\d\d\)?(?: ?(?:CR|DR|OD)|-)?)$")


@dataclass(frozen=True, slots=True)
class Figure:
    cell: Cell
    size: Decimal  # Never negative.
    minus: bool  # By a sign or brackets.
    side: int  # 1 for CR, -1 for DR, else 0.
    has_cents: bool

    def as_balance(self, *, debt: bool) -> Decimal:
        """`debt` says that a plain figure is money owed, as on a card."""
        return self.size * (self.side or (-1 if self.minus != debt else 1))


def figure_in(cell: Cell, *, decimal_comma: bool) -> Figure | None:
    written = _SPACE_BY_POINT.sub(r"\1\2", _STRAY_MARKS.sub("", cell.text))
    written = _IN_CREDIT.sub(" CR", _OVERDRAWN.sub(" DR", written))
    # OCR confuses the two marks, but one that is followed by cents can only group thousands.
    if re.search(r"[.,]\d\d(?!\d)", written):
        written = _POINT_FOR_COMMA.sub("", written)
    money = parse_money(written, decimal_comma=decimal_comma)
    if not money or (written.isdecimal() and len(written) > LONGEST_WHOLE_FIGURE):
        return None
    size = abs(money.amount)
    return Figure(
        cell,
        size.quantize(CENT) if money.precision > CENT and size < 10**15 else size,
        minus=money.amount < 0 and not money.mark,
        side={"CR": 1, "DR": -1, None: 0}[money.mark],
        has_cents=money.precision == CENT,
    )


def with_marks_joined(cells: Sequence[Cell]) -> list[Cell]:
    """Join a sign or a CR that is set a little apart to its figure."""
    joined: list[Cell] = []
    for cell in cells:
        last = joined[-1] if joined else None
        if last and _belong_together(last, cell):
            kept = last if _SUFFIX.fullmatch(cell.text) else cell
            joined[-1] = replace(kept, text=f"{last.text} {cell.text}", span=span_of((last, cell)))
        else:
            joined.append(cell)
    return joined


def figures_split_off(cell: Cell) -> Iterator[Cell]:
    """A cell's words, and then each amount that ends it."""
    if (last := _AT_END.search(cell.text)) and not _GROUPED_BY_SPACES.fullmatch(cell.text):
        yield from figures_split_off(cell.part(0, last.start()))
        yield cell.part(last.start())
    else:
        yield cell


def _belong_together(first: Cell, second: Cell) -> bool:
    near = second.left - first.right < 1.5 * first.height
    if _PREFIX.fullmatch(first.text):
        is_currency = first.text[-1] in "$£€"
        return (near or is_currency) and bool(parse_money(second.text))
    is_mark = bool(_SUFFIX.fullmatch(second.text)) and (near or second.text.isalpha())
    money = parse_money(first.text) if is_mark else None
    return bool(money and money.precision == CENT)
