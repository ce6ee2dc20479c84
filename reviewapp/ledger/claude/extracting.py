"""A model copies out a statement, and goes back while it does not balance."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import main_currency
from reviewapp.jobs.model import Delivery
from reviewapp.ledger.checking import is_printed
from reviewapp.ledger.claude.desk import Desk
from reviewapp.ledger.claude.shapes import PrintedBalance, PrintedRow, StatementReading
from reviewapp.ledger.model import TRIES, Balance, Entry, Extract, Place
from reviewapp.ledger.tables.extraction import account_of, is_newest_first, with_inferred_balances

TASK = "Copy out this bank statement: its period, its opening and closing balances, and every row."
_DECIMAL = re.compile(r"[-+]?\d{1,15}(?:\.\d{1,4})?")


@dataclass(frozen=True, slots=True)
class _Try:
    extract: Extract
    not_on_page: tuple[str, ...]
    could_not_check: tuple[str, ...]

    @property
    def faults(self) -> list[str]:
        faults = [f"No such row and amount is printed: {quote}" for quote in self.not_on_page]
        if self.extract.gap:
            computed, printed = self.extract.computed_closing, self.extract.closing
            faults.append(f"Your rows lead to {computed}, and your closing balance is {printed}.")
        return faults


def extract_by_model(desk: Desk) -> Delivery[Extract]:
    task = TASK
    tries: list[_Try] = []
    for _ in range(TRIES):
        tries.append(latest := _located(desk.ask(task, StatementReading), desk))
        # A reader who gives the same reading twice is standing by it.
        if not latest.faults or latest in tries[:-1]:
            break
        task += "\n\n## What code found in your last reading\n\n" + "\n".join(latest.faults)
    notes = [f"Read {len(tries)} of {TRIES} times at most.", *latest.could_not_check]
    if latest.not_on_page:
        notes.append(
            f"{len(latest.not_on_page)} of its rows were not on the page, and were dropped."
        )
    return Delivery(latest.extract, notes=tuple(notes))


def _located(reply: StatementReading, desk: Desk) -> _Try:
    entries, lost, taken, position = [], [], set[Span](), 0
    for row in reply.rows:
        # Each row is looked for after the last, so that identical rows get a place each.
        span = desk.locate(row.quote, position) or desk.locate(row.quote)
        if span and span not in taken and (entry := _entry(row, span, desk)):
            entries.append(entry)
            taken.add(span)
            position = span.end
        else:
            lost.append(row.quote)
    extract = Extract(
        opening=_balance(reply.opening, desk),
        closing=_balance(reply.closing, desk),
        entries=tuple(entries),
        start=_date(reply.period_start),
        end=_date(reply.period_end),
        currency=main_currency(desk.text),
        account=account_of(desk.text),
        newest_first=is_newest_first(entries),
    )
    return _Try(with_inferred_balances(extract), tuple(lost), tuple(reply.could_not_check))


def _entry(row: PrintedRow, span: Span, desk: Desk) -> Entry | None:
    amount = _printed(row.amount, span, desk)
    if amount is None:
        return None
    place = Place(desk.source.cite(span))
    return Entry(
        _date(row.date), " ".join(row.description.split()), amount, place, _decimal(row.balance)
    )


def _balance(printed: list[PrintedBalance], desk: Desk) -> Balance | None:
    span = desk.locate(printed[0].quote) if printed else None
    amount = _printed(printed[0].amount, span, desk) if span else None
    return Balance(amount, Place(desk.source.cite(span))) if span and amount is not None else None


def _printed(written: str, span: Span, desk: Desk) -> Decimal | None:
    """On a scan the model reads the picture, and may rightly differ from OCR."""
    amount = _decimal(written)
    if amount is None or desk.month.part.scanned or is_printed(amount, span.of(desk.source.text)):
        return amount
    return None


def _decimal(written: str) -> Decimal | None:
    plain = written.replace(",", "").strip()
    return Decimal(plain) + Decimal("0.00") if _DECIMAL.fullmatch(plain) else None


def _date(written: str) -> date | None:
    try:
        day = date.fromisoformat(written.strip())
    except ValueError:
        return None
    return day if 1900 <= day.year < 2100 else None
