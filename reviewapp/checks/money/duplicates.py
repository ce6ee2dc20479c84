"""Invoices that the sum demanded counts twice, or counts although they were withdrawn."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.checks.model import Family
from reviewapp.checks.money.debtor import debts_claimed
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.makeup import Part, parts_of_demand
from reviewapp.checks.money.origins import origins_of
from reviewapp.facts.account import Entry, Figure, account_of, cue, demands_in, filed_invoices
from reviewapp.facts.account.numbering import known_tokens
from reviewapp.facts.account.working import signed_sum
from reviewapp.facts.mentions import mentions_of, reference_key, sentence_at
from reviewapp.facts.sources import CaseFile, Evidence, Kind

_NEW_THEN_OLD = cue(
    r"replac(?:es|ing)|supersed(?:es|ing)|cancels|duplicates|in place of"
    r"|(?:re-?issue|copy|duplicate|replacement) (?:of|for)"
)
_OLD_THEN_NEW = cue(r"(?:replaced|superseded) (?:it )?(?:by|with)|re-?issued (?:it )?(?:as|under)")
# A cell of its own, since "Cancelled visit" may be a thing that is charged for.
_VOID = re.compile(
    r"\t(?:void(?:ed)?|cancell?ed|withdrawn|(?:raised|issued) in error|duplicate)"
    r"(?:[\t,;(]| [-–(]|$)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class _Withdrawal:
    old: Entry
    new: Entry | None
    evidence: Evidence


def double_counts(case: CaseFile) -> Iterator[Fault]:
    counted = _counted(case)
    found = [*_listed_twice(counted, case), *_withdrawn(counted, case)]
    yield from found or _doubled_unseen(case)


def _counted(case: CaseFile) -> dict[str, list[Part]]:
    """For each invoice, the letter's figures by which it enters the demand."""
    keys = origins_of(case).keys
    counted: dict[str, list[Part]] = {}
    for part in parts_of_demand(case):
        key = keys.get(part.figure)
        is_topmost = all(keys.get(whole.figure) != key for whole in part.wholes)
        if key and part.sign > 0 and part.whole and is_topmost:
            counted.setdefault(key, []).append(part)
    return counted


def _listed_twice(counted: dict[str, list[Part]], case: CaseFile) -> Iterator[Fault]:
    for key, parts in counted.items():
        invoice = account_of(case).invoices.get(key)
        seen = set()
        for part in parts:
            term = (part.whole, part.figure.value)
            claimed = sum(each.figure.value for each in parts if each.whole == part.whole)
            if invoice and term in seen and claimed > invoice.amount:
                reason = f"Invoice {invoice.number} is counted twice."
                yield _fault(part.figure, reason, invoice.evidence)
            seen.add(term)


def _withdrawn(counted: dict[str, list[Part]], case: CaseFile) -> Iterator[Fault]:
    withdrawals = {each.old.key: each for each in reversed(list(_withdrawals(case)))}
    for each in (each for key, each in withdrawals.items() if key in counted):
        old, new = each.old, each.new
        if new and new.key in counted:
            reason = f"Invoice {new.number} reissues {old.number}, so one debt is counted twice."
            extra = counted[new.key if new.amount == old.amount else old.key]
        elif new and new.amount == old.amount:
            continue
        else:
            fate = f"replaced by {new.number} for {new.figure.show()}" if new else "withdrawn"
            reason, extra = f"Invoice {old.number} was {fate}.", counted[old.key]
        yield from (_fault(part.figure, reason, (each.evidence,)) for part in extra)


def _withdrawals(case: CaseFile) -> Iterator[_Withdrawal]:
    invoices = account_of(case).invoices
    for filed in filed_invoices(case):
        replaces, sentences = filed.invoice.replaces, mentions_of(filed.source).sentences
        old = invoices.get(reference_key(replaces.value)) if replaces else None
        if replaces and old and old.key != filed.key:
            passage = filed.source.cite(sentence_at(sentences, replaces.span.start))
            yield _Withdrawal(old, invoices.get(filed.key), passage)
    for source in (each for each in case.sources if each.kind is not Kind.CONTRACT):
        if any(sign.search(source.text) for sign in (_NEW_THEN_OLD, _OLD_THEN_NEW, _VOID)):
            for sentence in mentions_of(source).sentences:
                yield from _reported(source.cite(sentence), invoices)


def _reported(passage: Evidence, invoices: dict[str, Entry]) -> Iterator[_Withdrawal]:
    text = passage.quote
    named = [invoices[key] for key in dict.fromkeys(t.key for t in known_tokens(text, invoices))]
    if len(named) == 2 and _OLD_THEN_NEW.search(text):
        yield _Withdrawal(named[0], named[1], passage)
    elif len(named) == 2 and _NEW_THEN_OLD.search(text):
        yield _Withdrawal(named[1], named[0], passage)
    elif len(named) == 1 and _VOID.search(text):
        yield _Withdrawal(named[0], None, passage)


def _doubled_unseen(case: CaseFile) -> Iterator[Fault]:
    """A total, given without its working, that exceeds the account by exactly one invoice."""
    parts = [part.figure for part in parts_of_demand(case) if part.sign > 0]
    debts = [debt for debt in debts_claimed(case) if len(debt.charges) > 1 and debt.balance > 0]
    if any(figure.value == debt.balance for figure in parts for debt in debts):
        return
    for debt in debts:
        for figure in (each for each in parts if each in demands_in(case)):
            twice = [each for each in debt.charges if each.amount == figure.value - debt.balance]
            if len(twice) == 1 and twice[0].number:
                yield Fault(
                    figure=figure,
                    right=debt.balance,
                    kind=Family.PAYMENT,
                    reason=f"{figure.show()} is more than the account shows by exactly invoice "
                    f"{twice[0].number}, which seems to be counted twice.",
                    working=signed_sum([(1, figure), (-1, twice[0].figure)]).show(figure),
                    evidence=twice[0].evidence,
                )


def _fault(figure: Figure, reason: str, evidence: tuple[Evidence, ...]) -> Fault:
    return Fault(
        figure=figure,
        span=figure.passage,
        right=Decimal(),
        kind=Family.PAYMENT,
        reason=reason,
        fix="Take this item out, with any interest on it, and add the claim up again.",
        evidence=evidence,
    )
