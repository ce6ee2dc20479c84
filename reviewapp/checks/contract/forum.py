"""The letter names the contract's own law, and threatens only a forum that is open to it."""

import re
from collections.abc import Iterator

from reviewapp.checks.claims import confirmed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.moves import Move, moves_in
from reviewapp.facts.assertions.sentences import body_sentences, letter_says
from reviewapp.facts.contract import TermName, agreement_of
from reviewapp.facts.letter import send_date
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.places import Place, laws_in, places_in
from reviewapp.facts.prose.stance import is_asserted
from reviewapp.facts.prose.steps import Step
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.index import Provision, provisions_in_force
from reviewapp.facts.sources import CaseFile, Kind

_GOVERNS = words(r"govern\w*", "construed", "subject to", "applies")
_ARBITRATION = words(r"arbitra\w+")
_MUST_ARBITRATE = words(
    rf"(?:shall|will|must|agree to){gap(4)}(?:settled|resolved|submit\w*|decided|determined|refer\w*|go)"
    rf"{gap(14)}arbitrat\w+",
    r"(?:subject to|by) (?:final and )?binding arbitration",
)
_MUST_MEDIATE = words(
    r"mediat\w+.{0,160}(?:before|prior to|condition precedent).{0,60}(?:suit|court|litigat\w+|proceedings|action)",
    r"(?:before|prior to|until).{0,60}(?:suit|suing|court|litigat\w+|proceedings|action).{0,160}mediat\w+",
)
_MEDIATION = words(r"mediat\w+")
_OUTSIDE_ARBITRATION = words(
    r"injunct\w+", "liens?", "equitable", "small claims", "interim", "enforce"
)
_DEBTS_EXCEPTED = words(
    rf"(?:except|other than|may){gap(14)}(?:collect\w*|unpaid|debts?|non-?payment)"
)
_VENUE = words(
    r"(?<!non-)exclusive(?:ly)?.{0,160}courts?|courts?.{0,160}(?<!non-)exclusive(?:ly)?",
    rf"(?:must|shall|will|only){gap(3)}(?:brought|filed|heard|litigated)|brought only|venue",
)


def check_governing_law(case: CaseFile) -> Iterator[Finding | Claim]:
    agreement = agreement_of(case)
    term = agreement.term(TermName.GOVERNING_LAW, send_date(case)) if agreement else None
    if not term or not term.evidence or not term.shown:
        return
    agreed = {
        place.name
        for place in places_in(
            f"{term.shown} {term.quote}" if term.corrected_by else _law_part(term.quote, term.shown)
        )
    }
    for sentence in (each for each in body_sentences(case) if each.has(_GOVERNS)):
        for law in laws_in(sentence.text):
            span = law.span.shifted(sentence.span.start)
            if law.name in agreed:
                yield confirmed(
                    span, f"The contract chooses the law of {term.shown}.", term.evidence
                )
            elif agreed and is_asserted(sentence, span):
                yield Finding(
                    kind=Family.TERM,
                    severity=Severity.MAJOR,
                    span=span,
                    summary=f"The contract is governed by the law of {term.shown}, not {law.name}.",
                    fix=f"Say {term.shown}.",
                    evidence=(term.evidence,),
                    edit=Edit(span, term.shown) if sentence.wording(span) == law.name else None,
                )


def _law_part(quote: str, shown: str) -> str:
    return " ".join([shown, *(law.name for law in laws_in(quote))])


def check_forum(case: CaseFile) -> Iterator[Finding]:
    provisions = provisions_in_force(case)
    arbitration = next((each for each in provisions if each.has(_MUST_ARBITRATE)), None)
    mediation = next((each for each in provisions if each.has(_MUST_MEDIATE)), None)
    for move in (move for move in moves_in(case) if move.step is Step.SUE):
        if arbitration:
            if not _is_open_to_court(move, arbitration):
                yield _barred(
                    move,
                    arbitration,
                    "sends this dispute to arbitration",
                    "Threaten arbitration instead.",
                )
        elif mediation and move.is_firm and not _has_mediation(case):
            yield _barred(
                move, mediation, "requires mediation before any suit", "Call for mediation first."
            )
        else:
            yield from _check_venue(move, [each for each in provisions if each.has(_VENUE)])
    for sentence in body_sentences(case) if arbitration else ():
        if arbitration and sentence.has(_ARBITRATION):
            yield from _check_place(
                sentence, [p for p in provisions if p.has(_ARBITRATION)], "arbitration"
            )


def _is_open_to_court(move: Move, clause: Provision) -> bool:
    whole = clause.clause.text if clause.clause else clause.paragraph.text
    sentence = move.sentence
    return (
        sentence.has(_ARBITRATION)
        or sentence.has(_OUTSIDE_ARBITRATION)
        or bool(_DEBTS_EXCEPTED.search(whole))
    )


def _has_mediation(case: CaseFile) -> bool:
    messages = case.of_kind(Kind.CORRESPONDENCE, Kind.OTHER)
    return letter_says(case, _MEDIATION) or any(_MEDIATION.search(each.text) for each in messages)


def _barred(move: Move, provision: Provision, rule: str, fix: str) -> Finding:
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=Span(move.span.start, move.sentence.span.end),
        summary=f"The letter threatens court, but {provision.name} {rule}.",
        fix=fix,
        assumes=("The claim falls within no exception to that clause.",),
        evidence=(provision.evidence,),
    )


def _check_venue(move: Move, venues: list[Provision]) -> Iterator[Finding]:
    threat = move.sentence.part(Span(move.span.start, move.sentence.span.end))
    yield from _check_place(threat, venues, "any action")


def _check_place(
    passage: Passage, provisions: list[Provision], proceeding: str
) -> Iterator[Finding]:
    """Only like is compared with like: a county may well lie in the state that is agreed."""
    agreed = [(place, each) for each in provisions for place in _seats(each.text)]
    for place in _seats(passage.text):
        alike = [(other, each) for other, each in agreed if other.is_county == place.is_county]
        if alike and all(other.name != place.name for other, _ in alike):
            other, provision = alike[0]
            yield Finding(
                kind=Family.EXPOSURE,
                severity=Severity.BLOCKER,
                span=place.span.shifted(passage.span.start),
                summary=f"{provision.opening_name} puts {proceeding} in {other.name}, not {place.name}.",
                fix=f"Name the forum in {other.name}.",
                evidence=(provision.evidence,),
            )


def _seats(text: str) -> list[Place]:
    laws = laws_in(text)
    places = [place for place in places_in(text) if place not in laws]
    return places or (
        laws
        if re.search(r"\b(?:that|such|its|those|same) (?:state|courts)", text, re.IGNORECASE)
        else []
    )
