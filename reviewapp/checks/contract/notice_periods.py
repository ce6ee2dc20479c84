"""The letter gives as much notice, and as long to cure, as the contract requires."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from reviewapp.checks.claims import recomputed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.dated import Role, dated_in
from reviewapp.facts.assertions.dispatch import Receipt, receipt_of
from reviewapp.facts.assertions.grounds import (
    alleges_breach,
    alleges_fault,
    earlier_warning,
    is_about_non_payment,
)
from reviewapp.facts.assertions.moves import (
    Allowance,
    Move,
    moves_in,
    time_before_else,
    time_given_from,
    time_to_comply,
    ultimatums_in,
)
from reviewapp.facts.assertions.purpose import notices_declared
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.mentions import within
from reviewapp.facts.prose.steps import Step, grants
from reviewapp.facts.prose.vocabulary import BREACH, CURE, words
from reviewapp.facts.provisions.calendars import holidays_in
from reviewapp.facts.provisions.standing import standing_of
from reviewapp.facts.provisions.warnings import WarningRule, warning_rules
from reviewapp.facts.sources import CaseFile, Evidence

_FAULT, _CURE = words(BREACH), words(CURE)
GRACE = timedelta(days=3)


@dataclass(frozen=True, slots=True)
class Wait:
    """A rule's period, counted for this letter."""

    rule: WarningRule
    receipt: Receipt
    ends: date

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        transit = self.receipt.transit
        rule = dict.fromkeys(
            each.quantity.evidence for each in (self.rule.stated, self.rule.written)
        )
        return (*rule, *([transit.provision.evidence] if transit else []))


def check_notice_periods(case: CaseFile) -> Iterator[Finding | Claim]:
    receipt = receipt_of(case)
    signs = (moves_in, notices_declared, alleges_breach, ultimatums_in)
    if not receipt or not any(sign(case) for sign in signs):
        return
    allowed: dict[Allowance, Wait] = {}
    for rule, allowances in _time_allowed(case):
        start = Receipt(earlier) if (earlier := _warned_on(case, rule, allowances)) else receipt
        wait = Wait(rule, start, rule.period.after(start.on, holidays_in(case)))
        for allowance in allowances:
            allowed.setdefault(allowance, wait)
    short = [each for each, wait in allowed.items() if _is_short(case, each, wait)]
    for allowance, wait in allowed.items():
        if allowance in short:
            yield _too_short(case, allowance, wait)
        elif allowance.until and not short and _is_sure(case, wait):
            yield recomputed(allowance.span, _working(case, wait), *wait.evidence)


def _is_sure(case: CaseFile, wait: Wait) -> bool:
    """Which earlier letter set a period running is a guess, good enough only to stay silent."""
    return wait.receipt == receipt_of(case) and any(map(wait.rule.is_in, clauses_cited(case)))


def rule_for(case: CaseFile, move: Move) -> WarningRule | None:
    """The rule that the letter cites for a step or, failing that, the easiest that could apply."""
    rules = [rule for rule in warning_rules(case) if rule.step is move.step]
    beside = clauses_cited(case, move.sentence) or clauses_cited(case, move.sentence.paragraph)
    for clauses in (beside, clauses_cited(case)):
        if cited := [rule for rule in rules if any(map(rule.is_in, clauses))]:
            return _easiest(case, cited, move)
        if any(grants(clause.text, move.step) for clause in beside):
            return None  # It relies on a right that carries no period.
    for_cause = alleges_fault(case, move)
    return _easiest(
        case,
        [r for r in rules if r.for_cause == for_cause or move.step is not Step.TERMINATE],
        move,
    )


def _easiest(case: CaseFile, rules: list[WarningRule], move: Move | None) -> WarningRule | None:
    today, non_payment = send_date(case) or date.min, is_about_non_payment(case)
    for_cause = not move or alleges_fault(case, move)
    rules = [rule for rule in rules if rule.for_cause == for_cause] or rules
    rules = [rule for rule in rules if rule.for_non_payment == non_payment] or rules
    return min(rules, key=lambda rule: (not rule.is_cure, rule.period.after(today)), default=None)


def _time_allowed(case: CaseFile) -> Iterator[tuple[WarningRule, list[Allowance]]]:
    cures = [r for r in warning_rules(case) if r.is_cure and any(map(r.is_in, clauses_cited(case)))]
    if not cures and notices_declared(case) and alleges_breach(case):
        cures = [
            rule for rule in warning_rules(case) if rule.is_cure and rule.step is Step.TERMINATE
        ]
    cure = _easiest(case, cures, None)
    if cure and (notices_declared(case) or alleges_breach(case)):
        yield cure, time_to_comply(case)
    for move in moves_in(case):
        rule = rule_for(case, move)
        if not rule or _is_at_terms_end(case, move):
            continue
        timing = [each for each in move.timing if move.is_firm or move.is_conditional]
        if rule.is_cure:
            yield rule, [*time_to_comply(case, move), *(each for each in timing if each.until)]
        elif move.is_firm or (rule.for_cause and move.sentence.has(_CURE)):
            yield rule, timing or time_to_comply(case, move)
        else:
            yield rule, timing
    yield from _under_clauses_cited(case)


def _under_clauses_cited(case: CaseFile) -> Iterator[tuple[WarningRule, list[Allowance]]]:
    """Whatever the step is called, a letter that acts under a clause must allow its period."""
    for ultimatum in ultimatums_in(case):
        clauses = clauses_cited(case, ultimatum)
        cited = [r for r in warning_rules(case) if r.is_cure and any(map(r.is_in, clauses))]
        if rule := _easiest(case, cited, None):
            yield rule, time_before_else(case, ultimatum)
    for declaration in notices_declared(case):
        clauses = clauses_cited(case, declaration)
        rules = [rule for rule in warning_rules(case) if any(map(rule.is_in, clauses))]
        if _FAULT.search(declaration.text):
            rules = [rule for rule in rules if rule.is_cure] or rules
        if rules and not any(_is_at_terms_end(case, move) for move in moves_in(case)):
            today = send_date(case) or date.min
            given = time_given_from(case, declaration) or time_before_else(case, declaration)
            yield min(rules, key=lambda rule: rule.period.after(today)), given


def _is_at_terms_end(case: CaseFile, move: Move) -> bool:
    """Ending a contract when its term runs out is a matter for the renewal clause."""
    standing = standing_of(case)
    stint = standing.stint if standing else None
    return bool(stint and move.effective and abs((move.effective - stint.last_day).days) <= 1)


def _warned_on(case: CaseFile, rule: WarningRule, allowances: list[Allowance]) -> date | None:
    """Time to cure may have run from an earlier notice, unless this letter sets it running."""
    sets_it = any(each.period for each in allowances) or time_to_comply(case)
    takes_the_step = rule.is_cure and any(move.is_taken for move in moves_in(case))
    is_the_notice = notices_declared(case) and not takes_the_step
    return earlier_warning(case) if rule.for_cause and not (sets_it or is_the_notice) else None


def _is_short(case: CaseFile, allowance: Allowance, wait: Wait) -> bool:
    if allowance.period:
        return allowance.period.after(wait.receipt.on, holidays_in(case)) < wait.ends - _slack(
            allowance, wait
        )
    if allowance.until is None or allowance.until >= wait.ends:
        return False
    # Where the paragraph gives the period's true end too, the earlier day is for something else.
    others = within(dated_in(case), allowance.sentence.paragraph.span)
    days = (each.day for each in others if each.role is not Role.DUE)
    return not any(wait.ends <= day <= wait.ends + GRACE for day in days)


def _slack(allowance: Allowance, wait: Wait) -> timedelta:
    """Thirty days may pass for a month, and ninety for three."""
    assert allowance.period
    mixed = {allowance.period.unit.value, wait.rule.period.unit.value} == {"day", "month"}
    return timedelta(days=2 if mixed else 0)


def _too_short(case: CaseFile, allowance: Allowance, wait: Wait) -> Finding:
    rule, ends = wait.rule, in_letters_style(case, wait.ends)
    name = rule.written.provision.opening_name
    needed = f"{rule.period} to cure" if rule.is_cure else f"notice of {rule.period}"
    given = allowance.period or f"until {in_letters_style(case, allowance.until or wait.ends)}"
    is_date = any(mention.span == allowance.span for mention in allowance.sentence.dates)
    replacement = str(rule.period) if allowance.period else ends if is_date else ""
    return Finding(
        kind=Family.NOTICE,
        severity=Severity.BLOCKER,
        span=allowance.span,
        summary=f"{name} requires {needed} before {rule.step}, which runs until {ends}."
        f" The letter allows only {given}.",
        working=_working(case, wait),
        fix=f"Allow the full {rule.period}, and take no step until after {ends}.",
        assumes=("No earlier notice, missing from the file, set the period running.",),
        evidence=wait.evidence,
        edit=Edit(allowance.span, replacement) if replacement else None,
    )


def _working(case: CaseFile, wait: Wait) -> str:
    start, ends = (in_letters_style(case, day) for day in (wait.receipt.on, wait.ends))
    transit = wait.receipt.transit
    deemed = f", {transit.delay} after sending ({transit.provision.name})" if transit else ""
    return f"Notice counts as given on {start}{deemed}. {start} + {wait.rule.period} = {ends}."
