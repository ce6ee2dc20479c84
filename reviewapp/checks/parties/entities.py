"""Whether the letter names the body that the contract and the invoices do."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.checks.parties.names import (
    LEAST_LIKENESS,
    Named,
    is_same_name,
    is_written_in,
    kinship,
    may_trade_as,
    names_in_sources,
    words_of,
)
from reviewapp.documents.edits import Edit
from reviewapp.facts.account import account_of, cue, demands_in, invoices_named
from reviewapp.facts.contract import Substitution, agreements_of
from reviewapp.facts.letter import addressee, send_date
from reviewapp.facts.mentions import PartyName, format_date, mentions_of, parties_in
from reviewapp.facts.sources import CaseFile, Evidence

NEARBY = 80  # Characters.

_RELATED = cue(r"parent|affiliate|subsidiary|formerly|sister|trading as|t/a|d/b/a|successor|c/o")
_FOR_ANOTHER = cue(r"your clients?|guarant\w+|insure[dr]")
_FORMER = cue(r"in place of|formerly|successor to|instead of|not")
_STANDS_IN = cue(r"agent|assign\w+|successor|acquired|merged|formerly|changed its name")
_LIMITED = frozenset({"ltd", "co ltd", "pty ltd", "pte ltd", "pvt ltd"})


@dataclass(frozen=True, slots=True)
class _Mistake:
    right: str
    reason: str
    evidence: tuple[Evidence, ...]
    is_misnomer: bool = False  # The right body under a wrong name, so the fix is mechanical.


def right_entities(case: CaseFile) -> Iterator[Finding | Claim]:
    other = addressee(case)
    misdirected = _misdirected(other, case) if other else None
    for party in mentions_of(case.letter, case).parties:
        is_addressee = bool(other and is_same_name(party.name, other.name))
        mistake = _released(party, case) or (is_addressee and misdirected) or _misnamed(party, case)
        if mistake:
            yield _finding(party, mistake, case)
        elif party is other and (claim := _party_to_the_contract(party, case)):
            yield claim
    if other and not misdirected:
        yield from _billed_to_another(other, case)


def _misnamed(party: PartyName, case: CaseFile) -> _Mistake | None:
    known = names_in_sources(case)
    same = [each for each in known if is_same_name(party.name, each.party.name)]
    if same:
        exact = [each for each in same if each.party.stem == party.stem]
        is_right = not exact or any(_is_same_form(party, each.party) for each in same)
        return None if is_right else _misnomer(party, exact[0])
    kin = max(known, key=lambda each: kinship(party.name, each.party.name), default=None)
    if not kin or not kinship(party.name, kin.party.name):
        return None
    if _RELATED.search(case.letter.text, max(party.span.start - 30, 0), party.span.start):
        return None
    is_cut_short = len(party.stem) < len(kin.party.stem) and may_trade_as(
        party.name, kin.party.name
    )
    if not is_cut_short and any(is_written_in(party.name, s.text) for s in case.sources):
        return None
    if is_cut_short and is_written_in(kin.party.name, case.letter.text):
        return None
    is_misspelt = kinship(party.name, kin.party.name) >= LEAST_LIKENESS
    return _misnomer(party, kin) if is_misspelt or _is_pursued(party, case) else None


def _is_pursued(party: PartyName, case: CaseFile) -> bool:
    """Whether it is the addressee, or is named where the letter makes its demand."""
    other = addressee(case)
    is_addressee = bool(other and is_same_name(party.name, other.name))
    return is_addressee or any(figure.passage.covers(party.span) for figure in demands_in(case))


def _is_same_form(ours: PartyName, theirs: PartyName) -> bool:
    """Where the stems differ, one name has two forms, as "Company, Inc." does."""
    forms = {ours.form, theirs.form}
    return len(forms) == 1 or (ours.stem != theirs.stem) or forms <= _LIMITED


def _misnomer(party: PartyName, known: Named) -> _Mistake:
    right = known.party.name
    reason = _sentence(f"No source names {party.name}; in {known.source.name} it is {right}")
    return _Mistake(right, reason, (known.evidence,), is_misnomer=True)


def _substitutions(case: CaseFile) -> list[Substitution]:
    today = send_date(case)
    changes = (each.substitution for deal in agreements_of(case) for each in deal.amendments)
    return [c for c in changes if c and not (today and c.effective and c.effective > today)]


def _released(party: PartyName, case: CaseFile) -> _Mistake | None:
    """A party that a novation took out of the contract, named as the one that must pay."""
    is_reported = _FORMER.search(case.letter.text, max(party.span.start - 40, 0), party.span.start)
    for change in _substitutions(case) if _is_pursued(party, case) and not is_reported else ():
        if party.stem == change.outgoing.stem:
            when = f" from {format_date(change.effective)}" if change.effective else ""
            reason = f"{change.incoming.name} took the place of {party.name}{when}."
            return _Mistake(change.incoming.name, reason, (change.evidence,))
    return None


def _misdirected(other: PartyName, case: CaseFile) -> _Mistake | None:
    """The addressee is a stranger to the deal, and the letter never names the real counterparty."""
    text = case.letter.text
    contracted = [
        (party.name, deal.contract.source.cite(party.span))
        for deal in agreements_of(case)[:1]
        for party in deal.contract.parties
    ]
    invoices = account_of(case).invoices
    named = (invoices[token.key] for token in invoices_named(case.letter, case))
    billed = [(each.party, each.figure.evidence) for each in named if parties_in(each.party)]
    everyone = [
        *(party.name for deal in agreements_of(case) for party in deal.contract.parties),
        *(change.incoming.name for change in _substitutions(case)),
        *(name for name, _ in billed),
    ]
    if not _is_known(other, case) or _FOR_ANOTHER.search(text) or _stands_in(other, case):
        return None
    if any(is_same_name(other.name, name) or _is_trading_name(name, other) for name in everyone):
        return None
    for sides, deal in ((contracted, "contract is with"), (billed, "invoice is addressed to")):
        absent = [
            side for side in sides if parties_in(side[0]) and _is_absent(side[0], other, text)
        ]
        is_one_absent = len({name.casefold() for name, _ in absent}) == 1
        if is_one_absent and (sides is billed or len(sides) == 2):
            name, evidence = absent[0]
            return _Mistake(name, _sentence(f"The {deal} {name}, not {other.name}"), (evidence,))
    return None


def _is_absent(name: str, other: PartyName, text: str) -> bool:
    """A letter may call a company by its first word, unless the addressee has that word too."""
    first = words_of(name)[:1]
    short = name if first == words_of(other.name)[:1] else " ".join(first)
    return not is_written_in(short, text)


def _stands_in(party: PartyName, case: CaseFile) -> bool:
    """Whether a source speaks of it as an agent or a successor, which may rightly be written to."""
    return any(
        _STANDS_IN.search(source.text, max(each.span.start - NEARBY, 0), each.span.end + NEARBY)
        for source in case.sources
        for each in mentions_of(source).parties
        if each.stem == party.stem
    )


def _is_trading_name(name: str, party: PartyName) -> bool:
    return not parties_in(name) and may_trade_as(name, party.name)


def _is_known(party: PartyName, case: CaseFile) -> bool:
    return any(is_same_name(party.name, each.party.name) for each in names_in_sources(case))


def _billed_to_another(other: PartyName, case: CaseFile) -> Iterator[Finding]:
    """One invoice, among several to the addressee, that names a different debtor."""
    invoices = account_of(case).invoices
    named = {token.key: token for token in reversed(invoices_named(case.letter, case))}
    if _substitutions(case) or not any(is_same_name(invoices[k].party, other.name) for k in named):
        return
    for key, token in named.items():
        debtor = next(iter(parties_in(invoices[key].party)), None)
        if (
            debtor
            and not is_written_in(debtor.name, case.letter.text)
            and not is_same_name(debtor.name, other.name)
        ):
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
    for deal in agreements_of(case):
        for each in deal.contract.parties:
            if each.stem == party.stem and not _substitutions(case):
                return Claim(
                    span=party.span,
                    basis=Basis.CHECKED,
                    status=ClaimStatus.SUPPORTED,
                    note="The addressee is a party to the contract, under this name.",
                    evidence=(deal.contract.source.cite(each.span),),
                )
    return None


def _sentence(words: str) -> str:
    """With one full stop, even after "Inc."."""
    return f"{words.removesuffix('.')}."


def _finding(party: PartyName, mistake: _Mistake, case: CaseFile) -> Finding:
    also = ", and check the address and the greeting"
    return Finding(
        kind=Family.PARTY,
        severity=Severity.BLOCKER if _is_pursued(party, case) else Severity.MAJOR,
        span=party.span,
        summary=mistake.reason,
        fix=_sentence(f"Name {mistake.right}{'' if mistake.is_misnomer else also}"),
        evidence=mistake.evidence,
        edit=Edit(party.span, mistake.right) if mistake.is_misnomer else None,
    )
