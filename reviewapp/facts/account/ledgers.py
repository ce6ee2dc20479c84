"""Charges, payments and credits in ledgers and statements, whichever way they are laid out."""

import datetime
import re
from collections.abc import Callable, Iterator

from reviewapp.facts.account.column_totals import is_total
from reviewapp.facts.account.columns import Column
from reviewapp.facts.account.entries import Entry, EntryKind
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.grids import Grid, Row, grids_in
from reviewapp.facts.account.vocabulary import cue
from reviewapp.facts.mentions import DateOrder, document_references_in, parse_date, reference_key
from reviewapp.facts.sources import Source

REVERSED = cue(
    r"returned|bounced|dishonou?red|nsf|insufficient funds|charge-?back|recalled|stopped|rejected"
    r"|declined|failed|(?:payment|check|cheque) reversed|reversal of (?:payment|check|cheque)"
)
_CREDIT = cue(r"credit (?:note|memo)|credit(?! card| transfer)|cn|rebate|allowance|write-?off")
_PAYMENT = cue(
    r"payment|pmt|pymt|paid|receipt|received|remittance|check|cheque|chk|chq|ach|wire|bacs|eft"
    r"|transfer|deposit"
)
_FEE = cue("fees?|charges?|interest")
_RECEIVED = cue("received|payment (?:of|for|on)|on account")
_OF_RECEIPTS = cue("payer|received from|remitter|check|cheque|method|applied to")

KeysIn = Callable[[str], tuple[str, ...]]


def ledger_entries(source: Source, keys_in: KeysIn, order: DateOrder | None) -> Iterator[Entry]:
    """`keys_in` finds the known invoices that a text names."""
    for grid in grids_in(source):
        if grid.column(Column.DATE, Column.DUE_DATE, Column.PAID_DATE, Column.REFERENCE) is None:
            continue
        for row in grid.rows:
            if not is_total(row):
                yield from _entries(grid, row, keys_in, order)


def _entries(grid: Grid, row: Row, keys_in: KeysIn, order: DateOrder | None) -> Iterator[Entry]:
    def day(*roles: Column) -> datetime.date | None:
        column = grid.column(*roles)
        return parse_date(row.cells[column], order) if column is not None else None

    sums = list(_sums(grid, row))
    number, party = _number(grid, row), grid.column(Column.PARTY)
    has_charge = any(kind is EntryKind.CHARGE for kind, _ in sums)
    against = (reference_key(number),) if has_charge and number else keys_in(" ".join(row.cells))
    for kind, figure in sums:
        is_own_row = kind is EntryKind.CHARGE or not has_charge
        yield Entry(
            kind=kind,
            figure=figure,
            number=number if is_own_row and kind is not EntryKind.PAYMENT else "",
            against=() if kind is EntryKind.CHARGE else against,
            date=day(Column.DATE, Column.DUE_DATE, Column.PAID_DATE)
            if is_own_row
            else day(Column.PAID_DATE),
            is_dated_loosely=kind is EntryKind.CHARGE and grid.column(Column.DATE) is None,
            party=row.cells[party] if party is not None else "",
        )


def _sums(grid: Grid, row: Row) -> Iterator[tuple[EntryKind, Figure]]:
    has_sides = grid.column(Column.PAID, Column.CREDIT) is not None
    charges = grid.column(Column.BILLED, Column.AMOUNT)
    for column, figure in row.figures.items():
        role = grid.roles[column]
        if figure.measure is not Measure.MONEY or not figure.value:
            continue
        if column == charges:
            yield _kind_of_amount(grid, row, figure, has_sides=has_sides), figure
        elif role is Column.PAID:
            yield _kind_of_reduction(row, EntryKind.PAYMENT), figure
        elif role is Column.CREDIT:
            # Without a column for payments, "Credit" is the account's whole credit side.
            usual = EntryKind.CREDIT if Column.PAID in grid.roles else EntryKind.PAYMENT
            yield _kind_of_reduction(row, usual), figure


def _kind_of_amount(grid: Grid, row: Row, figure: Figure, *, has_sides: bool) -> EntryKind:
    if REVERSED.search(row.label) and _PAYMENT.search(row.label) and not _FEE.search(row.label):
        return EntryKind.REVERSAL
    if has_sides and not figure.negative:
        return EntryKind.CHARGE
    if _CREDIT.search(row.label):
        return EntryKind.CREDIT
    is_receipt = _PAYMENT.search(row.label) or _lists_receipts(grid)
    is_a_fee = _FEE.search(row.label) and not _RECEIVED.search(row.label)
    is_payment = figure.negative or (is_receipt and not is_a_fee)
    return EntryKind.PAYMENT if is_payment else EntryKind.CHARGE


def _lists_receipts(grid: Grid) -> bool:
    is_of_bills = grid.column(Column.DUE_DATE, Column.BALANCE, Column.BILLED) is not None
    return not is_of_bills and bool(_OF_RECEIPTS.search(" ".join(grid.headings)))


def _kind_of_reduction(row: Row, usual: EntryKind) -> EntryKind:
    if _CREDIT.search(row.label) and not _PAYMENT.search(row.label):
        return EntryKind.CREDIT  # What was "returned" is then goods, and not a payment.
    is_reversed = REVERSED.search(row.label) and usual is EntryKind.PAYMENT
    return EntryKind.REVERSAL if is_reversed else usual


def _number(grid: Grid, row: Row) -> str:
    column = grid.column(Column.REFERENCE)
    if column is not None and re.fullmatch(r"#?[\w/.-]*\d[\w/.-]*", row.cells[column]):
        return row.cells[column]
    named = (each for each in document_references_in(row.label) if each.label != "check")
    return next((each.number for each in named), "")
