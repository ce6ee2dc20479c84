"""Leaving a contract early: whether there is a right to, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from reviewapp.checks.contract.notice_periods import rule_for
from reviewapp.checks.contract.timeline import history
from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.grounds import alleges_fault
from reviewapp.facts.assertions.moves import Move, moves_in
from reviewapp.facts.assertions.sentences import body_sentences, letter_says
from reviewapp.facts.contract import TermName
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.mentions import format_money
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_asserted, is_denied
from reviewapp.facts.prose.steps import Step, grants
from reviewapp.facts.prose.vocabulary import BREACH, gap, words
from reviewapp.facts.provisions.exit_fees import ExitFee, exit_fee_of
from reviewapp.facts.provisions.index import provisions_in_force
from reviewapp.facts.provisions.standing import Standing, standing_of
from reviewapp.facts.sources import CaseFile, Evidence

_NAMES_FEE = words(
    r"(?:termination|cancell?ation|exit|break|buy-?out) (?:fee|charge|payment)s?",
    "liquidated damages",
    rf"(?:will|shall) pay{gap(8)}(?:remaining|unexpired)",
)
_COSTS_NOTHING = words(
    rf"(?:no|without(?: any)?|free of){gap(3)}(?:fees?|charges?|penalty|costs?|liability)",
    rf"nothing{gap(2)}(?:further|more|beyond|else|after)|no further (?:sums?|payments?|amounts?)",
)
_ON_SOME_GROUND = words(BREACH, "if|in the event|upon the|cause")
_AT_ANOTHER_TIME = words(BREACH, "then|after|once|end of|expir\\w+|from|for cause|if")
_LEAVES_FREE = words(
    rf"(?:may|can|free to|entitled to){gap(6)}(?:at any time|whenever){gap(6)}"
    rf"(?:without|at no|free of){gap(3)}(?:fee|charge|penalty|cost|liability)",
    rf"(?:we|i|client) (?:may|can) (?:terminate|cancel|leave){gap(14)}"
    r"(?:at no|without(?: any| a)?) (?:fee|charge|penalty|cost)",
)


@dataclass(frozen=True, slots=True)
class Cost:
    summary: str
    working: str
    evidence: tuple[Evidence, ...]


def check_early_exit(case: CaseFile) -> Iterator[Finding]:
    standing = standing_of(case)
    moves = [move for move in moves_in(case) if move.step is Step.TERMINATE and move.is_taken]
    if not standing or not standing.stint or not moves:
        return
    move = max(moves, key=lambda move: move.effective is not None)
    leaves_on = move.effective or _after_notice(move, standing.today)
    if (
        not leaves_on
        or (standing.stint.last_day - leaves_on).days <= 1
        or _is_for_cause(case, move)
    ):
        return
    fee = exit_fee_of(case)
    cost = cost_of_leaving(case, standing, leaves_on)
    if fee and cost and not _is_provided_for(case, move, fee):
        yield _triggers_fee(case, standing, move, cost)
    elif not fee and not _has_right(case, standing, move):
        yield _has_no_right(case, standing, move)


def check_freedom_to_leave(case: CaseFile) -> Iterator[Finding]:
    """A letter that says it may leave at no cost, without yet doing so."""
    standing = standing_of(case) if letter_says(case, _LEAVES_FREE) else None
    cost = cost_of_leaving(case, standing, standing.today) if standing else None
    if not standing or not cost or any(move.is_taken for move in moves_in(case)):
        return
    for sentence in body_sentences(case):
        span = sentence.find(_LEAVES_FREE)
        if span and is_asserted(sentence, span) and _is_under_the_fee(case, sentence):
            yield Finding(
                kind=Family.EXPOSURE,
                severity=Severity.BLOCKER,
                span=span,
                summary=f"The writer is not free to leave at no cost. {cost.summary}",
                working=f"{history(case, standing)} {cost.working}",
                fix="Take this out, or say what leaving would cost.",
                assumes=("The fee was not waived.",),
                evidence=(*cost.evidence, *standing.evidence),
            )


def _is_under_the_fee(case: CaseFile, sentence: Passage) -> bool:
    """Whether it cites no clause, or only one that charges for leaving and has no other way out."""
    fee = exit_fee_of(case)
    return not sentence.has(_AT_ANOTHER_TIME) and all(
        fee and fee.provision.is_in(each) and not _COSTS_NOTHING.search(each.text)
        for each in clauses_cited(case, sentence)
    )


def cost_of_leaving(case: CaseFile, standing: Standing, leaves_on: date) -> Cost | None:
    fee, stint = exit_fee_of(case), standing.stint
    if not fee or not stint or not fee.applies_in(stint):
        return None
    left = relativedelta(stint.last_day + timedelta(days=1), leaves_on + timedelta(days=1))
    months = left.years * 12 + left.months
    amount = fee.amount(months)
    name = fee.provision.name
    evidence = (fee.provision.evidence, *([fee.charge.evidence] if fee.charge else []))
    remaining = (
        f"From {in_letters_style(case, leaves_on)}, {months} full months of the term remain."
    )
    if amount is None:
        return Cost(f"Under {name}, leaving early carries a fee.", remaining, evidence)
    shown = format_money(amount.quantize(Decimal("0.01")), fee.currency)
    summary = f"Under {name}, leaving early costs {'at least ' * fee.is_minimum}{shown}."
    return Cost(summary, f"{remaining} {fee.formula(months)} = {shown}.", evidence)


def _after_notice(move: Move, today: date) -> date | None:
    return next((each.period.after(today) for each in move.timing if each.period), None)


def _is_for_cause(case: CaseFile, move: Move) -> bool:
    rule = rule_for(case, move)
    is_cited = rule and any(map(rule.is_in, clauses_cited(case)))
    return bool(rule and rule.for_cause and is_cited) or (
        not is_cited and alleges_fault(case, move)
    )


def _is_provided_for(case: CaseFile, move: Move, fee: ExitFee) -> bool:
    """Whether the letter accepts the fee, or leaves under some other clause that carries none."""
    sentences = body_sentences(case)
    if any(not is_denied(s, span) for s in sentences for span in s.find_all(_NAMES_FEE)):
        return True
    cited = clauses_cited(case, move.sentence.paragraph)
    if any(map(fee.provision.is_in, cited)):
        return not move.sentence.paragraph.has(_COSTS_NOTHING) and any(
            sentence.money and any(map(fee.provision.is_in, clauses_cited(case, sentence)))
            for sentence in sentences
        )
    rights = [clause for clause in cited if grants(clause.text, Step.TERMINATE)]
    return any(_COSTS_NOTHING.search(each.text) or not fee.attaches_to(each) for each in rights)


def _has_right(case: CaseFile, standing: Standing, move: Move) -> bool:
    """Any sign of a right to leave without cause will do."""
    cited = clauses_cited(case, move.sentence.paragraph)
    granting = (each for each in provisions_in_force(case) if grants(each.text, Step.TERMINATE))
    return bool(
        standing.agreement.term(TermName.TERMINATION_FOR_CONVENIENCE, standing.today)
        or any(grants(clause.text, Step.TERMINATE) for clause in cited)
        or any(not each.has(_ON_SOME_GROUND) for each in granting)
    )


def _triggers_fee(case: CaseFile, standing: Standing, move: Move, cost: Cost) -> Finding:
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=move.threat.span,
        summary=f"This ends the contract before its term is up. {cost.summary}",
        working=f"{history(case, standing)} {cost.working}",
        fix="Leave at the end of the term instead, or decide to pay the fee and say so.",
        assumes=("The writer has no ground to terminate for cause, and the fee was not waived.",),
        evidence=(*cost.evidence, *standing.evidence),
    )


def _has_no_right(case: CaseFile, standing: Standing, move: Move) -> Finding:
    assert standing.stint
    until = in_letters_style(case, standing.stint.last_day)
    return Finding(
        kind=Family.RENEWAL,
        severity=Severity.BLOCKER,
        span=move.threat.span,
        summary=f"The contract runs until {until}, and no clause was found that lets a party leave"
        " sooner without cause. Terminating now could itself be a breach.",
        working=history(case, standing),
        fix="Give notice for the end of the term, or name the clause and the ground relied on.",
        assumes=("The parties have not agreed an earlier end.",),
        evidence=standing.evidence,
    )
