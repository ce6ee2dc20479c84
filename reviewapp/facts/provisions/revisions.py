"""The periods, rates and sums that the contract fixes, and those that amendments have replaced."""

from collections.abc import Iterator
from dataclasses import dataclass

from reviewapp.facts.contract import Agreement, Change, Clause, agreement_of, contract_in
from reviewapp.facts.contract.amendments import amendments_in
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import Money, Rate, within
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.quantities import Quantity, quantities_in
from reviewapp.facts.prose.vocabulary import leading, trailing, words
from reviewapp.facts.provisions.index import Provision, all_provisions, governing_sources, rarity_in
from reviewapp.facts.sources import CaseFile, Kind, derived

SAME_SUBJECT = 1.2  # Telling words in common, where a change names no clause.

_AMENDS = words("amends", "is amended", "is struck")
_AGREED = words(
    r"(?:we|i|have|both|parties|is|as) agreed?", r"countersign\w+", "agreed and accepted"
)
_REPLACES = words(
    "instead of",
    "in (?:place|lieu) of",
    "amended",
    "varied",
    "replace[ds]",
    "(?:is|are) now",
    "from now on",
    "going forward",
    "for the (?:rest|remainder) of",
    r"(?:reduced?|extend(?:ed)?|changed?|increased?) .{0,60}from .{2,40} to",
)
_FORMER_BEFORE = leading(
    r"(?:from|instead of|in (?:place|lieu) of|rather than|replac\w+|previous(?:ly)?|formerly"
    r"|deleting|striking)"
    r"(?: the| a)?\W*"
)
_FORMER_AFTER = trailing(
    r"\W*(?:(?:in|of|under|where|wherever)(?: [^\s;]+){1,7}? )?"
    r"(?:is|are|shall be) (?:hereby )?(?:struck|deleted|replaced|changed)"
)


@dataclass(frozen=True, slots=True)
class Stipulation:
    """A quantity that a provision fixes."""

    quantity: Quantity
    provision: Provision
    amends: Clause | None = None

    def is_in(self, clause: Clause) -> bool:
        """Whether the clause holds it, as written or as amended."""
        amends = self.amends
        amended = amends and amends.source is clause.source and amends.span.overlaps(clause.span)
        own = clause.source is self.provision.source and clause.span.covers(self.quantity.span)
        return own or bool(amended)


@dataclass(frozen=True, slots=True)
class Revision:
    old: Stipulation
    new: Stipulation
    change: Change


@derived
def stipulations_in_force(case: CaseFile) -> tuple[Stipulation, ...]:
    replaced = {revision.old.quantity for revision in revisions_of(case)}
    amended = [new for change in _changes(case) for new in _stated_by(case, change)]
    places = {(new.provision.source, new.quantity.span) for new in amended}
    written = [s for s in _as_written(case) if (s.provision.source, s.quantity.span) not in places]
    return tuple(
        each
        for each in (*amended, *written)
        if each.quantity not in replaced and not _is_former(each)
    )


@derived
def revisions_of(case: CaseFile) -> tuple[Revision, ...]:
    """Each quantity that had been replaced by the day of the letter, oldest change first."""
    if not _changes(case):
        return ()
    revisions: list[Revision] = []
    earlier = [s for s in _as_written(case) if s.provision.source.kind is not Kind.AMENDMENT]
    for change in _changes(case):
        stated = list(_stated_by(case, change))
        revisions += _revisions(case, change, stated, earlier)
        earlier += [each for each in stated if not _is_former(each)]
    return tuple(revisions)


def affinity(case: CaseFile, quantity: Quantity, stipulation: Stipulation) -> float:
    """How far two quantities are said of the same thing. The nearest words count the most."""
    rarity = rarity_in(case)
    near = rarity.shared(quantity.nearby, stipulation.quantity.nearby)
    return (near + rarity.shared(quantity.passage.keywords, stipulation.provision.keywords)) / 2


@derived
def _as_written(case: CaseFile) -> tuple[Stipulation, ...]:
    return tuple(
        Stipulation(quantity, provision)
        for provision in all_provisions(case)
        for quantity in quantities_in(provision)
    )


@derived
def _changes(case: CaseFile) -> tuple[Change, ...]:
    """Changes to the agreement or, in a matter that has none, to the rules that govern it."""
    if agreement := agreement_of(case):
        unmarked = (
            each for each in _unmarked_changes(case, agreement) if each.in_force(send_date(case))
        )
        return (*agreement.changes(send_date(case)), *unmarked)
    rules = governing_sources(case)
    return tuple(
        change
        for source in case.of_kind(Kind.OTHER, Kind.AMENDMENT)
        if rules and source is not rules[0] and _AMENDS.search(source.text)
        for amendment in amendments_in(contract_in(source), contract_in(rules[0]))
        for change in amendment.changes
        if change.in_force(send_date(case))
    )


def _unmarked_changes(case: CaseFile, agreement: Agreement) -> Iterator[Change]:
    """A new figure is a change even where no verb says so, and in a message as in a deed."""
    stated = [
        (passage, amendment.effective)
        for amendment in agreement.amendments
        for passage in within(passages_of(amendment.source, case), amendment.span)
    ]
    messages = case.of_kind(Kind.CORRESPONDENCE, Kind.OTHER)
    stated += [(p, None) for each in messages for p in passages_of(each, case) if _is_agreed(p)]
    for passage, effective in stated:
        marked = (c.span for c in agreement.changes() if c.source is passage.source)
        if quantities_in(passage) and not any(map(passage.span.overlaps, marked)):
            references = within(passage.mentions.clause_references, passage.span)
            found = (agreement.contract.outline.find(r.number, r.label) for r in references)
            clause = next(filter(None, found), None)
            yield Change(
                source=passage.source, span=passage.span, effective=effective, clause=clause
            )


def _is_agreed(passage: Passage) -> bool:
    return passage.has(_REPLACES) and passage.paragraph.has(_AGREED)


def _stated_by(case: CaseFile, change: Change) -> Iterator[Stipulation]:
    written = [s for s in _as_written(case) if s.provision.source is change.source]
    if not written:
        provisions = (
            Provision(passage.source, passage.span, passage.mentions, None, passage)
            for passage in passages_of(change.source, case)
        )
        written = [Stipulation(q, each) for each in provisions for q in quantities_in(each)]
    for each in written:
        if change.span.covers(each.quantity.span):
            yield Stipulation(each.quantity, each.provision, change.clause)


def _is_former(stipulation: Stipulation) -> bool:
    """Whether an amendment gives it only as the thing replaced."""
    provision, span = stipulation.provision, stipulation.quantity.span
    if provision.source.kind is Kind.CONTRACT:
        return False
    before, after = provision.before(span), provision.after(span)
    return bool(_FORMER_BEFORE.search(before) or _FORMER_AFTER.match(after))


def _revisions(
    case: CaseFile, change: Change, stated: list[Stipulation], earlier: list[Stipulation]
) -> Iterator[Revision]:
    former = [each for each in stated if _is_former(each)]
    news = [each for each in stated if each not in former]
    olds = [each for each in earlier if not change.clause or each.is_in(change.clause)]
    kept = [old for old in olds if any(old.quantity.equals(new.quantity) for new in news)]
    olds = [old for old in olds if old not in kept]
    news = [new for new in news if not any(new.quantity.equals(old.quantity) for old in kept)]
    if former:
        olds = [old for old in olds if any(old.quantity.equals(f.quantity) for f in former)]
    for new in news:
        alike = [old for old in olds if old.quantity.is_comparable(new.quantity) or former]
        alike = [old for old in alike if _is_same_scale(old.quantity, new.quantity)]
        old = max(alike, key=lambda old: affinity(case, new.quantity, old), default=None)
        if old and (change.clause or former or affinity(case, new.quantity, old) >= SAME_SUBJECT):
            olds.remove(old)
            yield Revision(old, new, change)


def _is_same_scale(old: Quantity, new: Quantity) -> bool:
    """A table may hold thresholds and rates alike, and one never replaces the other."""
    match old.value, new.value:
        case Rate(percent=one), Rate(percent=other):
            return (one > 50) == (other > 50) or abs(one - other) <= 25
        case Money(amount=one), Money(amount=other):
            return max(one, other) <= 5 * min(one, other)
    return type(old.value) is type(new.value)
