"""Whether the letter pursues the body that is bound, among the several that the sources name."""

import re
from dataclasses import dataclass
from itertools import takewhile

from reviewapp.checks.parties.names import (
    is_same_name,
    is_written_in,
    kinship,
    may_trade_as,
    names_in_sources,
    words_of,
)
from reviewapp.facts.account import account_of, cue, demands_in, filed_invoices, invoices_named
from reviewapp.facts.contract import Substitution, agreements_of
from reviewapp.facts.letter import addressee, send_date
from reviewapp.facts.mentions import PartyName, format_date, mentions_of, name_stem, parties_in
from reviewapp.facts.sources import CaseFile, Evidence

NEARBY = 80  # Characters.
ONE_SPELLING = 0.95  # So alike, two names in the sources are of one body.

_FOR_ANOTHER = cue(r"your clients?|guarant\w+|insure[dr]")
_FORMER = cue(r"in place of|formerly|successor to|instead of|not")
_STANDS_IN = cue(r"assign\w+|successor|acquired|merged|formerly|changed its name")
_CARE_OF = cue(r"(?:c/o|care of)(?: the)? \Z")
_ROLE = re.compile(r"\.? \((?:the )?[\"“]?([A-Z]\w+)[\"”]?\)")
_DEMANDS_THAT = cue(r"(?:demands?|requires?|insists?|calls? (?:up)?on)(?: that)? \Z")

Side = tuple[str, Evidence]


@dataclass(frozen=True, slots=True)
class Mistake:
    right: str
    reason: str
    evidence: tuple[Evidence, ...]
    is_misnomer: bool = False  # The right body under a wrong name, so the fix is mechanical.


def is_pursued(party: PartyName, case: CaseFile) -> bool:
    """Whether it is the addressee, or is named where the letter makes its demand."""
    other = addressee(case)
    is_addressee = bool(other and is_same_name(party.name, other.name))
    return is_addressee or any(figure.passage.covers(party.span) for figure in demands_in(case))


def substitutions(case: CaseFile) -> list[Substitution]:
    today = send_date(case)
    changes = (each.substitution for deal in agreements_of(case) for each in deal.amendments)
    return [c for c in changes if c and not (today and c.effective and c.effective > today)]


def released(party: PartyName, case: CaseFile) -> Mistake | None:
    """A party that a novation took out of the contract, named as the one that must pay."""
    change = next((each for each in substitutions(case) if each.outgoing.stem == party.stem), None)
    is_history = _FORMER.search(
        case.letter.text, max(party.span.start - NEARBY // 2, 0), party.span.start
    )
    if not change or is_history or not is_pursued(party, case):
        return None
    when = f" from {format_date(change.effective)}" if change.effective else ""
    reason = f"{change.incoming.name} took the place of {party.name}{when}"
    return Mistake(change.incoming.name, reason, (change.evidence,))


def relation_in_place_of_party(party: PartyName, case: CaseFile) -> Mistake | None:
    """A party's parent or sister, told to pay or given the role that the contract gives it."""
    sides = [(side, deal) for deal in agreements_of(case) for side in deal.contract.parties]
    text, (start, end) = case.letter.text, party.span
    role = _ROLE.match(text, end)
    is_told_to_pay = _DEMANDS_THAT.search(text, max(start - NEARBY, 0), start)
    if not (role or is_told_to_pay) or substitutions(case):
        return None
    if _may_answer_for_another(party, case):
        return None
    kin = [(side, deal) for side, deal in sides if kinship(side.name, party.name)]
    if role:
        kin = [(side, deal) for side, deal in kin if side.defined_as.lower() == role[1].lower()]
    elif other := addressee(case):
        kin = [(side, deal) for side, deal in kin if _is_called(side.name, other)]
    if len(kin) != 1 or _is_called(kin[0][0].name, party):
        return None
    side, deal = kin[0]
    reason = f"The contract is with {side.name}, not {party.name}"
    return Mistake(side.name, reason, (deal.contract.source.cite(side.span),))


def misdirected(other: PartyName, case: CaseFile) -> Mistake | None:
    """The letter goes to someone else in the sources, and never names the real counterparty."""
    is_known = any(is_same_name(other.name, each.party.name) for each in names_in_sources(case))
    is_a_host = _CARE_OF.search(
        case.letter.text, max(other.span.start - NEARBY, 0), other.span.start
    )
    if not is_known or is_a_host or substitutions(case) or _may_answer_for_another(other, case):
        return None
    contracted, billed = _contracted(case), _billed(other, case)
    if any(_is_called(name, other) for name, _ in contracted + billed):
        # It may still be the wrong one of a contract's parties, if the bills went to another.
        billed = [side for side in billed if any(is_same_name(side[0], n) for n, _ in contracted)]
    elif len(contracted) == 2 and (absent := _only_absent(contracted, other, case)):
        return _not_the_addressee("contract is with", absent, other)
    absent = _only_absent(billed, other, case)
    return _not_the_addressee("invoice is addressed to", absent, other) if absent else None


def _not_the_addressee(how: str, side: Side, other: PartyName) -> Mistake:
    name, evidence = side
    return Mistake(name, f"The {how} {name}, not {other.name}", (evidence,))


def _contracted(case: CaseFile) -> list[Side]:
    return [
        (party.name, deal.contract.source.cite(party.span))
        for deal in agreements_of(case)
        for party in deal.contract.parties
    ]


def _billed(other: PartyName, case: CaseFile) -> list[Side]:
    """The debtors on the invoices named, or else on all; none if the addressee sent the bills."""
    sellers = (each.invoice.seller for each in filed_invoices(case))
    if any(seller and _is_called(seller.value, other) for seller in sellers):
        return []
    invoices = account_of(case).invoices
    named = [invoices[token.key] for token in invoices_named(case.letter, case)]
    debtors = {each.party for each in named or invoices.values()}
    return [
        (known.party.name, known.evidence)
        for known in names_in_sources(case)
        if any(parties_in(debtor) and is_same_name(debtor, known.party.name) for debtor in debtors)
    ]


def _is_called(name: str, party: PartyName) -> bool:
    is_trading_name = not parties_in(name) and may_trade_as(name, party.name)
    is_other_spelling = kinship(name, party.name) >= ONE_SPELLING
    return is_trading_name or is_other_spelling or is_same_name(name, party.name)


def _only_absent(sides: list[Side], other: PartyName, case: CaseFile) -> Side | None:
    """The one company of these that the letter does not name, even in short."""

    def is_named(name: str) -> bool:
        pairs = zip(words_of(name), words_of(other.name), strict=False)
        shared = list(takewhile(lambda pair: pair[0] == pair[1], pairs))
        short = " ".join(words_of(name)[: len(shared) + 1])
        # The reader may have taken some words before a stranger's name for part of it.
        tails = (" ".join(words_of(name)[n:]) for n in range(1, len(words_of(name)) - 1))
        names = [short] if shared else [short, *tails]
        return any(is_written_in(each, case.letter.text) for each in names)

    absent = [side for side in sides if parties_in(side[0]) and not is_named(side[0])]
    is_among_them = any(_is_called(name, other) for name, _ in sides)
    is_only_one = len({name_stem(name) for name, _ in absent}) == 1
    return absent[0] if is_only_one and not is_among_them else None


def _may_answer_for_another(party: PartyName, case: CaseFile) -> bool:
    """Whether it is written to as a lawyer or guarantor, or a source has it as a successor."""
    return bool(_FOR_ANOTHER.search(case.letter.text)) or any(
        _STANDS_IN.search(source.text, max(each.span.start - NEARBY, 0), each.span.end + NEARBY)
        for source in case.sources
        for each in mentions_of(source).parties
        if each.stem == party.stem
    )
