"""The labelled sums of an invoice: subtotal, tax, total, paid and due."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.invoices.sum_labels import Meaning, meaning_of
from reviewapp.facts.layout import Cell
from reviewapp.facts.mentions import Money, dates_in, money_in, rates_in
from reviewapp.facts.sheet import Sheet

_BARE_SUM_AT_END = re.compile(r"(?<=[\s:])[-(]?\d[\d.,']*[.,]\d\d\)?$")
# Between a label and its sum there may be a rate, a currency, or the sum that a tax is on.
_BETWEEN = re.compile(r"[\W\d]*(?:[A-Z]{3}|von|auf|of|on|sur|over|su|de)?[\W\d]*")
_REMARK_AFTER_SUM = re.compile(
    r"(?:(?<=\d[.,]\d\d)|(?<=\d\d [€£$])|(?<=\d\d[€£$])|(?<=\d\d [A-Z]{3}))"
    r" (?:\((?:in[ck]l|inc\b|dont|via)[^()]*\)|(?:in[ck]l|via\b)[^:]*(?<!\d)|TTC)$"
)
_SENTENCES = re.compile(r"\w \w+ \w+ \S+\. [A-Z].*\d\.$")
LONGEST_FIGURE = 9  # Digits, without cents or grouping; a longer run is an account number.


@dataclass(frozen=True, slots=True)
class Sum:
    meaning: Meaning
    label: str
    amount: Stated[Decimal]
    span: Span  # Label and amount.
    row: int
    under_heading: bool
    is_surely_money: bool  # "Total 3" may be a count.

    @property
    def value(self) -> Decimal:
        return self.amount.value

    @property
    def percent(self) -> Decimal | None:
        return next((rate.percent for rate in rates_in(self.label)), None)


def labelled_sums(sheet: Sheet) -> list[Sum]:
    """A row of more than one sentence is a remark, and its sums are about something else."""
    return [
        found
        for index, row in enumerate(sheet.rows)
        if not _SENTENCES.search(row.text)
        for found in _in_row(sheet, index, split_sums(sheet, row.cells))
    ]


def split_sums(sheet: Sheet, cells: tuple[Cell, ...]) -> list[Cell]:
    """Cells, with a sum that ends some words made into a cell of its own."""
    split = []
    for cell in map(_without_remark, cells):
        start = None if sheet.money(cell) else _start_of_last_sum(cell.text)
        split += [cell.part(0, start), cell.part(start)] if start else [cell]
    return split


def _without_remark(cell: Cell) -> Cell:
    """As in "12.00 (includes 2.00 VAT)" and "12,00 € TTC"."""
    remark = _REMARK_AFTER_SUM.search(cell.text)
    return cell.part(0, remark.start()) if remark else cell


def _start_of_last_sum(text: str) -> int | None:
    for money in money_in(text)[-1:]:
        if not money.in_words and not text[money.span.end :].strip(". *"):
            return money.span.start
    bare = _BARE_SUM_AT_END.search(text)
    return bare.start() if bare else None


def _in_row(sheet: Sheet, index: int, cells: list[Cell]) -> Iterator[Sum]:
    for position, cell in enumerate(cells):
        if sheet.money(cell) or not (meaning := meaning_of(_without_dates(cell.text))):
            continue
        between = list(_up_to_next_label(sheet, cells[position + 1 :]))
        amounts = [money for other in between if (money := _amount(sheet, other))]
        with_cents = [money for money in amounts if _is_surely_money(money)]
        beside = next(reversed(with_cents or amounts), None)
        if money := beside or _alone_below(sheet, index, cell):
            label = " ".join(other.text for other in (cell, *between) if not sheet.money(other))
            span = Span(min(cell.span.start, money.span.start), max(cell.span.end, money.span.end))
            amount = Stated(money.amount, money.span)
            yield Sum(meaning, label, amount, span, index, not beside, _is_surely_money(money))


def _is_surely_money(money: Money) -> bool:
    return bool(money.currency) or money.precision < 1


def _without_dates(label: str) -> str:
    for mention in reversed(dates_in(label)):
        label = label[: mention.span.start] + label[mention.span.end :]
    return label


def _up_to_next_label(sheet: Sheet, cells: list[Cell]) -> Iterator[Cell]:
    for cell in cells:
        is_label = meaning_of(cell.text) or not _BETWEEN.fullmatch(_without_dates(cell.text))
        if is_label and not sheet.money(cell):
            return
        yield cell


def _amount(sheet: Sheet, cell: Cell) -> Money | None:
    if cell.text.isdecimal() and len(cell.text) > LONGEST_FIGURE:
        return None
    # OCR turns a currency sign that it does not know into some other character.
    start = 1 if not cell.text[:1].isascii() and not sheet.money(cell) else 0
    return sheet.money(cell.part(start, len(cell.text.rstrip(". *"))))


def _alone_below(sheet: Sheet, index: int, heading: Cell) -> Money | None:
    """A sum under its label, unless it is only the first of a column of them."""
    cell = sheet.below(index, heading)
    money = _amount(sheet, cell) if cell else None
    if not cell or not money or not _is_surely_money(money):
        return None
    row = next(row for row in range(index, len(sheet.rows)) if cell in sheet.rows[row].cells)
    if _is_strip(sheet, row) and not _is_strip(sheet, row + 1):
        return money
    lower = (other for lower_row in sheet.rows[row + 1 : row + 4] for other in lower_row.cells)
    return None if any(cell.overlap(other) > 0 and sheet.money(other) for other in lower) else money


def _is_strip(sheet: Sheet, index: int) -> bool:
    """Whether a row is all figures, as under "Net, Tax, Gross". A line would have words too."""
    return index < len(sheet.rows) and not re.search(r"[^\W\d]{4}", sheet.rows[index].text)
