"""A contract with its order forms and amendments: the deal as it stands on a given day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from reviewapp.facts.contract.amendments import Amendment, Change, amendments_in
from reviewapp.facts.contract.clauses import Clause
from reviewapp.facts.contract.duration import timeline_of
from reviewapp.facts.contract.events import event_in, start_from
from reviewapp.facts.contract.reading import Contract, contract_in
from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.statements import Statement
from reviewapp.facts.contract.terms import Term, Terms
from reviewapp.facts.contract.timeline import Timeline
from reviewapp.facts.contract.values import value_of
from reviewapp.facts.mentions import matter_order, name_stem
from reviewapp.facts.sources import CaseFile, Kind, Source, derived

_SUBORDINATE = re.compile(r"(?i)order form|statement of work|work order|service order|schedule")


@dataclass(frozen=True, eq=False)
class Agreement:
    contract: Contract
    companions: tuple[Contract, ...] = ()  # Order forms and the like.
    amending: tuple[Contract, ...] = ()
    papers: tuple[Source, ...] = ()  # The matter's sources, any of which may date the start.

    @property
    def documents(self) -> tuple[Contract, ...]:
        return (self.contract, *self.companions, *self.amending)

    @property
    def is_only_an_order(self) -> bool:
        """The terms that the order form is made under were not supplied."""
        return bool(_SUBORDINATE.search(self.contract.title))

    @cached_property
    def amendments(self) -> tuple[Amendment, ...]:
        """Oldest first."""
        found = (a for document in self.amending for a in amendments_in(document, self.contract))
        return tuple(sorted(found, key=lambda amendment: amendment.effective or date.max))

    @cached_property
    def timeline(self) -> Timeline:
        extensions = {
            term: change.effective
            for change in self.changes()
            for term in self._restated(change, TermName.EXTENSION)
        }
        terms = {name: self.terms(name) for name in TermName}
        terms[TermName.START] = (*self._start_by_event(terms), *terms[TermName.START])
        return timeline_of(terms, extensions)

    def changes(self, on: date | None = None) -> tuple[Change, ...]:
        """Those in force on that day, or all of them; oldest first."""
        return tuple(c for a in self.amendments for c in a.changes if c.in_force(on))

    def changes_to(self, clause: Clause, on: date | None = None) -> tuple[Change, ...]:
        """Changes to the clause, to a part of it, or to one that it is part of."""
        changes = self.changes(on)
        return tuple(c for c in changes if c.clause and c.clause.span.overlaps(clause.span))

    def term(self, name: TermName, on: date | None = None) -> Term | None:
        return next(iter(self.terms(name, on)), None)

    def terms(self, name: TermName, on: date | None = None) -> tuple[Term, ...]:
        """Best first: a person's value, the latest amendment's, an order form's, the contract's."""
        filled_in = [t for c in self.companions for t in c.terms[name] if t.value is not None]
        terms = [*filled_in, *self.contract.terms[name]]
        for change in self.changes(on):
            kept = (amended for term in terms for amended in _as_changed(term, change))
            terms = [*self._restated(change, name), *kept]
        corrected = [t for d in self.documents for t in d.terms[name] if t.corrected_by]
        return tuple(dict.fromkeys([*corrected, *terms]))

    def _start_by_event(self, terms: Terms) -> Iterator[Term]:
        if any(start.corrected_by for start in terms[TermName.START]):
            return
        for term in (*terms[TermName.START][:1], *terms[TermName.TERM][:1]):
            is_open = self.contract.calendar.start_in(term.statement) is None
            event = event_in(term.statement.wording) if is_open else ""
            if event and (start := start_from(event, self.papers, term.statement.order)):
                yield start

    def _restated(self, change: Change, name: TermName) -> list[Term]:
        if name not in change.terms:
            return []
        document = next(d for d in self.amending if d.source is change.source)
        return [term for term in document.terms[name] if term.span.overlaps(change.span)]


@derived
def agreements_of(case: CaseFile) -> tuple[Agreement, ...]:
    """The one that the letter is most likely about comes first."""
    order = matter_order(case)
    contracts = [contract_in(source, order) for source in case.of_kind(Kind.CONTRACT)]
    amending = [contract_in(source, order) for source in case.of_kind(Kind.AMENDMENT)]
    mains = [c for c in contracts if not _SUBORDINATE.search(c.title)] or contracts
    mains.sort(key=lambda main: _affinity(main, case.letter.text), reverse=True)
    companions = [contract for contract in contracts if contract not in mains]

    def belonging(documents: list[Contract], main: Contract) -> tuple[Contract, ...]:
        return tuple(
            document
            for document in documents
            if max(mains, key=lambda other: _affinity(other, document.source.text)) is main
        )

    return tuple(
        Agreement(main, belonging(companions, main), belonging(amending, main), case.sources)
        for main in mains
    )


def agreement_of(case: CaseFile) -> Agreement | None:
    return next(iter(agreements_of(case)), None)


def _affinity(contract: Contract, text: str) -> tuple[int, date, int]:
    """How plainly a text refers to a contract. Between equals, the later and then the longer."""
    words = name_stem(text)
    signs = [name_stem(contract.title), *(party.stem for party in contract.parties)]
    named = sum(sign in words for sign in signs if sign)
    return named, contract.made_on or date.min, len(contract.source.text)


def _as_changed(term: Term, change: Change) -> Iterator[Term]:
    """The term with the change's words put in; nothing if the change strikes it out."""
    clause = change.clause
    if not (clause and clause.source is term.source and clause.span.overlaps(term.span)):
        yield term
    elif change.old and change.old in term.statement.text:
        text = term.statement.text.replace(change.old, change.new)
        reworded = Statement(change.span, text, term.statement.order)
        value = value_of(term.name, reworded)
        unchanged = value == value_of(term.name, term.statement)
        yield (
            term
            if unchanged
            else replace(term, source=change.source, statement=reworded, value=value)
        )
    elif not change.supersedes:
        yield term
