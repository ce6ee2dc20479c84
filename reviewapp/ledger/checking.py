"""The two checks on a statement's final records: against its totals, and against its pages."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from reviewapp.facts.mentions import format_money, parse_number
from reviewapp.facts.mentions.numbers import IN_FIGURES
from reviewapp.ledger.model import Entry, Extract
from reviewapp.ledger.parts import Part

POSTING_DELAY = timedelta(days=31)  # A card's rows may be dated before its period starts.


@dataclass(frozen=True, slots=True)
class Audit:
    causes: tuple[str, ...] = ()  # Each holds the month.
    notes: tuple[str, ...] = ()


def check_totals(extract: Extract, part: Part) -> Audit:
    causes = [_missing_pages(part)] if part.missing_pages else []
    if extract.gap is None:
        causes.append(_no_control_total(extract))
    elif extract.gap:
        causes.insert(0, _size_of_gap(extract, extract.gap))
        causes += [] if part.missing_pages else [_likely_cause(extract, extract.gap)]
    notes = [
        f"It prints no {name} balance that could be read, so its running balance stands in."
        for name, balance in (("opening", extract.opening), ("closing", extract.closing))
        if balance and balance.inferred
    ]
    if extract.gap == 0 and (slip := _first_slip(extract)):
        notes.append(f"It balances, though the running balance is out at {_named(slip[0])}.")
    return Audit(tuple(causes), tuple(notes))


def check_places(extract: Extract, *, from_pictures: bool) -> Audit:
    """A model reads a scan from its picture, and may rightly differ from the text of OCR."""
    entries = extract.entries
    uses = Counter(entry.place for entry in entries)
    faults = {
        "The amount is not printed at the place given": [
            entry
            for entry in entries
            if not from_pictures and not is_printed(entry.amount, entry.place.evidence.quote)
        ],
        "One printed row is counted more than once": [
            entry for entry in entries if uses[entry.place] > 1
        ],
        "The date, or its year, could not be read": [entry for entry in entries if not entry.date],
        "The date is outside the statement's period": list(_out_of_period(extract)),
    }
    return Audit(tuple(_listed(fault, rows) for fault, rows in faults.items() if rows))


def is_printed(amount: Decimal, words: str) -> bool:
    """Whether some words show an amount, whichever marks they group and point it with."""
    written = re.findall(IN_FIGURES, words)
    if any(
        parse_number(figures, decimal_comma=comma) == abs(amount)
        for figures in written
        for comma in (False, True)
    ):
        return True
    *groups, cents = re.split("[,.]", f"{abs(amount):,.2f}")
    spelt = "[.,' ]{0,2}".join(groups)
    return bool(re.search(rf"{spelt} ?[.,] ?{cents}(?!\d)|[CD][A-Z]?0*{spelt},", words))


def _out_of_period(extract: Extract) -> Iterator[Entry]:
    if extract.start and extract.end:
        first, last = extract.start - POSTING_DELAY, extract.end + POSTING_DELAY / 4
        yield from (
            each for each in extract.entries if each.date and not first <= each.date <= last
        )


def _listed(fault: str, entries: list[Entry]) -> str:
    more = f" and {len(entries) - 1} more" if len(entries) > 1 else ""
    return f"{fault}: {_named(entries[0])}{more}."


def _named(entry: Entry) -> str:
    page = entry.place.evidence.page
    return f"“{entry}”" + (f" on page {page}" if page else "")


def _missing_pages(part: Part) -> str:
    numbers = ", ".join(map(str, part.missing_pages))
    pages = f"Pages {numbers} are" if len(part.missing_pages) > 1 else f"Page {numbers} is"
    return f"{pages} missing, by the statement's own numbering. Add the whole statement."


def _no_control_total(extract: Extract) -> str:
    if not extract.entries and not extract.opening and not extract.closing:
        return "No transactions or balances were found. Check that this is a bank statement."
    absent = [name for name in ("opening", "closing") if not getattr(extract, name)]
    return (
        f"No {' or '.join(absent)} balance could be read, so nothing proves that the rows are "
        "complete. Add a copy that shows the balances."
    )


def _size_of_gap(extract: Extract, gap: Decimal) -> str:
    assert extract.closing
    computed, printed, size = (
        format_money(amount, extract.currency)
        for amount in (extract.closing.amount - gap, extract.closing.amount, abs(gap))
    )
    return f"The rows lead to {computed}, but the statement closes at {printed}: a gap of {size}."


def _likely_cause(extract: Extract, gap: Decimal) -> str:
    entries = extract.oldest_first
    if not entries:
        return "No table of transactions was found."
    if slip := _first_slip(extract):
        entry, size = slip
        return (
            f"The running balance first goes out, by {format_money(abs(size), extract.currency)}, "
            f"at {_named(entry)}. A row is missing, misread or misprinted there or just before."
        )
    if entries[-1].balance == extract.computed_closing:
        return (
            "Every running balance agrees with the rows, so the closing balance is misprinted or "
            "rows are missing after the last one."
        )
    for entry in entries:
        if gap in (-entry.amount, -2 * entry.amount):
            slip_made = "be counted twice" if gap == -entry.amount else "have gone the other way"
            return f"{_named(entry)} would explain the gap: it may {slip_made}."
    return "No one row explains the gap. Rows may be missing, or be those of another account."


def _first_slip(extract: Extract) -> tuple[Entry, Decimal] | None:
    """The first row whose running balance is not what the rows up to it make, and by how much."""
    running = extract.opening.amount if extract.opening else Decimal(0)
    for entry in extract.oldest_first:
        running += entry.amount
        if entry.balance is not None and entry.balance != running:
            return entry, entry.balance - running
    return None
