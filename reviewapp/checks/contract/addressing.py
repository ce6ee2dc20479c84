"""A formal notice goes to the address that the contract, or a later notice, gives for it."""

from collections.abc import Callable, Iterator

from reviewapp.checks.claims import confirmed
from reviewapp.checks.contract.doubts import as_doubt
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.facts.assertions.dispatch import routes_taken
from reviewapp.facts.assertions.purpose import rules_for_letter
from reviewapp.facts.assertions.sentences import heading_lines
from reviewapp.facts.letter import address_block, layout_of
from reviewapp.facts.prose.addresses import Address, emails_in, streets_in
from reviewapp.facts.prose.passages import REACH, Passage, passages_of
from reviewapp.facts.prose.routes import Route
from reviewapp.facts.prose.vocabulary import gap, leading, words
from reviewapp.facts.provisions.index import provisions_in_force
from reviewapp.facts.provisions.service import notice_provisions
from reviewapp.facts.provisions.sides import is_of_other_side, other_side
from reviewapp.facts.sources import CaseFile, Kind

Finder = Callable[[Passage], list[Address]]

_CHANGES_ADDRESS = words(
    rf"(?:new|change of|changed? (?:our|its)){gap(2)}address",
    rf"address for (?:\w+ )?(?:notices?|service){gap(12)}(?:is|will be|changed|becomes)",
    rf"(?:all|future|any|formal) (?:\w+ )?notices{gap(12)}(?:sent|addressed|go|directed|delivered)",
    rf"(?:send|address|direct){gap(3)}notices",
    rf"address{gap(6)}(?:is|are) (?:hereby |now )?(?:replaced|changed|amended)",
)
_FORMER = leading(rf"(?:from|old|former|instead of|not|no longer|vacated|closed|left){gap(4)}?")
_UNSTATED = words("registered office", "principal (?:place|office)", "usual", "last known")
_AS_STATED = words(
    rf"address(?:es)?{gap(6)}(?:above|below|head|page|preamble|order|cover|shown|stated)"
)


def check_address(case: CaseFile) -> Iterator[Finding | Claim]:
    if not rules_for_letter(case):
        return
    routes = {mention.route for mention in routes_taken(case)}
    find = emails_in if routes == {Route.EMAIL} else streets_in
    used = [address for line in heading_lines(case) for address in find(line)]
    required = _changed_to(case, find) or _in_contract(case, find)
    if not used or not required:
        return
    matches = [(ours, theirs) for ours in used for theirs in required if ours.key == theirs.key]
    for ours, theirs in matches:
        yield confirmed(
            ours.span, "This is the address for notices.", theirs.passage.cite_around(theirs.span)
        )
    if not matches:
        finding = _misdirected(case, used[0], required[0])
        yield as_doubt(finding) if _may_be_newer(case, used, required[0], find) else finding


def _may_be_newer(case: CaseFile, used: list[Address], required: Address, find: Finder) -> bool:
    """Whether an amendment has the address used, in words that were not understood."""
    later = (each for each in case.of_kind(Kind.AMENDMENT) if each is not required.passage.source)
    given = {a.key for each in later for passage in passages_of(each, case) for a in find(passage)}
    return required.passage.source.kind is Kind.CONTRACT and any(a.key in given for a in used)


def _misdirected(case: CaseFile, used: Address, required: Address) -> Finding:
    rule = rules_for_letter(case)[0].provision
    passages = (required.passage.cite_around(required.span), rule.evidence)
    return Finding(
        kind=Family.NOTICE,
        severity=Severity.BLOCKER,
        span=used.span,
        summary=f"Notices must go to {required}, but the letter is addressed to {used}."
        " It may not count as notice.",
        fix=f"Address it to {required}, exactly as {required.passage.source.name} gives it.",
        assumes=("No later change of address is missing from the file.",),
        evidence=tuple(dict.fromkeys(passages)),
    )


def _changed_to(case: CaseFile, find: Finder) -> list[Address]:
    """Addresses that a later document gives for notices."""
    found = []
    for source in case.of_kind(Kind.CORRESPONDENCE, Kind.AMENDMENT, Kind.OTHER):
        passages = passages_of(source, case)
        for index, passage in enumerate(passages):
            if _changes_their_address(case, passage):
                following = passages[index : index + (5 if passage.text.endswith(":") else 1)]
                given = [a for each in following for a in find(each)] or find(passage.paragraph)
                found += [a for a in given if not _FORMER.search(a.passage.before(a.span))]
    return _theirs(case, found, find)


def _changes_their_address(case: CaseFile, passage: Passage) -> bool:
    is_formal = passage.source.kind is Kind.AMENDMENT or "notice" in passage.paragraph.text.lower()
    if not passage.has(_CHANGES_ADDRESS) or not is_formal:
        return False
    author = passage.source.text.partition("\n")[0]
    return is_of_other_side(case, passage.text) or is_of_other_side(case, author)


def _in_contract(case: CaseFile, find: Finder) -> list[Address]:
    """Those in the notice clause or, where it points to them, those of the parties."""
    provisions = notice_provisions(case)
    clauses = [each.clause for each in provisions if each.clause]
    whole = [p for p in provisions_in_force(case) if p in provisions or any(map(p.is_in, clauses))]
    if any(each.has(_UNSTATED) for each in whole):
        return []
    if listed := [address for each in whole for address in find(each)]:
        named = [each for each in listed if is_of_other_side(case, _lead_up_to(each))]
        is_complete = named or len({each.key for each in listed}) > 1
        return _theirs(case, [*named, *listed], find) if is_complete else []
    party = other_side(case)
    if (
        find is emails_in
        or not party
        or not party.address
        or not any(p.has(_AS_STATED) for p in whole)
    ):
        return []
    everywhere = [address for each in provisions_in_force(case) for address in find(each)]
    theirs = _theirs(case, everywhere, find)
    return sorted(theirs, key=lambda address: str(address) not in party.address)


def _lead_up_to(address: Address) -> str:
    return address.passage.source.text[max(address.span.start - REACH, 0) : address.span.end]


def _theirs(case: CaseFile, addresses: list[Address], find: Finder) -> list[Address]:
    """Leave out the sender's own, as the letterhead and signature show them."""
    elsewhere = (
        passage
        for passage in passages_of(case.letter, case)
        if passage.span.end <= address_block(case).start
        or layout_of(case.letter).closing.covers(passage.span)
    )
    own = {address.key.rpartition("@")[2] for passage in elsewhere for address in find(passage)}
    return [address for address in addresses if address.key.rpartition("@")[2] not in own]
