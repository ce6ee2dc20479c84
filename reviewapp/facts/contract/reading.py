"""One contract document, as understood."""

import re
from dataclasses import dataclass, field
from datetime import date

from reviewapp.facts.contract.clauses import Outline
from reviewapp.facts.contract.dating import Calendar
from reviewapp.facts.contract.outline import outline_of
from reviewapp.facts.contract.parties import ContractParty, parties_to
from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.statements import Statement, statements_in
from reviewapp.facts.contract.terms import Term, Terms, terms_in
from reviewapp.facts.mentions import DateOrder, shared_order
from reviewapp.facts.sources import Source

_DATE_IN_FIGURES = re.compile(r"[/.-] ?\d\d?[/.-] ?\d\d")
_TITLE = re.compile(
    r"^[ \t]*(?P<title>(?!(?i:this|the|to) )(?:[A-Z][\w&-]*[ \t]+(?:(?:of|and|-) )?){0,6}"
    r"(?i:agreement|contract|subcontract|lease|deed|order form|statement of work|amendment"
    r"|addendum|change order|terms and conditions))\b[^\n]{0,30}$",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True, eq=False)
class Contract:
    source: Source = field(repr=False)
    title: str
    parties: tuple[ContractParty, ...]
    terms: Terms
    calendar: Calendar = field(repr=False)
    statements: tuple[Statement, ...] = field(repr=False)

    @property
    def made_on(self) -> date | None:
        return self.calendar.made_on

    @property
    def outline(self) -> Outline:
        return outline_of(self.source)

    def term(self, name: TermName) -> Term | None:
        return next(iter(self.terms[name]), None)

    def party(self, word: str) -> ContractParty | None:
        """The party of that name, or the one that the contract calls so."""
        return next((party for party in self.parties if party.answers_to(word)), None)


def contract_in(source: Source, order: DateOrder | None = None) -> Contract:
    """`order` is the matter's, for dates in figures that the contract alone does not settle."""
    order = (shared_order([source.text]) or order) if _DATE_IN_FIGURES.search(source.text) else None
    if (Contract, order) not in source.memo:
        statements = tuple(statements_in(source, order))
        calendar = Calendar(statements)
        title = _TITLE.search(source.text, 0, 3_000)
        source.memo[Contract, order] = Contract(
            source,
            " ".join(title["title"].split()) if title else "",
            parties_to(source),
            terms_in(source, statements, calendar),
            calendar,
            statements,
        )
    contract: Contract = source.memo[Contract, order]
    return contract
