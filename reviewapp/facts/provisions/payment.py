"""The time that a contract allows for paying an invoice."""

from reviewapp.facts.prose.quantities import Quantity
from reviewapp.facts.prose.vocabulary import gap, trailing, words
from reviewapp.facts.provisions.revisions import revisions_of, stipulations_in_force
from reviewapp.facts.sources import CaseFile, derived

_PAYS = words("pay", "paid", "payable", "payments?", "due")
_FROM_INVOICE = trailing(
    rf"(?:after|of|from|following){gap(4)}(?:invoice|bill)(?! is received)",
    r"(?:after|of|from) (?:its|their) date",
)
_OTHERWISE = words("recei\\w+", r"disput\w+", "end of", "interest")


@derived
def times_to_pay(case: CaseFile) -> tuple[Quantity, ...]:
    """Periods that run from an invoice's date, as first agreed and as amended."""
    revisions = [each for each in revisions_of(case) if _is_time_to_pay(each.old.quantity)]
    written = [s.quantity for s in stipulations_in_force(case) if _is_time_to_pay(s.quantity)]
    return tuple(
        dict.fromkeys([*written, *(s.quantity for r in revisions for s in (r.new, r.old))])
    )


def _is_time_to_pay(quantity: Quantity) -> bool:
    passage = quantity.passage
    runs_from = _FROM_INVOICE.match(passage.after(quantity.span))
    before = passage.limb(quantity.span).before(quantity.span)
    return bool(
        quantity.period
        and runs_from
        and _PAYS.search(before)
        and not _OTHERWISE.search(before + runs_from[0])
    )
