"""Who sent an invoice, and to whom."""

import re
from collections.abc import Iterator

from reviewapp.facts.invoices import labels
from reviewapp.facts.invoices.model import Stated
from reviewapp.facts.layout import Cell
from reviewapp.facts.mentions import name_stem, parties_in
from reviewapp.facts.sheet import Sheet, label

_NAME = re.compile(r"[^\W\d_][^,:@#\d]{2,60}(?=,|$)")
_NOT_NAMES = (
    labels.INVOICE_TITLE, labels.CREDIT_NOTE_TITLE, labels.ISSUE_DATE, labels.ANY_DATE,
    labels.BUYER, labels.SELLER, label("(?:ship|deliver) to|address|page|original|copy"),
)  # fmt: skip
_NAME_LABEL = label("^(?:name|nom|naam|nombre|nome)(?=:)")
_TO = re.compile(r" to (?=[A-Z])")


def names_of(head: Sheet) -> tuple[Stated[str] | None, Stated[str] | None]:
    """The seller and the buyer, from the rows above the charges. A seller's name comes first."""
    buyer = next(_labelled(head, labels.BUYER), None)
    companies = [name for name in _companies(head) if not _same(name, buyer)]
    letterhead = (_name(cell) for row in head.rows[:2] for cell in row.cells)
    sellers = (*_labelled(head, labels.SELLER), *companies[: 1 if buyer else None], *letterhead)
    seller = next((name for name in sellers if name and not _same(name, buyer)), None)
    others = (
        *_after_seller(head, seller),
        *(name for name in companies if not _same(name, seller)),
    )
    return seller, buyer or next(iter(others), None)


def _labelled(head: Sheet, kind: re.Pattern[str]) -> Iterator[Stated[str]]:
    for found in head.labelled(kind):
        # With a name under the label, what stands to its right is another column.
        is_beside = _is_company(found.right) and not _is_company(found.below)
        places = found.places if is_beside else found.places[::-1]
        # The label may head a block that gives a number first.
        block = Sheet(head.rows[found.row + 1 : found.row + 4])
        named = (cell for line in block.labelled(_NAME_LABEL) for cell in line.places[:1])
        yield from filter(None, map(_name, (*places, *named)))


def _is_company(cell: Cell | None) -> bool:
    return bool(cell and parties_in(cell.text))


def _companies(head: Sheet) -> Iterator[Stated[str]]:
    for row in head.rows:
        for cell in row.cells:
            for party in parties_in(cell.text):
                yield Stated(party.name, party.span.shifted(cell.span.start))


def _after_seller(head: Sheet, seller: Stated[str] | None) -> Iterator[Stated[str]]:
    """As in "Acme Ltd to Birch Stores"."""
    for cell in (cell for row in head.rows for cell in row.cells):
        if seller and cell.span.covers(seller.span):
            to = _TO.match(cell.text, seller.span.end - cell.span.start)
            if to and (name := _name(cell.part(to.end()))):
                yield name


def _name(cell: Cell) -> Stated[str] | None:
    for party in parties_in(cell.text)[:1]:
        if "," not in cell.text[: party.span.start]:
            start = 0 if cell.text[: party.span.start].lower() == "the " else party.span.start
            name = cell.part(start, party.span.end)
            return Stated(name.text, name.span)
    words = _NAME.match(cell.text)
    if not words or any(kind.search(words[0]) for kind in _NOT_NAMES):
        return None
    name = cell.part(0, words.end())
    return Stated(name.text, name.span)


def _same(name: Stated[str], other: Stated[str] | None) -> bool:
    return other is not None and name_stem(name.value) == name_stem(other.value)
