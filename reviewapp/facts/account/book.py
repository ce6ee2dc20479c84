"""The matter's account: every charge, payment and credit, each once, from all the sources."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import accumulate

from reviewapp.facts.account.entries import Entry, EntryKind
from reviewapp.facts.account.invoice_sums import stated_figure
from reviewapp.facts.account.ledgers import ledger_entries
from reviewapp.facts.account.numbering import known_tokens
from reviewapp.facts.account.remittances import reported_entries
from reviewapp.facts.invoices import Invoice, invoices_in
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import matter_order, reference_key
from reviewapp.facts.sources import CaseFile, Kind, Source, derived

DAYS_IN_TRANSIT = 14  # Between the sending of a payment and its entry in the other side's books.


@dataclass(frozen=True, slots=True)
class Account:
    charges: tuple[Entry, ...]
    reductions: tuple[Entry, ...]  # Payments and credits that stand on the letter's date.
    invoices: dict[str, Entry]  # The charges that have a number, by its key.

    def applied_to(self, key: str) -> list[Entry]:
        return [entry for entry in self.reductions if entry.against == (key,)]

    def keys_in(self, text: str) -> tuple[str, ...]:
        return _keys_in(self.invoices, text)


@dataclass(frozen=True, slots=True)
class FiledInvoice:
    source: Source
    invoice: Invoice

    @property
    def key(self) -> str:
        return reference_key(self.invoice.number.value) if self.invoice.number else ""


@derived
def filed_invoices(case: CaseFile) -> tuple[FiledInvoice, ...]:
    """Invoices and credit notes that were supplied as documents of their own."""
    return tuple(
        FiledInvoice(source, invoice)
        for source in case.sources
        for invoice in invoices_in(source, matter_order(case))
    )


@derived
def account_of(case: CaseFile) -> Account:
    on_invoices = [entry for filed in filed_invoices(case) for entry in _invoice_entries(filed)]
    invoices = _numbered([*on_invoices, *_booked(case, {})])
    entries = [*on_invoices, *_booked(case, invoices), *_reported(case, invoices)]
    today = send_date(case)
    made = [each for each in entries if not (today and each.date and each.date > today)]
    return Account(
        _each_once(each for each in entries if each.kind is EntryKind.CHARGE),
        _not_reversed(_without_summaries(_each_once(e for e in made if e.reduces)), made),
        invoices,
    )


def _keys_in(invoices: dict[str, Entry], text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(token.key for token in known_tokens(text, invoices)))


def _numbered(entries: list[Entry]) -> dict[str, Entry]:
    """An invoice itself outranks a ledger's record of it, and so comes first."""
    invoices: dict[str, Entry] = {}
    for entry in entries:
        if entry.kind is EntryKind.CHARGE and entry.number:
            invoices.setdefault(entry.key, entry)
    return invoices


def _invoice_entries(filed: FiledInvoice) -> Iterator[Entry]:
    invoice = filed.invoice
    total = invoice.total or invoice.due
    if not total:
        return
    entry = Entry(
        kind=EntryKind.CREDIT if invoice.is_credit_note else EntryKind.CHARGE,
        figure=stated_figure(filed.source, total),
        number=invoice.number.value if invoice.number else "",
        against=(reference_key(invoice.credits.value),) if invoice.credits else (),
        date=invoice.date.value if invoice.date else None,
        party=invoice.buyer.value if invoice.buyer else "",
    )
    yield entry
    if invoice.paid and _confirms_payment(invoice):
        paid = stated_figure(filed.source, invoice.paid)
        yield Entry(kind=EntryKind.PAYMENT, figure=paid, against=(entry.key,), party=entry.party)


def _confirms_payment(invoice: Invoice) -> bool:
    """A sum read as paid may be a charge misread, unless what is left to pay bears it out."""
    if not (invoice.paid and invoice.paid.value and invoice.total) or invoice.is_credit_note:
        return False
    return invoice.total.value - invoice.paid.value in (0, invoice.due.value if invoice.due else 0)


def _booked(case: CaseFile, invoices: dict[str, Entry]) -> Iterator[Entry]:
    for source in case.of_kind(Kind.LEDGER, Kind.STATEMENT, Kind.OTHER):
        yield from ledger_entries(source, partial(_keys_in, invoices), matter_order(case))


def _reported(case: CaseFile, invoices: dict[str, Entry]) -> Iterator[Entry]:
    for source in case.sources:
        if source.kind not in (Kind.CONTRACT, Kind.AMENDMENT, Kind.CREDIT_NOTE):
            yield from reported_entries(source, case, partial(_keys_in, invoices))


def _each_once(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """Merge the records that several sources keep of one thing."""
    kept: dict[object, list[Entry]] = {}
    for entry in entries:
        is_numbered_charge = entry.kind is EntryKind.CHARGE and entry.number
        alike = kept.setdefault(entry.key if is_numbered_charge else entry.amount, [])
        same = next((n for n, other in enumerate(alike) if _is_same(entry, other)), None)
        if same is None:
            alike.append(entry)
        else:
            first = alike[same]
            alike[same] = replace(
                first,
                against=first.against or entry.against,
                date=first.date or entry.date,
                is_dated_loosely=(first if first.date else entry).is_dated_loosely,
                also_in=(*first.also_in, entry.figure),
            )
    return tuple(entry for alike in kept.values() for entry in alike)


def _is_same(entry: Entry, other: Entry) -> bool:
    if entry.number and other.number and entry.kind is other.kind:
        return entry.key == other.key
    if entry.against and other.against and set(entry.against).isdisjoint(other.against):
        return False
    if entry.figure.source is other.figure.source and entry.figure.column is not None:
        return False
    if entry.figure.column is None or not entry.date or not other.date:
        return True  # A message may speak of a payment long after it was made.
    return abs((entry.date - other.date).days) <= DAYS_IN_TRANSIT


def _without_summaries(reductions: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """A message may give the total of payments that the books list one by one."""
    booked = [each for each in reductions if each.figure.column is not None]
    in_order = sorted(booked, key=lambda each: each.date or date.min)
    running = list(accumulate(each.amount for each in in_order))
    return tuple(each for each in reductions if each in booked or each.amount not in running[1:])


def _not_reversed(reductions: tuple[Entry, ...], entries: list[Entry]) -> tuple[Entry, ...]:
    reversed_sums = {each.amount for each in entries if each.kind is EntryKind.REVERSAL}
    return tuple(
        each
        for each in reductions
        if each.kind is EntryKind.CREDIT or each.amount not in reversed_sums
    )
