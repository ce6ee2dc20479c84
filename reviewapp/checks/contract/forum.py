"""The letter names the contract's own law, and threatens only a forum that is open to it."""

from collections.abc import Iterator

from reviewapp.checks.claims import confirmed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.facts.assertions.moves import Move, moves_in
from reviewapp.facts.assertions.sentences import body_sentences, letter_says
from reviewapp.facts.contract import TermName, agreement_of
from reviewapp.facts.letter import send_date
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.places import laws_in, places_in, seats_in
from reviewapp.facts.prose.stance import is_asserted, is_denied, is_reported
from reviewapp.facts.prose.steps import Step
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.forum import ARBITRATION, forum_of
from reviewapp.facts.provisions.index import Provision, provisions_in_force
from reviewapp.facts.sources import CaseFile, Kind

_GOVERNS = words(r"govern\w*|construed|subject to|applies|provides for|chooses|selects|specifies")
_STARTS_ARBITRATION = words(
    rf"(?:will|shall|may|intends? to){gap(5)}(?:commence|begin|start|file|initiate|refer|submit)"
    rf"{gap(5)}arbitration"
)
_COURTS = words(
    rf"(?:disputes?|suit|action|proceedings){gap(25)}courts?|courts?{gap(12)}jurisdiction"
)
_MEDIATION = words(r"mediat\w+")
_OUTSIDE_ARBITRATION = words(r"injunct\w+|liens?|equitable|small claims|interim|enforce")


def check_governing_law(case: CaseFile) -> Iterator[Finding | Claim]:
    agreement = agreement_of(case)
    term = agreement.term(TermName.GOVERNING_LAW, send_date(case)) if agreement else None
    if not term or not term.evidence or not term.shown:
        return
    agreed = {place.name for place in (*places_in(term.shown), *laws_in(term.quote))}
    for sentence in (each for each in body_sentences(case) if each.has(_GOVERNS)):
        for law in laws_in(sentence.text):
            span = law.span.shifted(sentence.span.start)
            if law.name in agreed:
                yield confirmed(span, f"The contract chooses {term.shown} law.", term.evidence)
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


def check_forum(case: CaseFile) -> Iterator[Finding]:
    for move in (move for move in moves_in(case) if move.step is Step.SUE):
        forum = forum_of(case)
        is_excepted = move.sentence.has(ARBITRATION) or move.sentence.has(_OUTSIDE_ARBITRATION)
        if forum.arbitration and not is_excepted:
            rule, fix = "sends this dispute to arbitration", "Threaten arbitration instead."
            yield _barred(move, forum.arbitration, rule, fix)
        elif forum.mediation and move.is_firm and not _has_mediation(case):
            rule, fix = "requires mediation before any suit", "Call for mediation first."
            yield _barred(move, forum.mediation, rule, fix)
        elif not forum.arbitration:
            yield from _check_place(move.threat, forum.venues, "any action")
    for sentence in (each for each in body_sentences(case) if each.has(ARBITRATION)):
        yield from _check_place(sentence, forum_of(case).seats, "the arbitration")
        yield from _check_right_to_arbitrate(case, sentence)


def _check_right_to_arbitrate(case: CaseFile, sentence: Passage) -> Iterator[Finding]:
    span = sentence.find(_STARTS_ARBITRATION)
    if not span or is_denied(sentence, span) or is_reported(sentence, span):
        return
    courts = [each for each in provisions_in_force(case) if each.has(_COURTS)]
    if courts and not any(ARBITRATION.search(source.text) for source in case.sources):
        yield Finding(
            kind=Family.EXPOSURE,
            severity=Severity.BLOCKER,
            span=span,
            summary="The letter threatens arbitration, but no source provides for it, and"
            f" {courts[-1].name} speaks of the courts.",
            fix="Threaten proceedings in the court that the contract names.",
            assumes=("No agreement to arbitrate is missing from the file.",),
            evidence=(courts[-1].evidence,),
        )


def _has_mediation(case: CaseFile) -> bool:
    messages = case.of_kind(Kind.CORRESPONDENCE, Kind.OTHER)
    return letter_says(case, _MEDIATION) or any(_MEDIATION.search(each.text) for each in messages)


def _barred(move: Move, provision: Provision, rule: str, fix: str) -> Finding:
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=move.threat.span,
        summary=f"The letter threatens court, but {provision.name} {rule}.",
        fix=fix,
        assumes=("The claim falls within no exception to that clause.",),
        evidence=(provision.evidence,),
    )


def _check_place(
    passage: Passage, provisions: tuple[Provision, ...], proceeding: str
) -> Iterator[Finding]:
    """Only like is compared with like: a county may well lie in the state that is agreed."""
    agreed = [(place, each) for each in provisions for place in seats_in(each.text)]
    for place in seats_in(passage.text):
        alike = [(other, each) for other, each in agreed if other.is_county == place.is_county]
        if alike and all(other.name != place.name for other, _ in alike):
            other, provision = alike[0]
            yield Finding(
                kind=Family.EXPOSURE,
                severity=Severity.BLOCKER,
                span=place.span.shifted(passage.span.start),
                summary=f"{provision.opening_name} puts {proceeding} in {other.name},"
                f" not {place.name}.",
                fix=f"Name the forum in {other.name}.",
                evidence=(provision.evidence,),
            )
