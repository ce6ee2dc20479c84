"""The letter threatens no remedy that the contract gives up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_denied, is_reported
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.index import Provision, provisions_in_force
from reviewapp.facts.provisions.sides import is_of_other_side
from reviewapp.facts.sources import CaseFile


@dataclass(frozen=True, slots=True)
class Remedy:
    name: str
    threatened: re.Pattern[str]
    given_up: re.Pattern[str]
    restored: re.Pattern[str] | None = None  # By some other clause.


_COSTS = r"(?:attorneys?['’]?s?|legal|counsel|solicitors?['’]?s?) (?:fees|costs)"
_REMEDIES = (
    Remedy(
        "a trial by jury",
        words(rf"(?:demand|request|seek|ask for|insist on|before|to){gap(3)}jury"),
        words(rf"waive[sd]?{gap(16)}jury"),
    ),
    Remedy(
        "a lien",
        words(rf"(?:record|file|place|register|assert|put)(?:ing)?{gap(4)}lien"),
        words(rf"(?:waives?|(?:shall|will|may) not){gap(2)}(?:rights?|record|file){gap(8)}liens?"),
    ),
    Remedy(
        "a class action",
        words(rf"(?:bring|file|join|pursue|start|commence){gap(3)}class action"),
        words(rf"waive[sd]?{gap(16)}class"),
    ),
    Remedy(
        "its legal costs",
        words(
            rf"(?:seek|recover|claim|demand|pursue|add|liable for|look to you for){gap(8)}{_COSTS}"
        ),
        words(
            rf"part(?:y|ies){gap(2)}(?:bears?|pays?|responsible for) (?:its|their) own"
            rf"{gap(3)}{_COSTS}"
        ),
        words(rf"(?:prevailing|successful|recover|reimburse|collection).{{0,120}}{_COSTS}"),
    ),
)
_KNOWS_OF_IT = words(r"waive[ds]?|waiver|statut\w+|(?-i:Act|Code)|to the extent|any")
_HEDGED = words(
    "except|unless|upon|until|conditional|to the extent|mediat\\w+|negotiat\\w+|prepar\\w+"
)
_MUTUAL = words("each|both|parties|either|neither")


def check_waivers(case: CaseFile) -> Iterator[Finding]:
    for remedy in _REMEDIES:
        threats = [
            (sentence, span)
            for sentence in body_sentences(case)
            if (span := sentence.find(remedy.threatened)) and _is_meant(case, sentence, span)
        ]
        if threats and (waiver := _waiver(case, remedy)):
            yield from (_given_up(remedy, span, waiver) for _, span in threats)


def _is_meant(case: CaseFile, sentence: Passage, span: Span) -> bool:
    """A threat that names its authority may know of an exception."""
    has_authority = sentence.has(_KNOWS_OF_IT) or clauses_cited(case, sentence.limb(span))
    return not (has_authority or is_denied(sentence, span) or is_reported(sentence, span))


def _waiver(case: CaseFile, remedy: Remedy) -> Provision | None:
    provisions = provisions_in_force(case)
    if remedy.restored and any(each.has(remedy.restored) for each in provisions):
        return None
    for provision in provisions:
        span = provision.find(remedy.given_up)
        if span and not provision.has(_HEDGED):
            subject = provision.before(span)
            if provision.has(_MUTUAL) or not is_of_other_side(case, subject):
                return provision
    return None


def _given_up(remedy: Remedy, span: Span, waiver: Provision) -> Finding:
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=span,
        summary=f"The writer threatens to seek {remedy.name}, which {waiver.name} gives up.",
        fix="Take the threat out, or say why the waiver does not hold.",
        assumes=("The waiver is enforceable.",),
        evidence=(waiver.cite_around(waiver.find(remedy.given_up) or waiver.span),),
    )
