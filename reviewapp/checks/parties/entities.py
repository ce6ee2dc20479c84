"""Whether the letter names the body that the contract and the invoices do."""

from collections.abc import Iterator

from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.checks.parties.counterparty import (
    Mistake,
    is_pursued,
    misdirected,
    relation_in_place_of_party,
    released,
    substitutions,
)
from reviewapp.checks.parties.names import (
    LEAST_LIKENESS,
    Named,
    is_same_name,
    is_written_in,
    kinship,
    may_trade_as,
    names_in_sources,
)
from reviewapp.documents.edits import Edit
from reviewapp.facts.account import account_of, cue, invoices_named
from reviewapp.facts.contract import agreements_of
from reviewapp.facts.letter import addressee
from reviewapp.facts.mentions import PartyName, mentions_of, parties_in
from reviewapp.facts.prose.vocabulary import leading
from reviewapp.facts.sources import CaseFile

INTRODUCTION = 30  # Characters before a name that may say whose it is.

_RELATED = cue(r"parent|affiliate|subsidiary|formerly|sister|trading as|t/a|d/b/a|successor|c/o")
_CLIENT = leading(
    r"(?:acts? for|represents?|instructed by|(?:counsel|solicitors) (?:to|for)|on behalf of)",
    r"(?:our|my) client|your (?:landlord|tenant|lender|supplier|licensor|customer)",
)
_LIMITED = frozenset({"ltd", "co ltd", "pty ltd", "pte ltd", "pvt ltd"})


def right_entities(case: CaseFile) -> Iterator[Finding | Claim]:
    other = addressee(case)
    astray = misdirected(other, case) if other else None
    for party in mentions_of(case.letter, case).parties:
        is_addressee = bool(other and is_same_name(party.name, other.name))
        mistake = released(party, case) or (is_addressee and astray) or _misnamed(party, case)
        mistake = mistake or relation_in_place_of_party(party, case)
        if mistake:
            yield _finding(party, mistake, case)
        elif party is other and (claim := _party_to_the_contract(party, case)):
            yield claim
    if other and not astray and not substitutions(case):
        yield from _billed_to_another(other, case)


def _misnamed(party: PartyName, case: CaseFile) -> Mistake | None:
    known = names_in_sources(case)
    same = [each for each in known if is_same_name(party.name, each.party.name)]
    if same:
        is_right = any(_is_same_form(party, each.party) for each in same)
        return None if is_right else _misnomer(party, same[0])
    kin = max(known, key=lambda each: kinship(party.name, each.party.name), default=None)
    if not kin or _is_meant_as_written(party, kin.party, case):
        return None
    likeness = kinship(party.name, kin.party.name)
    # A body that is only mentioned may share a first word with a party by chance.
    is_wrong = likeness >= LEAST_LIKENESS or (likeness > 0 and _is_a_side(party, case))
    return _misnomer(party, kin) if is_wrong else None


def _is_a_side(party: PartyName, case: CaseFile) -> bool:
    """Whether the letter is written against it, or on its behalf."""
    start = party.span.start
    lead = case.letter.text[max(start - INTRODUCTION, 0) : start]
    return is_pursued(party, case) or bool(_CLIENT.search(lead))


def _is_same_form(ours: PartyName, theirs: PartyName) -> bool:
    """Where the stems differ, one name has two forms, as "Company, Inc." does."""
    forms = {ours.form, theirs.form}
    return len(forms) == 1 or ours.stem != theirs.stem or forms <= _LIMITED


def _is_meant_as_written(party: PartyName, kin: PartyName, case: CaseFile) -> bool:
    """Whether it is introduced as a relation, is short for a name given in full, or is sourced."""
    text, start = case.letter.text, party.span.start
    if _RELATED.search(text, max(start - INTRODUCTION, 0), party.span.end + INTRODUCTION):
        return True
    if len(party.stem) < len(kin.stem) and may_trade_as(party.name, kin.name):
        return is_written_in(kin.name, text)
    return bool(kinship(party.name, kin.name)) and any(
        is_written_in(party.name, source.text) for source in case.sources
    )


def _misnomer(party: PartyName, known: Named) -> Mistake:
    right = known.party.name
    reason = f"No source names {party.name}; in {known.source.name} it is {right}"
    return Mistake(right, reason, (known.evidence,), is_misnomer=True)


def _billed_to_another(other: PartyName, case: CaseFile) -> Iterator[Finding]:
    """One invoice, among several to the addressee, that names a different debtor."""
    invoices = account_of(case).invoices
    named = {token.key: token for token in reversed(invoices_named(case.letter, case))}
    if not any(is_same_name(invoices[key].party, other.name) for key in named):
        return
    for key, token in named.items():
        debtor = next(iter(parties_in(invoices[key].party)), None)
        if not debtor or is_same_name(debtor.name, other.name):
            continue
        if not is_written_in(debtor.name, case.letter.text):
            known = (each for each in names_in_sources(case) if each.party.stem == debtor.stem)
            yield Finding(
                kind=Family.PARTY,
                severity=Severity.BLOCKER,
                span=token.span,
                summary=_sentence(f"Invoice {token.written} is addressed to {debtor.name}"),
                fix="Take it out of this claim, or say why the addressee is liable for it.",
                evidence=(*(each.evidence for each in known), invoices[key].figure.evidence),
            )


def _party_to_the_contract(party: PartyName, case: CaseFile) -> Claim | None:
    """Only where there are two parties: of three, one may be there as an agent or a witness."""
    for deal in agreements_of(case) if not substitutions(case) else ():
        sides = deal.contract.parties
        if len(sides) == 2 and (side := next((s for s in sides if s.stem == party.stem), None)):
            return Claim(
                span=party.span,
                basis=Basis.CHECKED,
                status=ClaimStatus.SUPPORTED,
                note="The addressee is a party to the contract, under this name.",
                evidence=(deal.contract.source.cite(side.span),),
            )
    return None


def _finding(party: PartyName, mistake: Mistake, case: CaseFile) -> Finding:
    also = "" if mistake.is_misnomer else ", and check the address and the greeting"
    return Finding(
        kind=Family.PARTY,
        severity=Severity.BLOCKER if is_pursued(party, case) else Severity.MAJOR,
        span=party.span,
        summary=_sentence(mistake.reason),
        fix=_sentence(f"Name {mistake.right}{also}"),
        evidence=mistake.evidence,
        edit=Edit(party.span, mistake.right) if mistake.is_misnomer else None,
    )


def _sentence(words: str) -> str:
    """With one full stop, even after "Inc."."""
    return f"{words.removesuffix('.')}."
