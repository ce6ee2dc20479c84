"""The sentences of the contracts, amendments and rules in a matter, each in its clause."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from reviewapp.facts.contract import Clause, agreement_of, outline_of
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import mentions_of
from reviewapp.facts.prose.passages import Passage, passages_of
from reviewapp.facts.prose.subjects import Rarity, keywords
from reviewapp.facts.sources import CaseFile, Kind, Source, derived

FEWEST_RULES = 8  # Numbered clauses that make some other document, such as a regulation, govern.


@dataclass(frozen=True, eq=False)
class Provision(Passage):
    clause: Clause | None
    sentence: Passage  # The same words, as the rest of the matter knows them.

    @property
    def name(self) -> str:
        """Such as "Section 4.2", or "the contract (page 5)" where it is in no numbered clause."""
        if self.source.kind is Kind.AMENDMENT:
            return "the amendment"
        if self.clause and self.clause.number:
            return self.clause.name
        page = self.evidence.page
        return f"the contract (page {page})" if page else "the contract"

    @property
    def opening_name(self) -> str:
        """Its name at the start of a sentence."""
        return self.name[0].upper() + self.name[1:]

    @cached_property
    def context(self) -> str:
        """The headings that it stands under, and the words that open any list that it is in."""
        return context_of(self.clause) if self.clause else ""

    @cached_property
    def keywords(self) -> frozenset[str]:
        return keywords(self.context) | self.sentence.keywords

    def is_in(self, clause: Clause) -> bool:
        return clause.source is self.source and clause.span.overlaps(self.span)


def context_of(clause: Clause) -> str:
    titles = [each.title for each in reversed(clause.lineage)]
    parent = clause.parent
    if not parent or not parent.children:
        return ". ".join(titles)
    opening = parent.source.text[parent.span.start : parent.children[0].span.start].strip()
    lead_in = "" if opening.endswith(".") else opening.rpartition(". ")[2]
    return ". ".join([*titles, lead_in])


@derived
def governing_sources(case: CaseFile) -> tuple[Source, ...]:
    """The agreement that the letter is about comes first."""
    agreement = agreement_of(case)
    own = [document.source for document in agreement.documents] if agreement else []
    rules = [s for s in case.of_kind(Kind.OTHER) if len(outline_of(s).clauses) >= FEWEST_RULES]
    return tuple(dict.fromkeys([*own, *case.of_kind(Kind.CONTRACT, Kind.AMENDMENT), *rules]))


@derived
def all_provisions(case: CaseFile) -> tuple[Provision, ...]:
    return tuple(each for source in governing_sources(case) for each in _provisions(source, case))


@derived
def provisions_in_force(case: CaseFile) -> tuple[Provision, ...]:
    """Those of the agreement that the letter is about, less what an amendment has struck out."""
    agreement = agreement_of(case)
    if not agreement:
        return all_provisions(case)
    sources = {document.source for document in agreement.documents}
    struck = [c.clause for c in agreement.changes(send_date(case)) if c.clause and c.supersedes]
    return tuple(
        provision
        for provision in all_provisions(case)
        if provision.source in sources and not any(map(provision.is_in, struck))
    )


@derived
def rarity_in(case: CaseFile) -> Rarity:
    """How telling each word is in this matter. The parties' names tell nothing."""
    passages = (passage for source in case.sources for passage in passages_of(source, case))
    names = [party.name for party in mentions_of(case.letter, case).parties]
    return Rarity((passage.keywords for passage in passages), ignoring=keywords(" ".join(names)))


def _provisions(source: Source, case: CaseFile) -> Iterator[Provision]:
    outline = outline_of(source)
    for passage in passages_of(source, case):
        middle = (passage.span.start + min(passage.span.end, passage.span.start + 40)) // 2
        yield Provision(source, passage.span, passage.mentions, outline.at(middle), passage)
