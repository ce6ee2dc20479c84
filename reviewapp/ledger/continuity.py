"""Puts statements in order, and checks that each closing balance is the next opening."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby, pairwise

from dateutil.relativedelta import relativedelta

from reviewapp.facts.mentions import format_money
from reviewapp.ledger.model import Break, Statement

SHORTEST_MISSING_PERIOD = timedelta(days=20)


def in_order(statements: Iterable[Statement]) -> list[Statement]:
    """By account and then by date. With one account named, all are taken to be that one's."""
    dated = sorted(statements, key=lambda each: each.dates or (date.max, date.max))
    return sorted(dated, key=_account) if _are_several_accounts(dated) else dated


def without_repeats(statements: Sequence[Statement]) -> tuple[list[Statement], list[str]]:
    """The statements that differ, and a sentence for each that is a copy of one of them."""
    kept: dict[object, Statement] = {}
    repeats = []
    for position, statement in enumerate(statements):
        extract = statement.extract
        rows = tuple((entry.date, entry.amount) for entry in extract.entries)
        key = (extract.account, str(extract.opening), str(extract.closing), rows)
        original = kept.setdefault(key if rows else position, statement)
        if original is not statement:
            repeats.append(f"{statement.file} repeats {original.file}, and is counted once.")
    return list(kept.values()), repeats


def breaks_in(statements: Sequence[Statement]) -> Iterator[Break]:
    dated = [statement for statement in statements if statement.dates]
    several = _are_several_accounts(dated)
    for _, run in groupby(dated, key=lambda each: _account(each) if several else None):
        yield from filter(None, (_break(*neighbours) for neighbours in pairwise(run)))


def _account(statement: Statement) -> str:
    return statement.extract.account


def _are_several_accounts(statements: Sequence[Statement]) -> bool:
    return len(set(filter(None, map(_account, statements)))) > 1


def _break(earlier: Statement, later: Statement) -> Break | None:
    closing, opening = earlier.extract.closing, later.extract.opening
    gap = opening.amount - closing.amount if opening and closing else None
    # With no printed periods, a quiet month only looks like a missing one.
    is_continuous = gap == 0 and not (earlier.extract.end and later.extract.start)
    months = () if is_continuous else tuple(_months_between(earlier, later))
    sentences = []
    if months:
        names = ", ".join(f"{month:%B %Y}" for month in months)
        sentences.append(f"There is no statement for {names}.")
    if gap and closing and opening:
        currency = later.extract.currency
        sentences.append(
            f"{earlier.file} closes at {format_money(closing.amount, currency)}, but "
            f"{later.file} opens at {format_money(opening.amount, currency)}."
        )
    if not sentences:
        return None
    summary = " ".join(sentences)
    return Break(
        earlier=earlier.file, later=later.file, gap=gap, missing_months=months, summary=summary
    )


def _months_between(earlier: Statement, later: Statement) -> Iterator[date]:
    """A statement is named for the month in which it ends."""
    if not earlier.dates or not later.dates:
        return
    end, start = earlier.dates[1], later.dates[0]
    count = 0
    while start - (end + relativedelta(months=count)) >= SHORTEST_MISSING_PERIOD:
        count += 1
        yield (end + relativedelta(months=count)).replace(day=1)
