"""The periods, rates and sums in a letter that may be offered as terms of its contract."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.facts.assertions.citations import citations_in, clauses_cited
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.contract import Clause
from reviewapp.facts.mentions import within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.quantities import Quantity, Sense, quantities_in
from reviewapp.facts.prose.stance import is_reported
from reviewapp.facts.prose.vocabulary import CONTRACT, gap, leading, words
from reviewapp.facts.sources import CaseFile, derived

_LAYS_DOWN = (
    r"(?:requir\w+|provides?|allow\w*|permit\w*|says?|sets?|fix\w+|gives?|gave|entitle\w*|limit\w*"
    r"|caps?|capped|specif\w+|stipulat\w+|prescrib\w+|calls for|states?|oblig\w+|guarantee\w*)"
)
_ATTRIBUTES = words(
    rf"(?:under|by|per|in|to|with) (?:the|our|your|that) (?:\w+ ){{0,3}}(?:{CONTRACT}|terms)",
    rf"(?:{CONTRACT}|terms){gap(3)}{_LAYS_DOWN}",
    r"agreed|contract(?:ual|ed)?(?:ly)? (?:rate|period|notice|cap|limit|interest|term)s?",
    r"required|(?:payment|credit) terms|warranty|amendment|addendum|change order|variation",
)
_AMENDMENT = words("amendment", "addendum", "change order", "variation", "side letter")
_SAME_CLAUSE = words(r"^(?:it|that (?:section|clause|paragraph|provision)|the same \w+)")
_STATUTE = words(r"act|statut\w+|code|law|regulations?|base rate|reference rate|prime")
_OBSERVED = leading(
    rf"(?:billed|charged|added|applied|raised|increased|invoiced|used|deducted|withheld|took|rose"
    rf"|fell|dropped|achieved|reached|reported|measured|shows?|showed|averaged|accounts? for){gap(6)}?",
    r"not(?: the)?|instead of|rather than|about|roughly|nearly|approximately|almost|only|just|some",
    r"(?:was|were|an increase of|a rise of|which is|that is|or)(?: only| just)?",
)
_HISTORICAL = leading(
    rf"(?:original\w*|formerly|previous\w*|initial\w*|old|earlier|then|until|before|was|were){gap(6)}?",
    "from|instead of|rather than|not(?: the)?",
)
_OWN_CHOICE = words(
    "please", "kindly", "hereby", "this (?:letter|notice|is)", "if", "unless", "failing", "you have",
    r"(?:we|i|client) (?:\w+ )?(?:give|ask|request|demand|require|expect|will|shall|allow|propose)s?",
)  # fmt: skip
_AS_REQUIRED = words(
    r"(?:the|its|your|our) (?:required|contractual|agreed)", rf"{_LAYS_DOWN} by",
    rf"(?:{CONTRACT}|\d\S*) (?:\w+ )?{_LAYS_DOWN}",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class StatedTerm:
    quantity: Quantity
    clauses: tuple[Clause, ...]  # Those that it is said to come from.
    is_attributed: bool  # To the contract, with a citation or without.
    is_observed: bool  # Given as what happened or was said, and so perhaps not as agreed.
    is_own_choice: bool  # A deadline that the writer sets, which may be longer than need be.
    is_historical: bool


@derived
def terms_stated(case: CaseFile) -> tuple[StatedTerm, ...]:
    sentences = body_sentences(case)
    return tuple(
        term
        for before, sentence in zip((None, *sentences), sentences, strict=False)
        for term in _terms(case, sentence, before)
    )


def _terms(case: CaseFile, sentence: Passage, previous: Passage | None) -> Iterator[StatedTerm]:
    quoted = [quotation.span for quotation in within(sentence.mentions.quotations, sentence.span)]
    for quantity in quantities_in(sentence):
        if quantity.sense is Sense.ELAPSED or is_reported(sentence, quantity.span):
            continue
        limb, before = sentence.limb(quantity.span), sentence.before(quantity.span)
        clauses = clauses_cited(case, limb) or clauses_cited(case, sentence)
        if not clauses and previous and sentence.has(_SAME_CLAUSE):
            clauses = clauses_cited(case, previous)
        is_observed = (
            not quantity.period and _OBSERVED.search(before) and not sentence.has(_AMENDMENT)
        )
        yield StatedTerm(
            quantity=quantity,
            clauses=tuple(clauses),
            is_attributed=bool(clauses)
            or quantity.sense is Sense.INTEREST
            or sentence.has(_ATTRIBUTES),
            is_observed=bool(is_observed)
            or any(span.covers(quantity.span) for span in quoted)
            or (not clauses and _has_other_authority(case, sentence))
            or (quantity.sense is Sense.INTEREST and sentence.has(_STATUTE)),
            is_own_choice=sentence.has(_OWN_CHOICE) and not limb.has(_AS_REQUIRED),
            is_historical=bool(_HISTORICAL.search(before)),
        )


def _has_other_authority(case: CaseFile, sentence: Passage) -> bool:
    """Whether it cites a statute, or a document that was not supplied."""
    references = within(sentence.mentions.clause_references, sentence.span)
    return len(references) > len(citations_in(case, sentence)) or sentence.has(_STATUTE)
