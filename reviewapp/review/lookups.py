"""A true date or figure lends no support to what a sentence goes on to make of it."""

from dataclasses import replace

from reviewapp.checks.model import Basis, Claim, ClaimStatus
from reviewapp.facts.account import cue
from reviewapp.facts.mentions import mentions_of, sentence_at
from reviewapp.facts.sources import CaseFile, Kind
from reviewapp.review.built_in import run_checks

_CHARACTERISES = cue(
    r"(?:admit|acknowledg|accept|conced|confirm|promis|assur|undert[ao])\w*"
    r"|never|always|without any|at no (?:time|point)"
)
_CLAIMS_A_RIGHT = cue(r"owe[sd]?|must|liable|entitle[sd]?")
_SOMEONES_WORD = (Kind.CORRESPONDENCE, Kind.OTHER)

NOTE = "A source has this too. What the sentence says of it was not checked."


def claims_by_rules(case: CaseFile) -> tuple[Claim, ...]:
    """The built-in checks' claims, with only the support that may be shown to the user."""
    return tuple(_discounted(claim, case) for result in run_checks(case) for claim in result.claims)


def _discounted(claim: Claim, case: CaseFile) -> Claim:
    """The claim, as not checked where it was only looked up and its sentence asserts much more."""
    if claim.basis is not Basis.CHECKED or claim.status is not ClaimStatus.SUPPORTED:
        return claim
    mentions = mentions_of(case.letter, case)
    if any(quotation.span.overlaps(claim.span) for quotation in mentions.quotations):
        return claim
    sentence = sentence_at(mentions.sentences, claim.span.start).of(case.letter.text)
    if _CHARACTERISES.search(sentence) or (
        _CLAIMS_A_RIGHT.search(sentence) and _rests_on_say_so(claim, case)
    ):
        return replace(claim, basis=Basis.INFERRED, status=ClaimStatus.NOT_CHECKABLE, note=NOTE)
    return claim


def _rests_on_say_so(claim: Claim, case: CaseFile) -> bool:
    messages = {source.name for source in case.uploads if source.kind in _SOMEONES_WORD}
    return all(cited.file in messages for cited in claim.evidence)
