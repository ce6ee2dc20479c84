"""Who a contract is between: their names, what it calls them, and their addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from reviewapp.documents.model import Span
from reviewapp.facts.contract.statements import prose_of
from reviewapp.facts.mentions import any_of, name_stem, parties_in
from reviewapp.facts.sources import Source

OPENING = 8_000
LONGEST_DESCRIPTION = 420
LONGEST_ADDRESS = 200

_ROLES = (
    "buyer|seller|purchaser|supplier|vendor|customer|client|contractor|subcontractor|subscriber"
    "|landlord|tenant|lessor|lessee|licensor|licensee|provider|consultant|distributor|company"
    "|borrower|lender|carrier|shipper|employer|employee|party [ab]"
)
_DEFINED_AFTER = re.compile(
    r"\((?:[^()\"“‘]{0,60}[\"“‘'] ?(?P<quoted>[^\"”’'()]{1,40}?)[,.]?[\"”’'][^()]{0,80}"
    r"|(?i:hereinafter,? (?:referred to as |called )?)?(?:the )?"
    r"(?P<plain>[A-Z][\w-]*(?: [A-Z]\w*){0,2}))\)"
    r"|(?:(?i:hereinafter|referred to as)[\w ,]{0,30}|\n\s*)[\"“](?P<loose>[^\"”]{1,40}?)[,.]?[\"”]"
)
_DEFINED_BEFORE = re.compile(
    rf"(?:(?:^|(?<=\d ))(?P<role>(?i:{_ROLES})): *"
    r"|[\"“](?P<word>\w+)[\"”](?: and [\"“]\w+[\"”])? (?:means?|refers? to) )\Z",
    re.MULTILINE,
)
_NOT_A_PARTY = re.compile(r"(?i)agreement|date|act$|lease|^part(?:y|ies)$|premises|term$")
_MOVES_ON = re.compile(
    r"[a-z]{4}\. [A-Z]|\n.{70}|\A (?:Law|Act)\b"
    r"|\b(?:shall|will|desires|wishes|owns|agrees?|means)\b"
)
_RECITALS = re.compile(r"(?m)WHEREAS|Whereas|WITNESSETH|^(?:RECITALS|BACKGROUND|Recitals)")
_PERSON = re.compile(
    r"(?:\b(?i:between):? |[),] and |\(\d\) )(?P<name>[A-Z][\w.'’-]*(?: [A-Z][\w.'’&-]*){0,4})"
    r"(?: corporation| company)?(?=,? (?:\(|an? individual|residing|whose|of \d)|, an? )"
)
_ADDRESS = re.compile(
    r"(?:\b(?:at|address is|address:|of(?= \d))\s+|\A[,\s]+(?=\d|Unit|Suite|P\.? ?O))"
    r"(?P<address>(?=[^()\"“;]{0,40}\d)[A-Z\d][^()\"“;]{8,160}?)"
    r"(?=[,\s]*(?:[(\"“;]|\Z|\band\s*\Z|hereinafter|\b[A-Z]\w+:)"
    r"|(?<=\d{5})(?:\.|\n| +[A-Z]\w+:)|\.\s+[A-Z][a-z]+ [a-z])"
)
_POSTAL = re.compile(
    r"(?:P\.? ?O\.? Box )?\b\d[^;:\"“]{8,140}?\s(?:\d{5}(?:-\d{4})?|[A-Z]{1,2}\d\w? \d[A-Z]{2})\b"
)


@dataclass(frozen=True, slots=True)
class ContractParty:
    name: str
    span: Span
    defined_as: str = ""
    address: str = ""

    @property
    def stem(self) -> str:
        return name_stem(self.name)

    def answers_to(self, word: str) -> bool:
        return name_stem(word) in {self.stem, name_stem(self.defined_as)} - {""}


def parties_to(source: Source) -> tuple[ContractParty, ...]:
    """Those that the opening defines or, where it defines fewer than two, the first it names."""
    prose = prose_of(source)
    opening = prose[:OPENING]
    recitals = _RECITALS.search(opening)
    if recitals and len(_names(opening[: recitals.start()])) >= 2:
        opening = opening[: recitals.start()]
    merged: dict[str, ContractParty] = {}
    for party in _described(opening):
        known = merged.get(party.stem, party)
        named = party if party.defined_as and not known.defined_as else known
        address = max(known.address, party.address, key=len)
        merged[party.stem] = ContractParty(named.name, named.span, named.defined_as, address)
    defined = [party for party in merged.values() if party.defined_as]
    others = [party for party in merged.values() if not party.defined_as]
    others = [o for o in others if not any(o.stem in party.stem for party in defined)]
    chosen = defined + others[: max(2 - len(defined), 0)]
    return tuple(_with_address(party, prose) for party in sorted(chosen, key=lambda p: p.span))


def _with_address(party: ContractParty, prose: str) -> ContractParty:
    """Where the opening gives none, the clause on notices often does."""
    if party.address:
        return party
    called = any_of(filter(None, (party.name, party.defined_as)))
    for lead in re.finditer(
        rf"(?i)\b(?:to|of|for) (?:the )?{called}(?::|[\w ,]{{0,35}}? at (?=\d))", prose
    ):
        if address := _POSTAL.search(prose, lead.end(), lead.end() + LONGEST_ADDRESS):
            return replace(party, address=_on_one_line(address[0]))
    return party


def _on_one_line(address: str) -> str:
    return " ".join(re.sub(r",?\s*\n\s*", ", ", address).split()).strip(" ,.")


def _names(opening: str) -> list[Span]:
    bodies = [party.span for party in parties_in(opening)]
    people = (Span(*match.span("name")) for match in _PERSON.finditer(opening, 0, OPENING // 4))
    spans = bodies + [span for span in people if not any(map(span.overlaps, bodies))]
    described = re.compile(r"\b[Aa]n? \Z|[\"“(](?:the )?\Z")  # As in "a Delaware Corporation".
    return sorted(s for s in spans if not described.search(opening, max(s.start - 6, 0), s.start))


def _described(opening: str) -> Iterator[ContractParty]:
    names = _names(opening)
    for index, span in enumerate(names):
        following = names[index + 1].start if index + 1 < len(names) else len(opening)
        description = opening[span.end : min(following, span.end + LONGEST_DESCRIPTION)]
        before = _DEFINED_BEFORE.search(opening, max(span.start - 50, 0), span.start)
        after = None if before else _definition(description)
        defining = before or after
        defined_as = next(filter(None, defining.groups())) if defining else ""
        address = _ADDRESS.search(description)
        yield ContractParty(
            " ".join(span.of(opening).split()),
            span,
            re.sub(r"^(?i:the) ", "", defined_as),
            _on_one_line(address["address"]) if address else "",
        )


def _definition(description: str) -> re.Match[str] | None:
    """The first defined name, if it comes before the next sentence or heading."""
    for match in _DEFINED_AFTER.finditer(description):
        if _MOVES_ON.search(description, 0, match.start()):
            return None
        if not _NOT_A_PARTY.search(next(filter(None, match.groups()))):
            return match
    return None
