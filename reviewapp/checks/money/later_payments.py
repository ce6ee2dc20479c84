"""Payments made after the last one that the letter takes off, in the same book."""

from collections.abc import Iterator
from datetime import date
from itertools import accumulate

from reviewapp.checks.money.debtor import is_theirs
from reviewapp.checks.money.on_account import is_allowed_for
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import (
    Entry,
    EntryKind,
    Figure,
    Measure,
    account_of,
    invoices_named,
    is_asked_for,
)
from reviewapp.facts.sources import CaseFile


def later_payments(case: CaseFile) -> Iterator[tuple[Figure, list[Entry]]]:
    """A balance that stops part of the way down a list of payments, with the rest of the list."""
    for balance, paid in _balances(case):
        later = _after(paid, case)
        is_left_out = all(_may_count(each, case) for each in later)
        if later and is_left_out and sum(each.amount for each in later) <= balance.value:
            yield balance, later


def _balances(case: CaseFile) -> Iterator[tuple[Figure, Figure]]:
    """Each sum that is said to be owed and is an earlier sum less a payment, with that payment."""
    sums = [each for each in traces_of(case) if each.measure is Measure.MONEY]
    for place, paid in enumerate(sums):
        before = {each.value for each in sums[:place]}
        for figure in sums[place + 1 :] if is_reduction(paid) else ():
            is_net = figure.value + paid.value in before or paid in traces_of(case)[figure].rests_on
            if is_net and is_asked_for(figure):
                yield figure, paid


def _after(paid: Figure, case: CaseFile) -> list[Entry]:
    """`paid` is one payment, or all those up to some day."""
    booked = sorted(
        (
            each
            for each in account_of(case).reductions
            if each.kind is EntryKind.PAYMENT and each.date and each.figure.column is not None
            if is_theirs(each, case)
        ),
        key=lambda each: each.date or date.min,
    )
    so_far = accumulate(each.amount for each in booked)
    pairs = enumerate(zip(booked, so_far, strict=True))
    last = max((n for n, (each, total) in pairs if paid.value in (each.amount, total)), default=-1)
    source = booked[last].figure.source if last >= 0 else None
    return [each for each in booked[last + 1 :] if each.figure.source is source]


def _may_count(payment: Entry, case: CaseFile) -> bool:
    """Not one that settles some other charge."""
    named = {token.key for token in invoices_named(case.letter, case)}
    is_elsewhere = named and payment.against and named.isdisjoint(payment.against)
    settles_a_charge = any(each.amount == payment.amount for each in account_of(case).charges)
    return not (is_elsewhere or settles_a_charge or is_allowed_for(payment, case))
