"""When an invoice was issued and when it falls due."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from reviewapp.facts.invoices import labels
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.layout import Cell
from reviewapp.facts.mentions import DateOrder, dates_in, settle_order
from reviewapp.facts.sheet import Sheet, label

USUAL_TERMS = frozenset({7, 10, 14, 15, 20, 21, 28, 30, 31, 45, 60, 90})  # Days.

_CONTINENTAL = label(r"rechnung\w*|facture|factuur\w*|factura|fattura|datum|fecha")
# What may stand between a label and its date: a weekday, or the end of a longer label.
_LEAD = re.compile(
    r"(?:(?:[^\W\d]+day|on|le|am|den|el|il)\W+|[/(][^\d:]{1,25}[:)]\W*)?", re.IGNORECASE
)
_PLACE = re.compile(r"(?:[^\W\d][\w -]*, (?:(?:den|am|le|el|a|il|lì) )?)?")
_DATED = re.compile(r"(?:(?:dated|dt\.?|of|from|vom|du|van|del?|[/,–-]):? )?", re.IGNORECASE)

Dates = tuple[Stated[date] | None, Stated[date] | None]


def dates_of(
    sheet: Sheet, first_line: int, number: Stated[str] | None, matter: DateOrder | None
) -> Dates:
    """The date of issue and the due date. `first_line` is the row where the charges start."""
    order, settled = settle_order(sheet.text, matter)
    if not settled and _CONTINENTAL.search(sheet.text):
        order, settled = DateOrder.DAY_FIRST, True
    reader = _Reader(sheet, order if settled else None, order)
    due = next(reader.labelled(labels.DUE_DATE), None)
    candidates = (
        *reader.labelled(labels.ISSUE_DATE),
        *reader.after_number(number),
        *reader.labelled(labels.ANY_DATE, not_below=range(first_line - 1, len(sheet.rows))),
        *reader.unlabelled(first_line),
        *reader.labelled(labels.SALE_DATE),
    )
    issued = next((found for found in candidates if not due or found.span != due.span), None)
    return _by_terms(issued, due) if issued and due else (issued, due)


class _Reader:
    def __init__(self, sheet: Sheet, settled: DateOrder | None, likely: DateOrder) -> None:
        self._sheet, self._settled, self._likely = sheet, settled, likely

    def labelled(
        self, kind: re.Pattern[str], not_below: range = range(0)
    ) -> Iterator[Stated[date]]:
        for found in self._sheet.labelled(kind):
            if labels.OTHER_BILL.search(found.before):
                continue
            # Over the lines, "Date" heads a column.
            cells = [c for c in found.places if c is not found.below or found.row not in not_below]
            yield from filter(None, (self._date(cell, _LEAD) for cell in cells))

    def after_number(self, number: Stated[str] | None) -> Iterator[Stated[date]]:
        """As in "Invoice 12 dated 3 May 2026"."""
        for row in self._sheet.rows:
            for position, cell in enumerate(row.cells):
                if number and cell.span.covers(number.span):
                    rest = (
                        cell.part(number.span.end - cell.span.start),
                        *row.cells[position + 1 :],
                    )
                    words = [each for each in rest if each.text]
                    is_apart = len(words) > 1 and _DATED.fullmatch(f"{words[0].text} ")
                    if words and (is_apart or words[0] is rest[0]):
                        yield from filter(None, [self._date(words[bool(is_apart)], _DATED)])

    def unlabelled(self, first_line: int) -> Iterator[Stated[date]]:
        """A date on its own, as at the head of a letter, if there is just one."""
        found = [
            dated
            for row in self._sheet.rows[:first_line]
            for position, cell in enumerate(row.cells)
            if (dated := self._date(cell, _PLACE)) and dated.span.end == cell.span.end
            if position == 0 or not row.cells[position - 1].text.endswith(":")
        ]
        if len({dated.value for dated in found}) == 1:
            yield found[0]

    def _date(self, cell: Cell, lead: re.Pattern[str]) -> Stated[date] | None:
        for mention in dates_in(cell.text, self._settled or self._likely)[:1]:
            if mention.value and lead.fullmatch(cell.text, 0, mention.span.start):
                unsettled = None if self._settled else dates_in(cell.text)[0]
                others = {unsettled.value, unsettled.alternative} if unsettled else set()
                other = next(iter(others - {mention.value, None}), None)
                return Stated(
                    mention.value, mention.span.shifted(cell.span.start), alternative=other
                )
        return None


def _by_terms(issued: Stated[date], due: Stated[date]) -> Dates:
    """Settle day and month where only one order puts a usual time between the two dates."""
    readings = {
        (issued.value, due.value),
        (issued.alternative or issued.value, due.alternative or due.value),
    }
    in_order = [(start, end) for start, end in readings if start <= end]
    usual = [(start, end) for start, end in in_order if (end - start).days in USUAL_TERMS]
    if len(chosen := usual or in_order) != 1:
        return issued, due
    start, end = chosen[0]
    return replace(issued, value=start, alternative=None), replace(due, value=end, alternative=None)
