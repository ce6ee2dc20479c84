"""The debts that a letter may be claiming, as the sources have them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.facts.account import (
    Entry,
    account_of,
    cue,
    demands_in,
    invoices_named,
    is_promised,
    stems,
)
from reviewapp.facts.account.direction import is_from_the_biller, is_to_the_biller
from reviewapp.facts.letter import addressee
from reviewapp.facts.mentions import name_stem
from reviewapp.facts.sources import CaseFile, Kind, Source, derived

OPENING = 800  # Characters in which a statement or message says whose it is.

_BANK = cue(r"bank(?:ing)?|checking|credit union")
_REFUND = cue(r"refund\w*|repay\w*|reimburs\w+|over-?(?:charg|bill|pa[iy])\w+|credit notes? for")


@dataclass(frozen=True, slots=True)
class Debt:
    charges: Sequence[Entry]
    reductions: Sequence[Entry]

    @property
    def balance(self) -> Decimal:
        charged = sum((entry.amount for entry in self.charges), Decimal())
        return charged - sum(entry.amount for entry in self.reductions)


def is_refund_claim(case: CaseFile) -> bool:
    """Whether the money is to go back from whoever sent the bills."""
    is_a_promise = any(map(is_promised, demands_in(case)))
    if is_from_the_biller(case):
        return is_a_promise
    if is_to_the_biller(case):
        return not is_a_promise
    asks = " ".join(figure.sentence for figure in demands_in(case))
    return bool(_REFUND.search(asks)) or len(_REFUND.findall(case.letter.text)) > 1


def debts_claimed(case: CaseFile) -> Iterator[Debt]:
    """Each invoice that the letter names, then those together, then the debtor's whole account."""
    account = account_of(case)
    keys = dict.fromkeys(token.key for token in invoices_named(case.letter, case))
    named = [account.invoices[key] for key in keys]
    yield from (Debt([charge], account.applied_to(charge.key)) for charge in named)
    theirs = [each for each in account.charges if each.key in keys or is_theirs(each, case)]
    on_account = [each for each in account.reductions if not each.against and is_theirs(each, case)]
    others = [each for each in theirs if each.key not in keys]
    for charges, rest in ((named, others), (theirs, [])):
        if charges:
            within = {each.key for each in charges}
            applied = [r for r in account.reductions if r.against and within.issuperset(r.against)]
            yield Debt(charges, [*applied, *_on_account_of(charges, on_account, rest)])


def _on_account_of(
    charges: Sequence[Entry], payments: Sequence[Entry], other_charges: Sequence[Entry]
) -> list[Entry]:
    """The payments that name no invoice, and are not accounted for by the other charges."""
    first = min((each.date for each in charges if each.date), default=None)
    owed = [each.amount for each in other_charges]
    spare = []
    for payment in payments:
        if payment.amount in owed:
            owed.remove(payment.amount)
        elif not (first and payment.date and payment.date < first):
            spare.append(payment)
    return [] if owed else spare


def is_theirs(entry: Entry, case: CaseFile) -> bool:
    """Whether an entry is on the addressee's account and not some other customer's."""
    other, figure = addressee(case), entry.figure
    if entry.party:
        heading = case.letter.text[:OPENING]
        return stems(name_stem(entry.party)) <= stems(heading)
    if not other:
        return figure.source.kind is not Kind.STATEMENT
    first_word = other.stem.split()[0]
    is_row_of_a_bank = figure.column is not None and _BANK.search(figure.source.text, 0, OPENING)
    if is_row_of_a_bank:
        return first_word in figure.sentence.casefold()
    return figure.source.kind is Kind.LEDGER or first_word in _in_lower_case(figure.source)


@derived
def _in_lower_case(source: Source) -> str:
    return source.text.casefold()
