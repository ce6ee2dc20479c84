"""Figures that the letter takes from a contract although a later document replaced them."""

from collections.abc import Iterator

from reviewapp.checks.model import Family
from reviewapp.checks.money.debtor import is_refund_claim
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.origins import COMMON_WORDS, origins_of
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import (
    Figure,
    Replacement,
    account_of,
    cue,
    invoices_named,
    replacements_in,
    stems,
)
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import format_date
from reviewapp.facts.sources import CaseFile, Kind

_KNOWS_OF_A_CHANGE = cue(r"amend\w*|addendum|variation|varied|change order|side letter")
_BILLED = cue(r"billed|charged|invoiced|debited")
_OF_THE_PAST = cue(
    r"original(?:ly)?|initial(?:ly)?|former(?:ly)?|previous(?:ly)?|then|until|before|from"
    r"|used to|stayed|started|had been"
)


def replaced_figures(case: CaseFile) -> Iterator[Fault]:
    changes = [each for each in replacements_in(case) if _bears_on_the_letter(each, case)]
    known = {(each.old.measure, each.old.value) for each in changes if _is_known(each, case)}
    for change in changes:
        if (change.old.measure, change.old.value) not in known:
            yield from (_fault(figure, change) for figure in _relying_on(change, case))


def _bears_on_the_letter(change: Replacement, case: CaseFile) -> bool:
    """Whether it was in force by today and, if the letter names invoices, by the last of them."""
    invoices = account_of(case).invoices
    billed = [invoices[token.key].date for token in invoices_named(case.letter, case)]
    last = max(filter(None, billed), default=None) or send_date(case)
    return not (last and change.effective and change.effective > last)


def _is_known(change: Replacement, case: CaseFile) -> bool:
    """Whether the letter gives the new figure too, other than to complain of being billed it."""
    new = (change.new.measure, change.new.value)
    mentions = [each for each in traces_of(case) if (each.measure, each.value) == new]
    is_complaint = all(_BILLED.search(f"{each.lead} {each.tail}") for each in mentions)
    names_a_change = _KNOWS_OF_A_CHANGE.search(case.letter.text)
    return bool(mentions) and not (is_complaint and is_refund_claim(case) and not names_a_change)


def _relying_on(change: Replacement, case: CaseFile) -> Iterator[Figure]:
    origins = origins_of(case)
    for figure, trace in traces_of(case).items():
        if (figure.measure, figure.value) != (change.old.measure, change.old.value):
            continue
        if _OF_THE_PAST.search(figure.lead[-40:]) or (trace.working and not trace.working.is_copy):
            continue
        passages = [
            each
            for each in origins.between(figure.measure, figure.value, figure.value)
            if each.source.kind in (Kind.CONTRACT, Kind.AMENDMENT, Kind.OTHER)
        ]
        was_billed = trace.origin and origins.keys.get(figure) and origins.keys.get(trace.origin)
        subject = (stems(change.old.sentence) | stems(change.new.sentence)) - COMMON_WORDS
        is_another_term = any(len((figure.words & each.words) - subject) > 1 for each in passages)
        if is_another_term and not subject & figure.words:
            continue
        if not was_billed and (
            subject & stems(f"{figure.sentence} {figure.tail}") or _is_rare(figure, passages)
        ):
            yield figure


def _is_rare(figure: Figure, passages: list[Figure]) -> bool:
    """Whether the contract and its amendment use this figure for one thing only."""
    return len({each.passage for each in passages}) <= 2 and figure.value % 5 != 0


def _fault(figure: Figure, change: Replacement) -> Fault:
    when = f" from {format_date(change.effective)}" if change.effective else ""
    new = figure.show(change.new.value)
    return Fault(
        figure=figure,
        right=change.new.value,
        kind=Family.AMENDMENT,
        reason=f"{figure.show()} is out of date: {change.new.source.name} made it {new}{when}.",
        fix=f"Use {new}, cite the amendment, and work out again whatever rests on it.",
        assumes=("The letter speaks of a time after the change took effect.",),
        evidence=tuple(dict.fromkeys((change.new.evidence, change.old.evidence))),
    )
