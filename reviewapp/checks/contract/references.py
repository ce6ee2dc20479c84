"""Each clause that the letter cites exists, and is about what it is cited for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reviewapp.checks.claims import confirmed
from reviewapp.checks.contract.doubts import as_doubt
from reviewapp.checks.contract.numbering import (
    is_labelled_alike,
    is_missing,
    is_past_the_last,
    neighbour,
)
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.assertions.citations import Citation, citations_in, citations_of
from reviewapp.facts.contract import Clause, agreement_of, outline_of
from reviewapp.facts.mentions import within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.quantities import Sense, quantities_in
from reviewapp.facts.prose.stance import is_denied, is_reported
from reviewapp.facts.prose.subjects import keywords
from reviewapp.facts.prose.vocabulary import leading, words
from reviewapp.facts.provisions.index import Provision, all_provisions, rarity_in
from reviewapp.facts.provisions.revisions import stipulations_in_force
from reviewapp.facts.sources import CaseFile, Evidence, Source

# Fit is measured in telling words that a sentence and a provision have in common.
QUOTATION_WORTH = 4.0
QUANTITY_WORTH = 0.9
GOOD_FIT = 1.1
PLAIN_FIT = 1.6
CLOSE_FIT = 3.0
TOPICAL_FIT = 0.8  # Enough where the clause cited has no word of the topic at all.
POOR_SHARE = 0.3  # Of the best fit elsewhere.
FAIR_SHARE = 0.6  # The same, where the other provision also has the figure or words cited.
NEXT_TO_NOTHING = 0.2  # The share below which words alone are proof enough.
FEWEST_WORDS = 6  # In a shorter clause, only the heading was found.
SHORTEST_QUOTATION = 4  # Words.

_WRITES_UNDER = leading(
    r"(?:write|writing|written|sent|this (?:letter )?is(?: \w+){0,3})(?: to you)?"
    r" (?:under|pursuant to)",
    # The rest of such a sentence is about the remedy, which is in another clause.
    r"breach(?:ed|es)?(?: of)?",
    r"reserv\w+(?: \w+){1,3} under",
)
_NOTICE_UNDER = leading(r"(?:is|as|gives?)(?: \w+){0,2} notice(?: \w+){0,2} (?:under|pursuant to)")
_OF_NOTICES = words(
    r"notices?|notif\w+|writ\w+|demand\w*|advi[cs]\w+|inform\w*|tell\w*|object\w*|disput\w+",
    r"claim\w*|request\w*|breach\w*|default\w*|terminat\w+|may|entitled|right|warrant\w*",
)
_TERMS_OF = leading(r"(\w+) (?:terms|provisions?|obligations?|rights?) (?:of|in|under)")
_TOPICS = keywords(
    "arbitration audit breach confidential deposit indemnify insurance interest mediation notice"
    " refund renewal suspend terminate warrant attorney assignment"
)
_ASIDE = re.compile(r"\((?:[^\s()]+ ){5,}[^()]*\)")


@dataclass(frozen=True, slots=True)
class Fit:
    provision: Provision
    score: float
    has_its_figure: bool  # Or the very words that the letter quotes.


def check_references(case: CaseFile) -> Iterator[Finding | Claim]:
    for citation in citations_of(case):
        if is_reported(citation.sentence, citation.span) or _is_quoted(citation):
            continue
        if citation.clauses:
            yield from _check_subject(case, citation)
        elif is_missing(citation):
            finding = _missing(case, citation)
            yield finding if is_past_the_last(citation) else as_doubt(finding)


def _is_quoted(citation: Citation) -> bool:
    return any(each.span.covers(citation.span) for each in citation.sentence.mentions.quotations)


def _missing(case: CaseFile, citation: Citation) -> Finding:
    fits = _fits(case, citation, _claim_of(case, citation))
    likely = fits[0].provision if fits and fits[0].score >= GOOD_FIT else None
    document = citation.documents[0]
    parent = neighbour(citation)
    siblings = (
        parent.children if parent else [r for r in outline_of(document).roots if not r.is_annex]
    )
    last = siblings[-1] if siblings else parent
    evidence = [likely.evidence] if likely else []
    evidence += [_opening(last)] if last else []
    return Finding(
        kind=Family.REFERENCE,
        severity=Severity.MAJOR,
        span=citation.span,
        summary=f"There is no {citation.wording} in {document.name}."
        + (f" The provision meant appears to be {likely.name}." if likely else ""),
        working=f"The numbering there stops at {last.name}." if last else "",
        fix=f"Cite {likely.name}."
        if likely
        else "Cite the clause that says this, or drop the citation.",
        assumes=("The copy supplied is complete, and no amendment added the clause.",),
        evidence=tuple(evidence),
        edit=_renumbered(citation, likely),
    )


def _check_subject(case: CaseFile, citation: Citation) -> Iterator[Finding | Claim]:
    claim = _claim_of(case, citation)
    fits = _fits(case, citation, claim)
    own = [fit for fit in fits if _belongs(case, fit.provision, citation.clauses)]
    fellows = [c for other in citations_in(case, citation.sentence) for c in other.clauses]
    others = [
        fit
        for fit in fits
        if not fit.provision.is_row and not _belongs(case, fit.provision, fellows)
        if not any(fit.provision.clause in clause.lineage for clause in citation.clauses)
    ]
    if not own or all(len(clause.text.split()) < FEWEST_WORDS for clause in citation.clauses):
        return
    if own[0].score >= max(GOOD_FIT, *(fit.score for fit in others[:1]), 0):
        note = f"{citation.wording} exists and is on this subject."
        yield confirmed(citation.span, note, own[0].provision.evidence)
    elif others and others[0].score >= GOOD_FIT and _lacks_its_subject(citation, others[0]):
        yield _wrong_subject(citation, others[0].provision)
    elif others and _is_plainly_elsewhere(case, citation, own, others[0]):
        finding = _wrong_subject(citation, others[0].provision)
        best = others[0]
        is_proven_by_words = (
            best.score >= CLOSE_FIT and own[0].score <= best.score * NEXT_TO_NOTHING
        )
        is_sure = best.has_its_figure or is_proven_by_words
        yield finding if is_sure else as_doubt(finding)


def _lacks_its_subject(citation: Citation, best: Fit) -> bool:
    """As where notice is given under a clause that never speaks of one."""
    before = citation.sentence.before(citation.span)
    cited = " ".join(
        f"{each.lineage[0].title} {each.title} {each.text}" for each in citation.clauses
    )
    if _NOTICE_UNDER.search(before):
        return not _OF_NOTICES.search(cited) and best.provision.has(_OF_NOTICES)
    named = _TERMS_OF.search(before)
    subject = keywords(named[1]) & _TOPICS if named else frozenset()
    return bool(subject & best.provision.keywords) and subject.isdisjoint(keywords(cited))


def _is_plainly_elsewhere(case: CaseFile, citation: Citation, own: list[Fit], best: Fit) -> bool:
    is_for_letter = _WRITES_UNDER.search(citation.sentence.before(citation.span))
    if citation.is_annex or citation.is_listed or is_for_letter or not is_labelled_alike(citation):
        return False
    number = rf"(?<![\d.]){re.escape(citation.reference.number)}(?!\.?\d)"
    if re.search(number, f"{best.provision.name} {best.provision.text}") or is_denied(
        citation.sentence, citation.span
    ):
        return False  # The better fit may itself point to the clause cited.
    claim, rarity = _claim_of(case, citation), rarity_in(case)
    # A claim may draw on several sentences of its clause.
    whole = frozenset().union(*(fit.provision.keywords for fit in own))
    # A sentence may say two things, and cite a clause for only the one beside it.
    phrase = claim.phrase(citation.span).keywords
    beside = rarity.shared(phrase, whole)
    fits_phrase = beside > 0 and beside >= rarity.shared(phrase, best.provision.keywords)
    fits_heading = any(phrase & keywords(clause.title) for clause in citation.clauses)
    sums = {each.amount for fit in own for each in fit.provision.money}
    has_figure = any(fit.has_its_figure for fit in own) or any(
        m.amount in sums for m in claim.money
    )
    if fits_phrase or fits_heading or has_figure:
        return False
    widely = rarity.shared(claim.keywords, whole)
    score = max(own[0].score, (own[0].score + widely) / 2)
    topics = claim.keywords & _TOPICS
    lacks_topic = bool(topics & best.provision.keywords) and not topics & whole
    share = FAIR_SHARE if best.has_its_figure or lacks_topic else POOR_SHARE
    return best.score >= (TOPICAL_FIT if lacks_topic else PLAIN_FIT) and score <= best.score * share


def _wrong_subject(citation: Citation, likely: Provision) -> Finding:
    cited = citation.clauses[0]
    subject = f"is headed “{cited.title}”" if cited.title else "is about something else"
    return Finding(
        kind=Family.REFERENCE,
        severity=Severity.MAJOR,
        span=citation.span,
        summary=f"{citation.wording} {subject}. What the letter relies on is in {likely.name}.",
        working=f"The words of this sentence match {likely.name}, and not {citation.wording}.",
        fix=f"Cite {likely.name}.",
        evidence=(likely.evidence, _opening(cited)),
        edit=_renumbered(citation, likely),
    )


def _claim_of(case: CaseFile, citation: Citation) -> Passage:
    """The words that a citation is offered for: its sentence, or its own part of that."""
    sentence = citation.sentence
    if aside := next((s for s in sentence.find_all(_ASIDE) if s.covers(citation.span)), None):
        return sentence.part(aside)
    if len(citations_in(case, sentence)) > 1:
        return sentence.limb(citation.span)
    return sentence


def _fits(case: CaseFile, citation: Citation, claim: Passage) -> list[Fit]:
    """Each numbered provision with how well it bears the claim out, the best first."""
    rarity = rarity_in(case)
    provisions = [each for each in all_provisions(case) if each.source in citation.documents]
    scores = {each: rarity.shared(claim.keywords, each.keywords) for each in provisions}
    by_words = dict(scores)
    # A sum is no guide: one clause fixes it, and many others say what becomes of it.
    for quantity in (each for each in quantities_in(claim) if each.sense is not Sense.SUM):
        alike = (s.provision for s in stipulations_in_force(case) if s.quantity.equals(quantity))
        for provision in set(alike) & scores.keys():
            scores[provision] += QUANTITY_WORTH * (quantity.sense is not Sense.ELAPSED)
    for source, span in _quoted(citation, claim):
        for provision in provisions:
            if provision.source is source and provision.span.overlaps(span):
                scores[provision] += QUOTATION_WORTH
    fits = (
        Fit(each, score, score > by_words[each]) for each, score in scores.items() if each.clause
    )
    return sorted(fits, key=lambda fit: -fit.score)


def _quoted(citation: Citation, claim: Passage) -> Iterator[tuple[Source, Span]]:
    for quotation in within(claim.mentions.quotations, claim.span):
        if len(quotation.text.split()) < SHORTEST_QUOTATION:
            continue
        # Words that stand in two clauses count for the one that is cited.
        places = [(clause.source, clause.span) for clause in citation.clauses]
        places += [(source, Span(0, len(source.text))) for source in citation.documents]
        for source, place in places:
            if span := locate(quotation.text, place.of(source.text)):
                yield source, span.shifted(place.start)
                break


def _belongs(case: CaseFile, provision: Provision, clauses: Sequence[Clause]) -> bool:
    """Whether it is part of one of the clauses, or of an amendment to one."""
    if any(map(provision.is_in, clauses)):
        return True
    agreement = agreement_of(case)
    if not agreement or provision.source is agreement.contract.source:
        return False
    changes = (change for clause in clauses for change in agreement.changes_to(clause))
    return any(c.source is provision.source and c.span.overlaps(provision.span) for c in changes)


def _opening(clause: Clause) -> Evidence:
    line = clause.text[:300]
    end = line.rfind(" ") if len(clause.text) > len(line) else len(line)
    return clause.source.cite(Span(clause.span.start, clause.span.start + end))


def _renumbered(citation: Citation, likely: Provision | None) -> Edit | None:
    clause = likely.clause if likely else None
    if (
        not clause
        or not clause.number
        or clause.annex
        or clause.source is not citation.documents[0]
    ):
        return None
    return Edit(citation.reference.number_span, clause.number)
