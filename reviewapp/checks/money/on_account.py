"""Money that came in on account of a claim which is no invoice, such as a refund or a rebate."""

from collections.abc import Iterator

from reviewapp.checks.money.debtor import is_theirs
from reviewapp.checks.money.makeup import parts_of_demand
from reviewapp.checks.money.origins import COMMON_WORDS, origins_of
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import (
    Entry,
    EntryKind,
    Figure,
    Measure,
    account_of,
    cue,
    demands_in,
    invoices_named,
    stems,
)
from reviewapp.facts.account.numbering import tokens_in
from reviewapp.facts.mentions import mentions_of
from reviewapp.facts.sources import CaseFile, Kind

_IN_PART = cue(r"on account|part(?:ial)?|interim|towards?|refund of")
_FOR_A_PURPOSE = cue("(?:on account|payment|refund) (?:of|for)(?! [$£€\\d])|towards?")
_OF_ANY_ENTRY = COMMON_WORDS | stems(
    "credit memo note account part partial interim toward received sent today refund applied"
    " against check cheque transfer wire eft ach bacs month months customer date vat tax"
)


def received_on_account(case: CaseFile) -> Iterator[tuple[Figure, Entry]]:
    """The demand, with each credit or part payment on its subject that it takes no notice of."""
    demands = demands_in(case)
    if len({each.value for each in demands}) != 1 or not _is_built_without_payments(case):
        return
    named = {token.key for token in invoices_named(case.letter, case)}
    for entry in account_of(case).reductions:
        is_elsewhere = entry.against and named.isdisjoint(entry.against)
        is_part = entry.kind is EntryKind.CREDIT or _IN_PART.search(_description(entry))
        may_count = is_part and not is_elsewhere and entry.amount < demands[0].value
        if not may_count or not is_theirs(entry, case):
            continue
        if _is_on_subject(entry, case) and not is_allowed_for(entry, case):
            yield from ((demand, entry) for demand in demands)


def _is_built_without_payments(case: CaseFile) -> bool:
    """A sum that the letter does take off may be several payments together."""
    traces, parts = traces_of(case), parts_of_demand(case)
    workings = (traces[part.figure].working for part in parts if part.figure in traces)
    is_worked_out = any(working and not working.is_copy for working in workings)
    taken = (part.figure for part in parts if part.sign < 0)
    return is_worked_out and not any(is_reduction(each) or each.negative for each in taken)


def _description(entry: Entry) -> str:
    figures = (entry.figure, *entry.also_in)
    is_own_paper = entry.figure.source.kind is Kind.CREDIT_NOTE
    return entry.figure.source.text if is_own_paper else " ".join(e.sentence for e in figures)


def _is_on_subject(entry: Entry, case: CaseFile) -> bool:
    """Whether it is described by a word or a number that the letter uses for its own sums."""
    names = stems(" ".join(party.name for party in mentions_of(case.letter).parties))
    own = (part.figure for part in parts_of_demand(case) if part.figure.source is case.letter)
    claimed = " ".join(each.sentence for each in own)
    described = _description(entry)
    codes = [
        {token.key for token in tokens_in(text) if not token.key.isdecimal()}
        for text in (claimed, described)
    ]
    subject = stems(described) - names - _OF_ANY_ENTRY
    is_general = entry.kind is EntryKind.PAYMENT and not _FOR_A_PURPOSE.search(described)
    return bool(
        is_general
        or subject & stems(claimed if entry.kind is EntryKind.CREDIT else case.letter.text)
        or codes[0] & codes[1]
    )


def is_allowed_for(entry: Entry, case: CaseFile) -> bool:
    """Whether the letter names the sum, or gives any figure that is another less that sum."""
    traces = traces_of(case)
    used = {each.value for trace in traces.values() for each in (trace.figure, *trace.rests_on)}
    gross = (each.value + entry.amount for each in traces if each.measure is Measure.MONEY)
    return entry.amount in used or any(
        value in used or origins_of(case).between(Measure.MONEY, value, value) for value in gross
    )
