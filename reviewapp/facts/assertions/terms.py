"""The periods, rates and sums in a letter that may be offered as terms of its contract."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.documents.model import Span
from reviewapp.facts.assertions.citations import citations_in, clauses_cited
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.contract import Clause
from reviewapp.facts.mentions import Unit, within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.quantities import Quantity, Sense, quantities_in
from reviewapp.facts.prose.stance import is_reported
from reviewapp.facts.prose.vocabulary import AMENDMENT, CONTRACT, gap, leading, words
from reviewapp.facts.sources import CaseFile, derived

CLOSE = 35  # Characters between a period and the citation that it belongs to.

_LAYS_DOWN = (
    r"(?:requir\w+|provides?|allow\w*|permit\w*|says?|sets?|fix\w+|gives?|gave|entitle\w*|limit\w*"
    r"|lets|caps?|capped|specif\w+|stipulat\w+|prescrib\w+|calls for|states?|oblig\w+|guarantee\w*)"
)
_ATTRIBUTES = words(
    rf"(?:under|by|per|in|to|with) (?:the|our|your|that) (?:\w+ ){{0,3}}(?:{CONTRACT}|terms)",
    rf"(?:{CONTRACT}|terms){gap(3)}(?:{_LAYS_DOWN}|has|carries)",
    r"agreed|contract(?:ual|ed)?(?:ly)? (?:rate|period|notice|cap|limit|interest|term)s?",
    rf"required|(?:payment|credit|our) terms|warranty|{AMENDMENT}",
)
_AMENDMENT = words(AMENDMENT)
_SAME_CLAUSE = words(r"^(?:it|that (?:section|clause|paragraph|provision)|the same \w+)")
_NORMATIVE = words(
    rf"ha(?:s|ve) to|may not|renews|you had{gap(8)}to",
    r"payable|due|must|shall|owe[sd]?|entitle\w*|carr(?:y|ies)|accru\w+|runs|running|bears?|applies",
    r"(?:fee|charge|discount|commission|royalty|term|period) (?:is|of)",
    _LAYS_DOWN,
    r"worth|of the (?:\w+ )?(?:fee|price|rent)",
    r"share|rate|terms|held|cap(?:ped)?|limit(?:ed)?|claim|interest|target|commitment|allow\w*",
)
_THIRD_PARTY = words("our (?:own )?(?:bank|lender|insurer|suppliers?)|offer|propose|settle")
_STATUTE = words(r"act|statut\w+|code|law|regulations?|base rate|reference rate|prime")
_OBSERVED = leading(
    rf"(?:billed|charged|added|applied|raised|increased|invoiced|used|deducted|withheld|took|rose"
    r"|fell|dropped|peaked|stood|hit|achieved|reached|reported|measured|shows?|showed|averaged"
    rf"|accounts? for){gap(6)}?",
    r"not(?: the)?|instead of|rather than|about|roughly|nearly|approximately|almost|only|just|some",
    r"other|remaining|outstanding|extra|additional|further|another|than|over|under",
    rf"(?:will|would|to){gap(1)}(?:rise|fall|go up|increase|raise|reduce|cut|change){gap(4)}to",
    r"(?:was|were|an increase of|a rise of|which is|that is|or)(?: only| just)?",
)
_THRESHOLD = leading(rf"(?:if|when|where|unless|any|that shows?){gap(6)}(?:more|less) than")
_HISTORICAL = leading(
    rf"(?:original\w*|formerly|previous\w*|initial\w*|old|earlier|then|until|before|was|were"
    rf"|used to|stayed|started|had been){gap(6)}?",
    "from|instead of|rather than|not(?: the)?",
)
_OWN_CHOICE = words(
    "please|kindly|hereby|this (?:letter|notice|is)|if|unless|failing|you have",
    r"(?:we|i|client) (?:\w+ )?(?:give|ask|request|demand|require|expect|will|shall|allow"
    r"|propose)s?",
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
    for quantity in quantities_in(sentence):
        if not _may_be_term(case, quantity):
            continue
        limb = sentence.limb(quantity.span)
        clauses = clauses_cited(case, limb) or clauses_cited(case, sentence.half(quantity.span))
        if not clauses and previous and sentence.has(_SAME_CLAUSE):
            clauses = clauses_cited(case, previous)
        is_attributed = bool(clauses) or sentence.has(_ATTRIBUTES)
        is_fact = not is_attributed and not _is_normative(quantity)
        is_external = not clauses and _has_other_authority(case, sentence)
        yield StatedTerm(
            quantity=quantity,
            clauses=tuple(clauses),
            is_attributed=is_attributed or quantity.sense is Sense.INTEREST,
            is_observed=is_fact or is_external or _is_observed(quantity),
            is_own_choice=quantity.sense is not Sense.DURATION
            and sentence.has(_OWN_CHOICE)
            and not limb.has(_AS_REQUIRED),
            is_historical=bool(_HISTORICAL.search(sentence.before(quantity.span))),
        )


def _may_be_term(case: CaseFile, quantity: Quantity) -> bool:
    if quantity.sense is Sense.ELAPSED or is_reported(quantity.passage, quantity.span):
        return False
    return quantity.sense is not Sense.TIME or _is_tied_to_clause(case, quantity)


def _is_normative(quantity: Quantity) -> bool:
    """Whether it is given as what is owed or allowed, though the contract is not named."""
    limb = quantity.passage.limb(quantity.span)
    return limb.has(_NORMATIVE) and not limb.has(_THIRD_PARTY)


def _is_observed(quantity: Quantity) -> bool:
    sentence = quantity.passage
    quotations = within(sentence.mentions.quotations, sentence.span)
    if any(quotation.span.covers(quantity.span) for quotation in quotations):
        return True
    before = sentence.before(quantity.span)
    is_measured = not quantity.period and _OBSERVED.search(before) and not _THRESHOLD.search(before)
    return bool(is_measured) and not sentence.has(_AMENDMENT)


def _is_tied_to_clause(case: CaseFile, quantity: Quantity) -> bool:
    """As in "the ten days under clause 4"."""
    sentence = quantity.passage
    beside = Span(quantity.span.start - CLOSE, quantity.span.end + CLOSE)
    is_hours = quantity.period is not None and quantity.period.unit is Unit.HOUR
    return not is_hours and any(
        c.span.overlaps(beside) for c in citations_in(case, sentence.limb(quantity.span))
    )


def _has_other_authority(case: CaseFile, sentence: Passage) -> bool:
    """Whether it cites a statute, or a document that was not supplied."""
    references = within(sentence.mentions.clause_references, sentence.span)
    return len(references) > len(citations_in(case, sentence)) or sentence.has(_STATUTE)
