"""The time within which a contract requires a claim, objection or action to be brought."""

from dataclasses import dataclass

from reviewapp.facts.mentions import Period
from reviewapp.facts.prose.quantities import Sense
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import gap, trailing, words
from reviewapp.facts.provisions.index import provisions_in_force
from reviewapp.facts.provisions.revisions import Stipulation, stipulations_in_force
from reviewapp.facts.sources import CaseFile, derived

_CLAIM = words(
    r"claims?", r"disput(?:es?|ed)", r"object(?:s|ion|ions)?", "action", "suit", r"contest\w*",
    r"challeng\w+", r"quer(?:y|ied|ies)", r"reject\w*", r"(?:notif\w+|notice|report\w*)"
    rf"{gap(8)}(?:defects?|shortages?|errors?|damage|non-?conform\w+|discrepanc\w+)",
)  # fmt: skip
_BARS = words(
    "must", "barred", "waive[ds]", "only", "unless", "no (?:action|claim|suit)", r"forfeit\w*",
    rf"deemed{gap(3)}(?:accepted|correct|final)", "conclusive", r"may (?:dispute|object|claim)",
    "shall (?:be (?:made|brought|submitted)|notify|give)",
)  # fmt: skip
_ANSWERS = words(
    rf"(?:pay|decline|respond|resolve|refund|meet|negotiat\w+|mediat\w+){gap(12)}within"
)
_RUNS_FROM = trailing(r"(?:after|of|from|following) (?P<event>[^,;.]{3,60})")
_INVOICE = words(r"invoices?", r"bill(?:s|ing)?")
# Only events whose dates a letter gives in so many words.
_EVENTS = keywords("delivery arrival installation completion discovery statement inspection")


@dataclass(frozen=True, slots=True)
class TimeBar:
    stipulation: Stipulation
    period: Period
    runs_from_invoice: bool
    event: frozenset[str]  # Otherwise, the keywords of the event from which it runs.


@derived
def time_bars(case: CaseFile) -> tuple[TimeBar, ...]:
    in_force = set(provisions_in_force(case))
    bars = (_bar(each) for each in stipulations_in_force(case) if each.provision in in_force)
    return tuple(filter(None, bars))


def _bar(stipulation: Stipulation) -> TimeBar | None:
    quantity, provision = stipulation.quantity, stipulation.provision
    runs_from = _RUNS_FROM.match(provision.after(quantity.span))
    before = provision.before(quantity.span, reach=300)
    if not (quantity.period and quantity.sense is Sense.LIMIT and runs_from):
        return None
    if not (_CLAIM.search(before) and provision.paragraph.has(_BARS)) or _ANSWERS.search(
        before[-110:]
    ):
        return None
    event = runs_from["event"]
    is_of_it = "its" in event.split() or event.startswith(("receipt", "receiving"))
    from_invoice = bool(_INVOICE.search(event) or (is_of_it and _INVOICE.search(before)))
    return TimeBar(stipulation, quantity.period, from_invoice, keywords(event) & _EVENTS)
