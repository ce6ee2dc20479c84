"""What a contract takes away from a claimant: kinds of loss, sums over a cap, and set-off."""

import re
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.contract import agreement_of
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.index import Provision, provisions_in_force
from reviewapp.facts.provisions.sides import other_side
from reviewapp.facts.sources import CaseFile, derived


def _lost(things: str) -> str:
    return (
        rf"(?:lost|loss(?:es)? of|forgone|foregone)(?:,? [\w-]+){{0,6}}?,? (?:{things})"
        rf"|(?:{things})(?: \w+){{0,4}} lost"
    )


LOSSES = {
    "lost profit or business": words(
        _lost(
            "profits?|revenues?|sales?|business|income|earnings|margins?|bookings|customers|orders"
        )
    ),
    "lost use or production": words(
        _lost("use|production|productivity|rents?|rentals?"), "business interruption"
    ),
    "harm to goodwill": words("goodwill(?! (?:gesture|credit|payment))", r"reputation\w*"),
    "lost data": words(_lost("data")),
    "consequential loss": words(
        r"(?:consequential|indirect|knock-on)(?:,? \w+){0,5} (?:damages?|loss(?:es)?)"
    ),
    "punitive damages": words("punitive", "exemplary"),
}
_ANSWERS = "liable|liability|responsib\\w+|answerable|accountable"
_NO_LIABILITY = words(
    rf"(?:not|no|neither|never){gap(30)}(?:{_ANSWERS}|recover\w*|entitled|claim)",
    r"waives?|disclaims?|excluded|excludes",
)
_LIST_OF_LOSSES = re.compile(
    r"\b(?:(?:liable|responsible) (?:to \w+ (?:\w+ )?)?for|party may (?:claim|recover)) ([^.;]+)"
)
_LIST_OF_COSTS = words(r"not (?:be )?liable for (?:[\w -]+, )+[\w -]+ (?:costs|expenses)")
_BETWEEN_ITEMS = re.compile(r",? (?:or|and) (?:for )?|, ")
_KIND_OF_COST = re.compile(r" (?:costs?|expenses?|charges?)$")
_A_THING = re.compile(r"[a-z-]{4,}(?: [a-z-]{4,}){1,2}")
_GENERAL = words(r"loss\w*|lost|damages?|other|such|that|this|under|arising|including|however")
_LIABLE = words(_ANSWERS)
_MUTUAL = words("neither", "either", "each", "both", "parties", "a party", "no party")
_PRESERVES = words(r"nothing in", r"does not (?:limit|exclude|apply)")
_CAPS = words(
    r"liabilit\w+.{0,300}(?:exceed|limited to|capped at|more than)",
    rf"(?:not|neither){gap(8)}liable.{{0,120}}(?:more than|in excess of)",
)
_INSURANCE = words("insurance", "insured", "coverage", "policy")
_OPEN_ENDED = words("greater", "higher", "per", "each", "fees", "paid")
_BANS_SET_OFF = words(
    rf"(?:without|free of|no right (?:of|to)){gap(4)}(?:set-? ?off|offset|deduction)",
    rf"(?:not|neither){gap(4)}(?:deduct|set[- ]?off|offset|withhold (?:any |or \w+ )?"
    r"(?:payment|rent|amount|sum)s?)",
)
_ALLOWS_SET_OFF = words(
    r"(?<!party )may (?!not)(?:\w+ ){0,2}(?:deduct|set[- ]?off|offset|withhold (?!\w* ?deliver))"
)


@dataclass(frozen=True, slots=True)
class Cap:
    provision: Provision
    amount: Decimal
    working: str = ""


@derived
def exclusions(case: CaseFile) -> tuple[Provision, ...]:
    """Those that protect the side to which the letter is written."""
    return tuple(
        provision
        for provision in provisions_in_force(case)
        if _NO_LIABILITY.search(f"{provision.context} {provision.text}")
        and not provision.has(_PRESERVES)
        and (any(map(provision.has, LOSSES.values())) or provision.has(_LIST_OF_COSTS))
        and _protects_other_side(case, provision)
    )


def losses_excluded_by(provision: Provision) -> dict[str, re.Pattern[str]]:
    """The usual kinds that it names, and the items of its list that are in words of its own."""
    usual = {loss: pattern for loss, pattern in LOSSES.items() if provision.has(pattern)}
    listed = _LIST_OF_LOSSES.search(provision.text)
    items = _BETWEEN_ITEMS.split(listed[1]) if listed else []
    items += [_KIND_OF_COST.sub("", item) for item in items]
    own = (item for item in items if _A_THING.fullmatch(item) and not _GENERAL.search(item))
    return usual | {item: words(re.escape(item)) for item in own}


@derived
def liability_caps(case: CaseFile) -> tuple[Cap, ...]:
    """Those that are a plain sum."""
    return tuple(
        Cap(provision, max(money.amount for money in provision.money))
        for provision in provisions_in_force(case)
        if provision.money
        and (span := provision.find(_CAPS))
        and not provision.has(_INSURANCE)
        and not provision.part(Span(span.end, provision.span.end)).has(_OPEN_ENDED)
        and _protects_other_side(case, provision)
    )


def set_off_bans(case: CaseFile) -> list[Provision]:
    """None where the contract elsewhere lets a party withhold."""
    provisions = provisions_in_force(case)
    if any(provision.has(_ALLOWS_SET_OFF) for provision in provisions):
        return []
    return [provision for provision in provisions if provision.has(_BANS_SET_OFF)]


def _protects_other_side(case: CaseFile, provision: Provision) -> bool:
    """True unless the one party that it names as not liable is the writer."""
    agreement, theirs, liable = agreement_of(case), other_side(case), provision.find(_LIABLE)
    if not agreement or not theirs or not liable:
        return True
    subject = provision.before(liable).lower()
    named = [
        p for p in agreement.contract.parties if p.defined_as and p.defined_as.lower() in subject
    ]
    return not named or bool(_MUTUAL.search(subject)) or any(p.stem == theirs.stem for p in named)
