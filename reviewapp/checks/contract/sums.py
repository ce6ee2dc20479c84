"""A sum that the letter says a clause fixes is the sum that the clause has."""

from collections.abc import Iterator

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.facts.assertions.terms import StatedTerm, terms_stated
from reviewapp.facts.mentions import Money, mentions_of
from reviewapp.facts.prose.quantities import Quantity, Sense
from reviewapp.facts.prose.vocabulary import gap, leading, words
from reviewapp.facts.provisions.revisions import stipulations_in_force
from reviewapp.facts.sources import CaseFile

_LIMIT = leading(
    rf"(?:caps?|capped|limits?|limited){gap(8)}(?:at|to)", "exceed", "(?:cap|limit|maximum) of"
)
_FORMULA = words(
    r"(?:per|each|every)(?! (?:calendar |contract )?(?:year|annum)| of\b)",
    "greater|lesser|higher|lower|plus",
)


def check_limits_stated(case: CaseFile) -> Iterator[Finding]:
    """Only a ceiling, since any other sum beside a citation may be worked out from the clause."""
    for stated in terms_stated(case):
        if _is_limit(stated.quantity) and not stated.is_historical:
            agreed = _only_sum_cited(case, stated)
            if agreed and not _is_in_a_source(case, stated.quantity):
                yield _misstated(stated, agreed)


def _is_limit(quantity: Quantity) -> bool:
    return quantity.sense is Sense.SUM and bool(
        _LIMIT.search(quantity.passage.before(quantity.span))
    )


def _only_sum_cited(case: CaseFile, stated: StatedTerm) -> Quantity | None:
    """None where the clause has several limits, or one that is a formula."""
    cited = [s.quantity for s in stipulations_in_force(case) if any(map(s.is_in, stated.clauses))]
    limits = [each for each in cited if _is_limit(each)]
    is_only = limits and all(map(limits[-1].equals, limits))
    return limits[-1] if is_only and not limits[-1].passage.has(_FORMULA) else None


def _is_in_a_source(case: CaseFile, quantity: Quantity) -> bool:
    sums = {money.amount for source in case.sources for money in mentions_of(source, case).money}
    return isinstance(quantity.value, Money) and quantity.value.amount in sums


def _misstated(stated: StatedTerm, agreed: Quantity) -> Finding:
    return Finding(
        kind=Family.TERM,
        severity=Severity.MAJOR,
        span=stated.quantity.span,
        summary=f"The limit in {stated.clauses[0].name} is {agreed}, not {stated.quantity}.",
        fix=f"Say {agreed}, and keep the claim within it.",
        assumes=("No amendment that is missing from the file has changed it.",),
        evidence=(agreed.evidence,),
        edit=Edit(stated.quantity.span, str(agreed)),
    )
