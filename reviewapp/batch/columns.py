"""Finds the receivables table in a sheet, and which of its columns holds what."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from reviewapp.batch.model import BadBatch
from reviewapp.documents.model import Document, Span
from reviewapp.facts.account import Column, column_role, cue
from reviewapp.facts.mentions import parse_date


class Field(StrEnum):
    CUSTOMER = "customer"
    CONTACT = "contact"
    EMAIL = "email"
    INVOICE = "invoice"
    INVOICE_DATE = "invoice_date"
    DUE_DATE = "due_date"
    PAID_DATE = "paid_date"
    BILLED = "billed"
    CHARGES = "charges"
    PAID = "paid"
    CREDITED = "credited"
    BALANCE = "balance"
    CURRENCY = "currency"


DATES = (Field.INVOICE_DATE, Field.DUE_DATE, Field.PAID_DATE)
SUMS = (Field.BILLED, Field.CHARGES, Field.PAID, Field.CREDITED, Field.BALANCE)

# These are tried first, since the roles below would take "Contact name" for the customer.
_BY_WORDS = {
    Field.EMAIL: cue("e-?mail"),
    Field.CONTACT: cue("contact|attention|attn"),
    Field.CURRENCY: cue("^(?:currency|ccy)$"),
    None: cue(
        "phone|limit|terms|po|order|status|notes?|(?:customer|client|account) (?:no|number|id|code)"
    ),
}
_BY_ROLE = {
    Column.PARTY: Field.CUSTOMER,
    Column.REFERENCE: Field.INVOICE,
    Column.DATE: Field.INVOICE_DATE,
    Column.DUE_DATE: Field.DUE_DATE,
    Column.PAID_DATE: Field.PAID_DATE,
    Column.BILLED: Field.BILLED,
    Column.AMOUNT: Field.BILLED,
    Column.INTEREST: Field.CHARGES,
    Column.PAID: Field.PAID,
    Column.CREDIT: Field.CREDITED,
    Column.BALANCE: Field.BALANCE,
}
_DUE = cue("due")

Cells = Sequence[Span]


@dataclass(frozen=True, slots=True)
class Layout:
    headings: tuple[str, ...]
    columns: dict[Field, int]
    rows: tuple[Cells, ...]

    @property
    def lacks(self) -> list[str]:
        has_sum = {Field.BILLED, Field.BALANCE} & set(self.columns)
        needed = [Field.CUSTOMER, Field.DUE_DATE, *([] if has_sum else [Field.BALANCE])]
        return [field for field in needed if field not in self.columns]

    @property
    def mapping(self) -> dict[str, str]:
        return {str(field): self.headings[column] for field, column in self.columns.items()}


def find_layout(sheet: Document, chosen: Mapping[str, str]) -> Layout:
    """`chosen` is the notes' mapping, which wins where the sheet still has those headings."""
    if unknown := set(chosen) - set(Field):
        raise BadBatch(f"The notes name a column {min(unknown)}. Use {', '.join(Field)}.")
    layouts = sorted(_candidates(sheet, chosen), key=lambda each: len(each.lacks))
    if not layouts:
        raise BadBatch(f"{sheet.name}: it holds no table. Upload the receivables as XLSX or CSV.")
    best = layouts[0]
    if best.lacks:
        raise BadBatch(
            f"{sheet.name}: no column was recognised for {', '.join(best.lacks)}. Rename the "
            f"heading, or add “{best.lacks[0]} = ITS HEADING” under [columns] in the notes."
        )
    return Layout(best.headings, best.columns, _with_continuations(best, layouts[1:]))


def _with_continuations(first: Layout, others: Sequence[Layout]) -> tuple[Cells, ...]:
    """Further pages or sheets under the same headings are more of the same list."""
    more = (row for other in others if other.headings == first.headings for row in other.rows)
    return tuple(dict.fromkeys([*map(tuple, first.rows), *map(tuple, more)]))


def _candidates(sheet: Document, chosen: Mapping[str, str]) -> Iterator[Layout]:
    for table in sheet.tables:
        for index, cells in enumerate(table.rows[:5]):
            headings = tuple(cell.of(sheet.text).strip() for cell in cells)
            rows = table.rows[index + 1 :]
            yield Layout(headings, _columns(headings, rows, sheet.text, chosen), rows)


def _columns(
    headings: Sequence[str], rows: Sequence[Cells], text: str, chosen: Mapping[str, str]
) -> dict[Field, int]:
    folded = [heading.casefold() for heading in headings]
    columns = {
        Field(field): folded.index(heading.casefold())
        for field, heading in chosen.items()
        if heading and heading.casefold() in folded
    }
    ruled_out = {field for field, heading in chosen.items() if not heading}
    for index, heading in enumerate(headings):
        holds_dates = any(parse_date(row[index].of(text)) for row in rows[:5])
        field = _field_for(heading.replace("_", " "), holds_dates=holds_dates)
        if field and field not in ruled_out and index not in columns.values():
            columns.setdefault(field, index)
    return columns


def _field_for(heading: str, *, holds_dates: bool) -> Field | None:
    for field, fits in _BY_WORDS.items():
        if fits.search(heading):
            return field
    field = _BY_ROLE.get(column_role(heading))
    if _DUE.search(heading) and field in (Field.BILLED, Field.BALANCE):
        return Field.DUE_DATE if holds_dates else Field.BALANCE
    if holds_dates and field in (Field.PAID, Field.BILLED):
        return Field.PAID_DATE if field is Field.PAID else Field.INVOICE_DATE
    return field
