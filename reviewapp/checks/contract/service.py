"""A formal notice goes by a route that the contract allows."""

from collections.abc import Iterable, Iterator

from reviewapp.checks.claims import confirmed
from reviewapp.checks.contract.doubts import as_doubt
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.facts.assertions.dispatch import routes_taken
from reviewapp.facts.assertions.purpose import rules_for_letter
from reviewapp.facts.prose.routes import ALSO_COUNTS_AS, Route
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.sources import CaseFile

# Loose words by which a clause may allow a route that it does not name.
_ANY_DELIVERY = (
    r"hand|person\w*|deliver(?:ing|ed)(?! by)|(?:when|if|actually) received|actual receipt"
)
_MAY_ALLOW = {
    Route.HAND: words(rf"{_ANY_DELIVERY}|left|served"),
    Route.COURIER: words(rf"{_ANY_DELIVERY}|overnight|carrier|express"),
}


def check_route(case: CaseFile) -> Iterator[Finding | Claim]:
    rules, taken = rules_for_letter(case), routes_taken(case)
    if not rules or not taken:
        return
    refused = {route for rule in rules for route in rule.refused}
    allowing = [rule for rule in rules if rule.overrides] or rules
    allowed = {route for rule in allowing for route in rule.allowed} - refused
    good = [m for m in taken if {m.route, ALSO_COUNTS_AS.get(m.route)} & allowed]
    for mention in good:
        if rule := next((rule for rule in allowing if mention.route in rule.allowed), None):
            note = f"{rule.provision.opening_name} allows notice by {mention.route}."
            yield confirmed(mention.span, note, rule.provision.evidence)
    used = {mention.route for mention in taken}
    if good or not (allowed or used <= refused):
        return
    proving = [rule for rule in rules if rule in allowing or rule.refused & used]
    required = f"calls for {_listed(allowed, 'or')}" if allowed else "rules that out"
    is_open = any(
        rule.provision.has(_MAY_ALLOW[route])
        for rule in allowing
        for route in used & _MAY_ALLOW.keys() - refused
    )
    for mention in taken:
        finding = Finding(
            kind=Family.NOTICE,
            severity=Severity.BLOCKER,
            span=mention.span,
            summary=f"The letter goes by {_listed(used, 'and')}, but {proving[0].provision.name}"
            f" {required}. It may not count as notice, and no period would start to run.",
            fix=f"Send it by {_listed(allowed, 'or') or 'another route'}, and say so at its head.",
            assumes=("It is sent only as the letter says.",),
            evidence=tuple(rule.provision.evidence for rule in proving[:3]),
        )
        yield as_doubt(finding) if is_open else finding


def _listed(routes: Iterable[Route], conjunction: str) -> str:
    return f" {conjunction} ".join(sorted(routes))
