"""The charges on an invoice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import permutations

from reviewapp.facts.invoices import labels
from reviewapp.facts.invoices.model import Line, Stated
from reviewapp.facts.invoices.sums import split_sums
from reviewapp.facts.layout import Cell, Row
from reviewapp.facts.mentions import Money, money_in, parse_number
from reviewapp.facts.mentions.numbers import IN_FIGURES
from reviewapp.facts.sheet import Sheet

CENT = Decimal("0.01")
_QUANTITY = re.compile(rf"({IN_FIGURES})(?: ?[^\W\d][\w().²³]{{0,9}})?")
_TAX_RATE = re.compile(r"\d\d?|[\d.,]+ ?%")
_SO_MANY_AT = re.compile(rf"(?<![\w.,$£€])({IN_FIGURES}) (?:[^\W\d]+ ){{0,6}}(?:at|@|x|×) ")


@dataclass(frozen=True, slots=True)
class Heading:
    """The row over the lines, and the columns that it names."""

    row: int
    quantity: Cell | None
    unit_price: Cell | None
    amount: Cell | None


def heading_of(sheet: Sheet) -> Heading | None:
    for index, row in enumerate(sheet.rows):
        if any(sheet.money(cell) for cell in row.cells):
            continue
        quantity, price, amount, description = (
            [cell for cell in row.cells if len(cell.text) < 40 and kind.search(cell.text)]
            for kind in (labels.QUANTITY, labels.UNIT_PRICE, labels.LINE_AMOUNT, labels.DESCRIPTION)
        )
        named = {cells[-1] for cells in (quantity, price, amount, description) if cells}
        if len(named) >= 2:
            amount = [cell for cell in amount if cell not in price[:1]]
            return Heading(
                index, *(cells[0] if cells else None for cells in (quantity, price, amount[::-1]))
            )
    return None


def lines_in(sheet: Sheet, rows: range, heading: Heading | None) -> Iterator[tuple[int, Line]]:
    """Each row that has words and ends in a sum, with its index."""
    for index in rows:
        if line := _line(sheet, sheet.rows[index], heading):
            yield index, line


def _line(sheet: Sheet, row: Row, heading: Heading | None) -> Line | None:
    if len(row.cells) == 1 and row.text.endswith("."):
        return None  # A sentence that happens to end in a sum.
    cells = split_sums(sheet, row.cells)
    amount = _amount(sheet, cells, heading)
    if not amount:
        return None
    others = [cell for cell in cells if not cell.span.overlaps(amount.span)]
    words = [
        cell
        for cell in others
        if re.search(r"[^\W\d]{2}", cell.text) and _figure(sheet, cell) is None
    ]
    if not words:
        return None
    description = max(words, key=lambda cell: sum(map(str.isalpha, cell.text))).text.rstrip(" .…:")
    quantity, unit_price = _factors(sheet, others, amount.amount, heading)
    return Line(row.span, description, Stated(amount.amount, amount.span), quantity, unit_price)


def _amount(sheet: Sheet, cells: Sequence[Cell], heading: Heading | None) -> Money | None:
    sums = [(cell, money) for cell in cells[1:] if (money := sheet.money(cell))]
    if heading and heading.amount:
        for cell, money in reversed(sums):
            if cell.overlap(heading.amount) > 0:
                return money
    if _TAX_RATE.fullmatch(cells[-1].text) and len(cells) > 2 and sheet.money(cells[-2]):
        cells = cells[:-1]
    last = sheet.money(cells[-1]) if len(cells) > 1 else None
    return last if last and (last.currency or last.precision == CENT) else None


def _figure(sheet: Sheet, cell: Cell) -> Decimal | None:
    """A price, or a quantity with or without its unit."""
    if money := sheet.money(cell):
        return money.amount
    counted = _QUANTITY.fullmatch(cell.text)
    return parse_number(counted[1], decimal_comma=sheet.decimal_comma) if counted else None


def _factors(
    sheet: Sheet, cells: Sequence[Cell], amount: Decimal, heading: Heading | None
) -> tuple[Decimal | None, Decimal | None]:
    """Quantity and unit price. Named columns come first, so that a wrong product is kept."""
    figures = [(cell, value) for cell in cells if (value := _figure(sheet, cell)) is not None]
    quantity, unit_price = (
        next((value for cell, value in figures if column and cell.overlap(column) > 0), None)
        for column in ((heading.quantity, heading.unit_price) if heading else (None, None))
    )
    if quantity is None and unit_price is not None and len(figures) == 2:
        quantity = _under_its_unit(figures, unit_price, amount)
    named = quantity, unit_price
    if quantity is not None and unit_price is not None:
        # A discount, a tax or a duration in another column may be why the product differs.
        has_more = len(figures) > 2 or any(cell.text.endswith("%") for cell in cells)
        if abs(quantity * unit_price - amount) <= CENT or not has_more:
            return named
        named = quantity, None
    pairs = [*permutations((value for _, value in figures), 2), *_in_words(sheet, cells)]
    products = (pair for pair in pairs if abs(pair[0] * pair[1] - amount) <= CENT)
    return next(products, named)


def _under_its_unit(
    figures: Sequence[tuple[Cell, Decimal]], unit_price: Decimal, amount: Decimal
) -> Decimal | None:
    """A column of quantities may be headed only "Yards". Its product is then near the amount."""
    others = (value for cell, value in figures if value != unit_price and not money_in(cell.text))
    return next((each for each in others if abs(each * unit_price - amount) <= amount / 4), None)


def _in_words(sheet: Sheet, cells: Sequence[Cell]) -> Iterator[tuple[Decimal, Decimal]]:
    """As in "12 chairs at $40.00"."""
    text = " ".join(cell.text for cell in cells)
    for match in _SO_MANY_AT.finditer(text):
        rest = text[match.end() :]
        bare = re.match(IN_FIGURES, rest)
        prices = [money.amount for money in money_in(rest) if money.span.start == 0]
        price = parse_number(bare[0]) if bare else next(iter(prices), None)
        quantity = parse_number(match[1], decimal_comma=sheet.decimal_comma)
        if quantity is not None and price is not None:
            yield quantity, price
