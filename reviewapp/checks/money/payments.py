"""Payments and credits that the sum demanded leaves out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from reviewapp.checks.model import Family
from reviewapp.checks.money.debtor import Debt, debts_claimed, is_refund_claim
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.later_payments import later_payments
from reviewapp.checks.money.makeup import Part, parts_of_demand
from reviewapp.checks.money.on_account import received_on_account
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.tracing import traces_of
from reviewapp.documents.model import Span
from reviewapp.facts.account import (
    Column,
    Entry,
    EntryKind,
    Figure,
    account_of,
    column_role,
    cue,
    demands_in,
    figures_in,
    invoices_named,
)
from reviewapp.facts.account.numbering import known_tokens
from reviewapp.facts.mentions import format_date
from reviewapp.facts.sources import CaseFile

_OWED = cue(
    r"unpaid|outstanding|balance|owe[ds]?|owing|overdue|remains?|arrears|due|pay|remit"
    r"|principal|open"
)
_DENIAL = cue(
    r"(?:no(?:ne|thing|t)?|never)(?: \w+){0,5} (?:paid|payments?|received|credited)|wholly unpaid"
)
_CONTESTED = cue(
    r"returned|bounced|dishonou?red|never|no record|not (?:\w+ ){0,2}(?:received|arrived|cleared)"
    r"|you (?:say|said|claim|assert)\w*|(?:earlier|another|different|separate|previous) \w+"
    r"|related? to|declined?|reject\w*"
)
_ALLOWED = cue(r"credit\w*|revers\w+|refunded|allow\w*|deduct\w*|less|net of")


def ignored_reductions(case: CaseFile) -> Iterator[Fault]:
    find = _credits_already_given if is_refund_claim(case) else _left_out_of_debts
    faults = (
        list(find(case))
        or [_fault(demand, [entry]) for demand, entry in received_on_account(case)]
        or [_fault(balance, later) for balance, later in later_payments(case)]
    )
    # A payment larger than the sum that it is set against was for something else.
    return (each for each in faults if each.right >= 0)


def _left_out_of_debts(case: CaseFile) -> Iterator[Fault]:
    reported: set[Entry] = set()
    for debt in debts_claimed(case):
        part, ignored = _overstated(debt, case)
        if part and reported.isdisjoint(ignored):
            reported.update(ignored)
            yield from _faults(part, ignored, case)


def _overstated(debt: Debt, case: CaseFile) -> tuple[Part | None, Sequence[Entry]]:
    """The part of the demand that is this debt with reductions left out, and those reductions."""
    parts, keys = parts_of_demand(case), origins_of(case).keys
    taken = _taken_off(case)
    left = [e for e in debt.reductions if e.amount not in taken and not _is_contested(e, case)]
    if not left or _total(debt.reductions) in taken or _total(left) in taken:
        return None, ()
    if debt.balance < 0:
        return None, ()  # More paid than was billed: some record has been misread.
    added = [
        part
        for part in parts
        if part.sign > 0 and keys.get(part.figure, "") in ("", *(c.key for c in debt.charges))
    ]
    if any(part.figure.value == debt.balance for part in added):
        return None, ()
    for ignored in (*([entry] for entry in left), left):
        claimed = debt.balance + _total(ignored)
        # An invoice may stand at its face value, with a credit taken off further down.
        gross = claimed + _total([e for e in debt.reductions if e.amount in taken])
        found = [part for part in added if part.figure.value == claimed] or [
            part for part in added if part.figure.value == gross and part.figure in keys
        ]
        found = [part for part in found if not _is_reduced_after_all(part, ignored, case)]
        named = [part for part in found if part.figure in keys]
        if found and (named or len(debt.charges) > 1 or _is_unmistakable(debt, case)):
            return (named or found)[-1], ignored
    return None, ()


def _is_contested(entry: Entry, case: CaseFile) -> bool:
    """Whether the letter speaks of this sum, other than to acknowledge it against the debt."""
    mentions = [figure for figure in traces_of(case) if figure.value == entry.amount]
    if any(_CONTESTED.search(figure.sentence) for figure in mentions):
        return True
    is_hearsay = all(each.column is None for each in (entry.figure, *entry.also_in))
    return is_hearsay and bool(mentions) and not any(map(is_reduction, mentions))


def _taken_off(case: CaseFile) -> set[Decimal]:
    """Every sum that the letter subtracts, on the way to its demand or anywhere else."""
    workings = [trace.working for trace in traces_of(case).values() if trace.working]
    terms = (zip(each.formula.signs, each.operands, strict=False) for each in workings)
    taken = {figure.value for sum_ in terms for sign, figure in sum_ if sign < 0}
    return taken | {part.figure.value for part in parts_of_demand(case) if part.sign < 0}


def _is_reduced_after_all(part: Part, ignored: Sequence[Entry], case: CaseFile) -> bool:
    """Whether the letter names these reductions, and takes off something that may include them."""
    named = {figure.value for figure in traces_of(case)}
    wholes = list(part.wholes)
    taken = (each for each in parts_of_demand(case) if each.sign < 0 and each.whole in wholes)
    return all(entry.amount in named for entry in ignored) and any(taken)


def _is_unmistakable(debt: Debt, case: CaseFile) -> bool:
    """Whether a sum equal to this one invoice can be no other that the letter names."""
    invoices = account_of(case).invoices
    named = {invoices[token.key] for token in invoices_named(case.letter, case)}
    return sum(each.amount == debt.charges[0].amount for each in named) <= 1


def _faults(part: Part, ignored: Sequence[Entry], case: CaseFile) -> Iterator[Fault]:
    figure = part.figure
    denial = (
        _DENIAL.search(case.letter.text, *figure.passage) if figure.source is case.letter else None
    )
    if denial:
        span = Span(min(denial.start(), figure.span.start), max(denial.end(), figure.span.end))
        yield replace(_fault(figure, ignored), span=span)
    else:
        yield from (_fault(each, ignored) for each in _said_to_be_owed(part, case))


def _said_to_be_owed(part: Part, case: CaseFile) -> list[Figure]:
    """An invoice's face value is true even when it has been paid: the error is in what follows."""

    def is_owed(figure: Figure) -> bool:
        return figure.source is case.letter and bool(_OWED.search(f"{figure.lead} {figure.tail}"))

    chain = [each.figure for each in (part, *part.wholes)]
    first = next(filter(is_owed, chain), chain[-1])
    repeats = (
        each for each in traces_of(case) if each.value == first.value and each.column is None
    )
    return list(dict.fromkeys([first, *filter(is_owed, repeats)]))


def _credits_already_given(case: CaseFile) -> Iterator[Fault]:
    """In a claim for money back, payments are the premise, but a credit has met part of it."""
    parts, traces = parts_of_demand(case), traces_of(case)
    named = {token.key for token in invoices_named(case.letter, case)}
    allowed = {part.figure.value for part in parts if part.sign < 0}
    allowed |= {each.value for each in traces if _ALLOWED.search(f"{each.lead} {each.tail}")}
    for credit in account_of(case).reductions:
        is_relevant = credit.kind is EntryKind.CREDIT and not named.isdisjoint(credit.against)
        is_mentioned = credit.amount in allowed or known_tokens(case.letter.text, {credit.key})
        if is_relevant and not is_mentioned and not _gives_balance_after(credit, case):
            demands = (each for each in demands_in(case) if each.value > credit.amount)
            yield from (_fault(figure, [credit]) for figure in demands)


def _gives_balance_after(entry: Entry, case: CaseFile) -> bool:
    """A letter that quotes the book's balance from after the entry has not overlooked it."""
    given = {figure.value for figure in traces_of(case)}
    return any(
        later.span > booked.span
        and later.value in given
        and column_role(later.tail) is Column.BALANCE
        for booked in (entry.figure, *entry.also_in)
        if booked.column is not None
        for later in figures_in(booked.source)
    )


def _total(entries: Sequence[Entry]) -> Decimal:
    return sum((entry.amount for entry in entries), Decimal())


def _fault(figure: Figure, ignored: Sequence[Entry]) -> Fault:
    right = figure.value - _total(ignored)
    listed = " and ".join(_described(entry, figure) for entry in ignored)
    deductions = "".join(f" − {figure.show(entry.amount)}" for entry in ignored)
    return Fault(
        figure=figure,
        right=right,
        kind=Family.PAYMENT,
        reason=f"{figure.show()} leaves out {listed}.",
        working=f"{figure.show()}{deductions} = {figure.show(right)}",
        fix=f"Acknowledge {listed}, and reduce the claim and any interest on it.",
        assumes=("It was not reversed, or applied to some other debt.",),
        evidence=tuple(evidence for entry in ignored for evidence in entry.evidence),
    )


def _described(entry: Entry, like: Figure) -> str:
    number = f" ({entry.number})" if entry.number else ""
    when = f" on {format_date(entry.date)}" if entry.date else ""
    return f"a {entry.kind} of {like.show(entry.amount)}{number}{when}"
