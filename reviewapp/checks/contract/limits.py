"""The letter keeps within the contract's exclusions, its cap and any ban on set-off."""

from collections.abc import Iterator

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.model import Span
from reviewapp.facts.account import demands_in
from reviewapp.facts.assertions.citations import clauses_cited
from reviewapp.facts.assertions.grounds import is_about_non_payment
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.mentions import format_money
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_denied, is_reported
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.index import Provision
from reviewapp.facts.provisions.limits import (
    LOSSES,
    exclusions,
    liability_caps,
    losses_excluded_by,
    set_off_bans,
)
from reviewapp.facts.sources import CaseFile

_CLAIMS = words(
    r"compensat\w+", "pay", r"claim(?:s|ing)?", "demands?", "owes?", r"reimburs\w+", "make good",
    r"recover\w*", "seeks?", "liable", "responsible", r"indemnif\w+", "add(?:s|ed)?", "plus",
    "together with", "includes?", "entitled", "look(?:s|ing)? to you", "comes? to", "totals?",
)  # fmt: skip
_CONCEDES = words(
    rf"(?:not|no|never|nor|nothing){gap(4)}(?:claim|seek|ask|demand|includ|pursu|recover)\w*",
    r"exclude[ds]", r"reserv\w+", r"absorb\w*", r"waive[ds]?", r"releas\w+",
    r"withdr[ae]w\w*", r"for[e]?go\w*", "mentioned", "bars?", "rules? out",
)  # fmt: skip
_ASKS_ONLY = words(r"but (?:\w+ ){1,4}only")
_A_QUESTION = words("whether", r"^(?:can|could|may|should|what about) .*(?=\?)")
_DAMAGES = words("damages?", "loss(?:es)?", "compensation")
_WITHHOLDS = words(
    rf"(?:will|shall|intends? to|have|has|are|am|is){gap(2)}"
    r"(?:deduct|withh[eo]ld|offset|set(?:ting)?[- ]off|net|tak|hold)\w*"
    rf"{gap(8)}(?:from|against|off|out of){gap(4)}(?:payments?|invoices?|bills?|rent|fees?)",
    rf"(?:will|shall|intends? to|are|am){gap(2)}"
    r"(?:short-?pay\w*|set(?:ting)? \S+ off|withhold\w* (?:\w+ )?(?:payments?|rent))",
)
_THEIR_CREDIT = words("credit (?:note|memo)s?|your (?:payment|check|cheque)|deposit")


def check_excluded_losses(case: CaseFile) -> Iterator[Finding]:
    claims = [each for each in body_sentences(case) if each.has(_CLAIMS) or each.money]
    for sentence in (each for each in claims if not each.has(_CONCEDES)):
        barred = [
            (loss, span, provision)
            for provision in exclusions(case)
            for loss, pattern in losses_excluded_by(provision).items()
            if (span := sentence.find(pattern))
            and _is_claimed(sentence, span)
            and (loss in LOSSES or sentence.money)
            and not any(
                pattern.search(each.text) for each in clauses_cited(case, sentence.paragraph)
            )
        ]
        if barred:
            yield _excluded(sentence, *barred[0])


def check_liability_cap(case: CaseFile) -> Iterator[Finding]:
    claims = [s for s in body_sentences(case) if s.has(_DAMAGES) and not s.has(_CONCEDES)]
    demand = max(demands_in(case), key=lambda figure: figure.value, default=None)
    cap = max(liability_caps(case) if claims else (), key=lambda cap: cap.amount, default=None)
    if not (demand and cap) or demand.value <= cap.amount:
        return
    if is_about_non_payment(case) or any(map(cap.provision.is_in, clauses_cited(case))):
        return  # A debt is seldom capped, and a rule cannot judge a letter's answer to the cap.
    asked, most = (format_money(sum_, demand.currency) for sum_ in (demand.value, cap.amount))
    for figure in (figure for figure in demands_in(case) if figure.value == demand.value):
        yield Finding(
            kind=Family.EXPOSURE,
            severity=Severity.BLOCKER,
            span=figure.span,
            summary=f"The letter asks for {asked}, but {cap.provision.name} caps liability at"
            f" {most}.",
            working=cap.working,
            fix=f"Limit the claim for damages to {most}, or say why the cap does not apply.",
            assumes=("The sum is claimed as damages, and falls within no exception to the cap.",),
            evidence=(cap.provision.evidence,),
        )


def check_set_off(case: CaseFile) -> Iterator[Finding]:
    for sentence in body_sentences(case):
        span = sentence.find(_WITHHOLDS)
        if span and not _is_disclaimed(sentence, span) and not sentence.has(_THEIR_CREDIT):
            yield from (_barred_set_off(span, ban) for ban in set_off_bans(case)[:1])


def _is_claimed(sentence: Passage, loss: Span) -> bool:
    """Whether a loss is asked for, or has a sum put on it, and is not merely lamented."""
    if is_reported(sentence, loss) or is_denied(sentence, loss) or sentence.has(_ASKS_ONLY):
        return False
    if sentence.has(_A_QUESTION):
        return False
    is_asked = any(not is_denied(sentence, span) for span in sentence.find_all(_CLAIMS))
    is_item = "\t" in sentence.text or sentence.text.startswith(("•", "-", "("))
    return is_asked or (is_item and bool(sentence.money))


def _is_disclaimed(sentence: Passage, span: Span) -> bool:
    end = Span(span.start + len(sentence.wording(span)[:20]), span.end)
    return is_reported(sentence, span) or is_denied(sentence, span) or is_denied(sentence, end)


def _excluded(sentence: Passage, loss: str, span: Span, provision: Provision) -> Finding:
    named = losses_excluded_by(provision)[loss]
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=sentence.limb(span).span,
        summary=f"The letter claims for {loss}, which {provision.name} excludes.",
        fix="Take this item out of the demand, or say why the exclusion does not apply.",
        assumes=("The exclusion is enforceable, and the claim falls within no exception to it.",),
        evidence=(provision.cite_around(provision.find(named) or provision.span),),
    )


def _barred_set_off(span: Span, ban: Provision) -> Finding:
    return Finding(
        kind=Family.EXPOSURE,
        severity=Severity.BLOCKER,
        span=span,
        summary=f"{ban.opening_name} forbids deducting a claim from what is payable. Doing so"
        " would put"
        " the writer in breach.",
        fix="Go on paying in full, and ask for a refund or a credit instead.",
        assumes=("The other side has not agreed to the deduction.",),
        evidence=(ban.evidence,),
    )
