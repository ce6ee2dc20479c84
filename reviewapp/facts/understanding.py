"""What was understood from a source, value by value, for a person to check and correct."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from reviewapp.facts.invoices import Invoice, Stated, invoices_in
from reviewapp.facts.invoices.corrections import FIELDS, field_name
from reviewapp.facts.kinds import field_prefix
from reviewapp.facts.mentions import DateOrder, format_date
from reviewapp.facts.sources import Evidence, Kind, Source

_ONLY_WHERE_FOUND = ("credits", "replaces")


@dataclass(frozen=True, slots=True)
class Understood:
    field: str  # What a Correction calls it.
    title: str
    value: str | None  # None where it was not found.
    evidence: Evidence | None = None
    corrected_by: str = ""
    doubt: str = ""  # A sentence, where the reading needs a person's eye.
    group: str = ""  # Which invoice, in a file of several.


def understand(source: Source, order: DateOrder | None = None) -> list[Understood]:
    """Every field that the source's kind has, found or not, so that any can be supplied."""
    if source.kind in (Kind.CONTRACT, Kind.AMENDMENT):
        return list(_terms(source))
    invoices = invoices_in(source, order)
    return [
        value
        for position, invoice in enumerate(invoices)
        for value in _invoice_values(source, invoice, position, several=len(invoices) > 1)
    ]


def correction_fault(field: str, value: str) -> str | None:
    """What to enter instead, if a value cannot be read as that invoice field. Else None."""
    *scope, attribute = field.rpartition("/")[2].split(".")
    if scope[:1] == ["invoice"] and attribute in FIELDS and FIELDS[attribute].parse(value) is None:
        return FIELDS[attribute].advice
    return None


def _terms(source: Source) -> Iterator[Understood]:
    from reviewapp.facts.contract import TermName, contract_in

    contract = contract_in(source)
    for name in TermName:
        field, title = f"{field_prefix(source)}terms.{name}", name.replace("_", " ").capitalize()
        if term := contract.term(name):
            yield Understood(field, title, term.shown or "", term.evidence, term.corrected_by)
        else:
            yield Understood(field, title, None)


def _invoice_values(
    source: Source, invoice: Invoice, position: int, *, several: bool
) -> Iterator[Understood]:
    group = f"Invoice {invoice.number.value if invoice.number else position + 1}" if several else ""
    authors = {correction.field: correction.author for correction in source.corrections}
    for attribute, known in FIELDS.items():
        name, read = field_name(position, attribute), getattr(invoice, attribute)
        field = field_prefix(source) + name
        if isinstance(read, Stated):
            evidence = source.cite(read.span) if read.span.start < read.span.end else None
            doubt = "" if read.corrected_by else _doubt(source, read)
            value = str(read.value)
            yield Understood(field, known.title, value, evidence, read.corrected_by, doubt, group)
        elif read or attribute not in _ONLY_WHERE_FOUND:
            author = authors.get(name, "") if read else ""
            yield Understood(field, known.title, read, corrected_by=author, group=group)


def _doubt(source: Source, read: Stated[object]) -> str:
    if isinstance(read.alternative, date):
        return f"Day and month may be the other way round: {format_date(read.alternative)}."
    if any(read.span.overlaps(span) for span in source.document.doubtful):
        return "The scan is unclear here. Compare this with the page."
    return ""
