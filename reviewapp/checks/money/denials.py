"""A flat statement that nothing has been paid, where the account shows a payment."""

import re
from collections.abc import Iterator

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.checks.money.audit import audit_of
from reviewapp.checks.money.debtor import debts_claimed, is_refund_claim
from reviewapp.facts.account import Entry, EntryKind, demands_in, figures_in, invoices_named
from reviewapp.facts.mentions import mentions_of
from reviewapp.facts.sources import CaseFile

# The whole sentence: any other word, such as "since" or "further", may make it true.
_FLAT_DENIAL = re.compile(
    r"(?:(?:we|I) have (?:received no|had no|not received any) payments?"
    r"|no payments? (?:has|have) been (?:made|received)|nothing has been paid"
    r"|you have (?:paid nothing|made no payments?))"
    r"(?: from you)? (?:against|on|towards?) (?:this|that|the) invoice\.",
    re.IGNORECASE,
)


def denied_payments(case: CaseFile) -> Iterator[Finding]:
    """For a letter whose sums allow for the payment; otherwise the sums are what is reported."""
    for sentence in mentions_of(case.letter).sentences:
        is_denial = _FLAT_DENIAL.fullmatch(sentence.of(case.letter.text).strip())
        if is_denial and (payment := _payment_allowed_for(case)):
            paid = next(iter(demands_in(case)), payment.figure).show(payment.amount)
            yield Finding(
                kind=Family.PAYMENT,
                severity=Severity.MAJOR,
                span=sentence,
                summary=f"The letter says that nothing was paid, but {paid} was.",
                fix=f"Acknowledge the payment of {paid}.",
                evidence=tuple(payment.evidence),
            )


def _payment_allowed_for(case: CaseFile) -> Entry | None:
    is_of_one_invoice = len({token.key for token in invoices_named(case.letter, case)}) == 1
    if not is_of_one_invoice or is_refund_claim(case):
        return None
    stated = {each.value for each in figures_in(case.letter) if each not in audit_of(case).right}
    payments = (
        entry
        for debt in debts_claimed(case)
        if len(debt.charges) == 1 and debt.balance in stated
        for entry in debt.reductions
        if entry.kind is EntryKind.PAYMENT and entry.amount not in stated
    )
    return next(payments, None)
