"""The dates on record in the sources, each with the words that say what it is the date of."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from reviewapp.documents.model import Span
from reviewapp.facts.account import account_of, filed_invoices
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.letter import dateline, send_date
from reviewapp.facts.mentions import DateMention, mentions_of, within
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.vocabulary import leading
from reviewapp.facts.provisions.payment import times_to_pay
from reviewapp.facts.sources import CaseFile, Evidence, Kind, Source, derived

TITLE = 250  # Characters.

_PERIOD_TO = leading(r"to|through|ended|ending|from|[–-]")


@dataclass(frozen=True, eq=False)
class Recorded:
    day: date
    mention: DateMention
    passage: Passage
    is_dateline: bool  # The date of the document itself.

    @property
    def evidence(self) -> Evidence:
        return self.passage.cite_around(self.mention.span)


@dataclass(frozen=True, slots=True)
class Proven:
    day: date
    evidence: Evidence
    alternative: date | None = None


@dataclass(frozen=True, slots=True)
class InvoiceDates:
    issued: Proven | None
    dues: tuple[Proven, ...]  # As printed, and then by the contract's time to pay.

    @property
    def due(self) -> Proven | None:
        return self.dues[0] if self.dues else None


@derived
def dates_on_record(case: CaseFile) -> tuple[Recorded, ...]:
    return tuple(each for source in case.sources for each in _recorded(case, source))


@derived
def invoice_dates(case: CaseFile) -> dict[str, InvoiceDates]:
    """By the key of each invoice's number. The invoice itself outranks a ledger."""
    stated: dict[str, tuple[Proven | None, Proven | None]] = {}
    for key, entry in account_of(case).invoices.items():
        row = entry.figure.source.cite(entry.figure.passage)
        issued = None if entry.is_dated_loosely else entry.date
        stated[key] = (Proven(issued, row) if issued else None, None)
    for filed in (filed for filed in filed_invoices(case) if filed.key):
        invoice, source = filed.invoice, filed.source
        stated[filed.key] = (_proven(source, invoice.date), _proven(source, invoice.due_date))
    return {
        key: InvoiceDates(issued, (*filter(None, [due]), *_due_by_contract(case, issued)))
        for key, (issued, due) in stated.items()
    }


def _due_by_contract(case: CaseFile, issued: Proven | None) -> Iterator[Proven]:
    for quantity in times_to_pay(case):
        if issued and quantity.period:
            yield Proven(quantity.period.after(issued.day), quantity.evidence)


def invoices_named(case: CaseFile, passage: Passage) -> tuple[str, ...]:
    return account_of(case).keys_in(passage.text)


def _proven(source: Source, stated: Stated[date] | None) -> Proven | None:
    if not stated:
        return None
    start = source.text.rfind("\n", 0, stated.span.start) + 1
    line = Span(max(start, stated.span.start - 80), stated.span.end)
    return Proven(stated.value, source.cite(line), stated.alternative)


def _recorded(case: CaseFile, source: Source) -> Iterator[Recorded]:
    written = _own_date(case, source)
    anchor = written.value if written else send_date(case)
    for passage in passages_of(source, case):
        for mention in passage.dates:
            day = mention.nearest(anchor) if anchor else mention.value
            if day:
                yield Recorded(day, mention, passage, mention == written)
                anchor = anchor if written or not mention.year else day


def _own_date(case: CaseFile, source: Source) -> DateMention | None:
    """That of a message or, as in minutes and reports, the one in the title."""
    if source.kind in (Kind.CONTRACT, Kind.LEDGER):
        return None
    in_title = within(mentions_of(source, case).dates, Span(0, TITLE))
    # The ends of the period that a report covers do not date it.
    own = (e for e in in_title if e.value and not _PERIOD_TO.search(source.text, 0, e.span.start))
    return dateline(source, case) or next(own, None)
