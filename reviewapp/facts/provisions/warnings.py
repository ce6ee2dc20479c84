"""The warning that a contract requires before a step is taken: notice periods and time to cure."""

import re
from dataclasses import dataclass

from reviewapp.facts.contract import Clause
from reviewapp.facts.mentions import Period
from reviewapp.facts.prose.quantities import Sense
from reviewapp.facts.prose.steps import STEP_WORDS, Step
from reviewapp.facts.prose.vocabulary import (
    BREACH,
    CURE,
    NON_PAYMENT,
    gap,
    leading,
    trailing,
    words,
)
from reviewapp.facts.provisions.index import provisions_in_force
from reviewapp.facts.provisions.revisions import Stipulation, revisions_of, stipulations_in_force
from reviewapp.facts.sources import CaseFile, derived

_CURE = words(
    CURE,
    "continues?",
    "continuing",
    r"fail\w* to pay",
    "remains? unpaid",
    "not paid",
    "payment is not made",
)
_AFTER_NOTICE = trailing(
    rf"(?:after|of|from|following){gap(8)}(?:notice|notif\w+|demand|request\w*|asked|warning)",
    r"(?:after|of|from) (?:its )?(?:receipt|service)", rf"(?:in which )?to {CURE}", "cure period",
)  # fmt: skip
_CURED_WITHIN = leading(rf"{CURE}{gap(8)}within(?: a period of)?")
_TO_PUT_RIGHT = trailing(rf"(?:after|of|from|following){gap(6)}to (?:{CURE}|pay|comply)")
_AFTER_DUE_DATE = trailing(
    rf"(?:after|of|from|past){gap(4)}(?:due|invoice)", "overdue|late|past due"
)
_LEFT_UNCURED = words(
    "uncured|unremedied|not (?:been )?(?:cured|remedied)",
    rf"(?:opportunity|chance|time){gap(6)}to {CURE}",
)
_MEANWHILE = words(rf"(?:during|within) (?:such|that|the|said){gap(3)}period")
_FAULT = words(BREACH, NON_PAYMENT, "cause")
_NO_FAULT = words("convenience", "without cause", "(?:any|no) reason")
_NON_PAYMENT = words(NON_PAYMENT, "monetary", "payment is not (?:made|received)")
_OTHER_FAULT = words(
    r"(?:any )?other (?:\w+ )?(?:breach|default|obligation|term|covenant)s?", "other than"
)
_ITEM_MARK = re.compile(r"(?<= )\((?:[a-h]|[ivx]{1,4})\) ")
_TERMS_END = words(
    rf"(?:before|prior to){gap(3)}(?:end|expir\w+|close|anniversary|renewal)",
    r"(?:non-?)?renew\w*",
    "to end it at",
)
_WARNS = words(r"notices?|notif\w+|warning|demand|advi[cs]e\w*|request|asked|told|tell\w*")
_INSURANCE = words("insurance", "insurer", "policy")
_BEFORE_COURT = words(
    r"(?:before|prior to|until|first)\b.*\b(?:demand|notice|letter)",
    r"(?:demand|notice|letter)\b.*\b(?:before|prior to)",
)


@dataclass(frozen=True, slots=True)
class WarningRule:
    step: Step
    period: Period
    written: Stipulation  # Where the contract lays the rule down.
    stated: Stipulation  # Where its period is given today: the same, or an amendment.
    is_cure: bool
    for_cause: bool
    for_non_payment: bool

    def is_in(self, clause: Clause) -> bool:
        return self.written.is_in(clause) or self.stated.is_in(clause)


@derived
def warning_rules(case: CaseFile) -> tuple[WarningRule, ...]:
    sources = {provision.source for provision in provisions_in_force(case)}
    latest = {revision.old: revision.new for revision in revisions_of(case)}
    rules = []
    for written in (*stipulations_in_force(case), *latest):
        stated = written
        while stated in latest:
            stated = latest[stated]
        if written.provision.source in sources and (rule := _rule(written, stated)):
            rules.append(rule)
    return tuple(rules)


def _rule(written: Stipulation, stated: Stipulation) -> WarningRule | None:
    provision, quantity, period = written.provision, written.quantity, stated.quantity.period
    whole = f"{provision.context} {provision.text}"
    if not period or not _WARNS.search(whole) or provision.has(_INSURANCE):
        return None
    after = provision.after(quantity.span)
    is_cure = _is_time_to_cure(written, whole)
    step = _step(written, is_cure)
    if not (is_cure or quantity.sense is Sense.NOTICE or step is Step.SUE):
        return None
    if step is Step.NOT_RENEW or (
        step in (Step.TERMINATE, Step.OTHER) and _TERMS_END.search(after)
    ):
        return None  # The timeline has these.
    ground = _ground(written)
    return WarningRule(
        step=step,
        period=period,
        written=written,
        stated=stated,
        is_cure=is_cure,
        for_cause=is_cure or bool(_FAULT.search(whole) and not _NO_FAULT.search(whole)),
        for_non_payment=bool(_NON_PAYMENT.search(ground) and not _OTHER_FAULT.search(ground)),
    )


def _is_time_to_cure(stipulation: Stipulation, whole: str) -> bool:
    provision, quantity = stipulation.provision, stipulation.quantity
    before, after = provision.before(quantity.span), provision.after(quantity.span)
    if provision.has(_CURE) and _AFTER_NOTICE.match(after):
        return True
    if not _FAULT.search(whole) or _AFTER_DUE_DATE.match(after):
        return False
    if _CURED_WITHIN.search(before) or _TO_PUT_RIGHT.match(after):
        return True
    # In a sentence on curing, any period is for that but the notice of the step that follows.
    is_only_one = len({mention.period for mention in provision.periods}) == 1
    is_warning = quantity.sense is not Sense.NOTICE or (is_only_one and provision.has(_MEANWHILE))
    return is_warning and provision.has(_LEFT_UNCURED) and provision.has(STEP_WORDS[Step.TERMINATE])


def _ground(stipulation: Stipulation) -> str:
    """The words that say what a period is for. In a list of periods, each has its own item."""
    provision, span = stipulation.provision, stipulation.quantity.span
    before = provision.before(span, 120)
    if len(provision.periods) > 1:
        before = _ITEM_MARK.split(before)[-1]
    return before + provision.after(span)[:50]


def _step(stipulation: Stipulation, is_cure: bool) -> Step:
    """The step named nearest to the period, or else in the clause's heading."""
    provision, span = stipulation.provision, stipulation.quantity.span
    named = [
        (min(abs(span.start - found.end), abs(found.start - span.end)), step)
        for step, pattern in STEP_WORDS.items()
        for found in provision.find_all(pattern)
        if step is not Step.SUE or provision.has(_BEFORE_COURT)
    ]
    if named:
        return min(named)[1]
    if STEP_WORDS[Step.TERMINATE].search(provision.context):
        return Step.TERMINATE
    is_default = is_cure and _FAULT.search(provision.context + provision.text)
    return Step.TERMINATE if is_default else Step.OTHER
