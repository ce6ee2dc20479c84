"""Contracts: their clauses, parties and terms, what amends them, and the dates that follow.

`contract_in(source)` reads one document. `agreement_of(case)` puts a contract together with its
order forms and amendments, and has the timeline.
"""

from reviewapp.facts.contract.agreement import Agreement, agreement_of, agreements_of
from reviewapp.facts.contract.amendments import Amendment, Change, Substitution
from reviewapp.facts.contract.clauses import Clause, Outline
from reviewapp.facts.contract.outline import cited, outline_of
from reviewapp.facts.contract.parties import ContractParty
from reviewapp.facts.contract.reading import Contract, contract_in
from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.terms import Term, parse_value
from reviewapp.facts.contract.timeline import Continuation, Stint, Timeline
from reviewapp.facts.contract.values import DayOfYear

__all__ = [
    "Agreement",
    "Amendment",
    "Change",
    "Clause",
    "Continuation",
    "Contract",
    "ContractParty",
    "DayOfYear",
    "Outline",
    "Stint",
    "Substitution",
    "Term",
    "TermName",
    "Timeline",
    "agreement_of",
    "agreements_of",
    "cited",
    "contract_in",
    "outline_of",
    "parse_value",
]
