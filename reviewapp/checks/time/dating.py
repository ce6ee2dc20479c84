"""Each date that the letter gives to a document or an event is the one that the sources give it."""

from collections.abc import Iterator
from datetime import date

from reviewapp.checks.claims import confirmed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.checks.time.events import event_date
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.account import account_of
from reviewapp.facts.account.numbering import known_tokens
from reviewapp.facts.assertions.dated import Dated, Role, dated_in
from reviewapp.facts.contract import agreement_of
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.prose.stance import is_denied
from reviewapp.facts.prose.steps import STEP_WORDS, Step
from reviewapp.facts.prose.tables import cells_of
from reviewapp.facts.prose.vocabulary import words
from reviewapp.facts.provisions.index import governing_sources
from reviewapp.facts.provisions.payment import times_to_pay
from reviewapp.facts.records import InvoiceDates, Proven, dates_on_record, invoice_dates
from reviewapp.facts.sources import CaseFile

_PRICES_TIME = words("interest", "late (?:fees?|charges?)", "pro-?rat\\w+", "per day", "a day")
_OTHER_PAPER = words("credit|letter|e-?mail|order|statement|notice|agreement|check|cheque|report")
_AMENDMENT = words("amendment", "addendum", "deed", "change order", "variation")


def check_dates(case: CaseFile) -> Iterator[Finding | Claim]:
    today = send_date(case)
    for dated in dated_in(case) if today else ():
        day = dated.mention.nearest(today) if today else None
        if not day or is_denied(dated.sentence, dated.mention.span):
            continue
        known = (
            _of_invoice(case, dated, day)
            or _of_contract(case, dated)
            or _of_payment(case, dated)
            or event_date(case, dated, day)
        )
        if not known:
            continue
        if dated.mention.matches(known.day) or day == known.alternative:
            yield confirmed(dated.mention.span, "The source gives this date.", known.evidence)
        else:
            yield _misdated(case, dated, known)


def _of_invoice(case: CaseFile, dated: Dated, day: date) -> Proven | None:
    invoice = _invoice_meant(case, dated)
    if not invoice or dated.role not in (Role.ISSUED, Role.DUE):
        return None
    if dated.role is Role.ISSUED:
        return invoice.issued
    # The contract's time to pay outranks the date that an invoice prints.
    agreed = [
        Proven(period.after(invoice.issued.day), quantity.evidence)
        for quantity in times_to_pay(case)
        if invoice.issued and (period := quantity.period)
    ]
    dues = [*filter(None, [invoice.due]), *agreed]
    return next(
        (due for due in dues if due.day == day),
        dues[0] if invoice.due or len(agreed) == 1 else None,
    )


def _invoice_meant(case: CaseFile, dated: Dated) -> InvoiceDates | None:
    """The last one named before the date, unless several are and they could be told apart wrongly."""
    sentence, invoices = dated.sentence, invoice_dates(case)
    tokens = known_tokens(sentence.text, invoices)
    before = [t for t in tokens if t.span.end + sentence.span.start <= dated.mention.span.start]
    if len({token.key for token in tokens}) == 1 and (before or sentence.is_row):
        between = sentence.text[tokens[0].span.end : dated.mention.span.start - sentence.span.start]
        is_own = sentence.is_row or dated.role is Role.DUE or not _OTHER_PAPER.search(between)
        return invoices[tokens[0].key] if is_own else None
    if before and not sentence.is_row and "respectively" not in sentence.text:
        since = Span(before[-1].span.end + sentence.span.start, dated.mention.span.start)
        is_listed = (
            len(before) > 1
            and not sentence.part(
                Span(before[-2].span.end + sentence.span.start, since.start)
            ).dates
        )
        if (
            since.end - since.start < 45
            and not is_listed
            and not _OTHER_PAPER.search(sentence.wording(since))
        ):
            return invoices[before[-1].key]
    return None


def _of_payment(case: CaseFile, dated: Dated) -> Proven | None:
    """One payment has several dates, as it is sent, received and booked. Any on record will pass."""
    sums = {money.amount for money in dated.sentence.limb(dated.mention.span).money}
    paid = [entry for entry in account_of(case).reductions if entry.amount in sums]
    made = [
        Proven(entry.date, entry.figure.source.cite(entry.figure.passage))
        for entry in paid
        if entry.date and dated.role is Role.PAID
    ]
    same = next((each for each in made if dated.mention.matches(each.day)), None)
    is_on_record = any(dated.mention.matches(each.day) for each in dates_on_record(case))
    return same or (made[0] if len(made) == 1 and not is_on_record else None)


def _of_contract(case: CaseFile, dated: Dated) -> Proven | None:
    """Any date that a contract bears will pass, since one is signed, dated and effective by turns."""
    agreement = agreement_of(case)
    is_ending = dated.sentence.limb(dated.mention.span).has(STEP_WORDS[Step.TERMINATE])
    if (
        dated.role is not Role.MADE
        or not agreement
        or (is_ending and "effective" in dated.sentence.before(dated.mention.span, 20))
    ):
        return None
    own = [each for each in dates_on_record(case) if each.passage.source in governing_sources(case)]
    if same := next((each for each in own if dated.mention.matches(each.day)), None):
        return Proven(same.day, same.evidence)
    if any(dated.mention.matches(each.day) for each in dates_on_record(case)):
        return None
    is_amendment = _AMENDMENT.search(dated.sentence.before(dated.mention.span, 45))
    days = (
        [a.made_on for a in agreement.amendments] if is_amendment else [agreement.contract.made_on]
    )
    made = next((each for each in own if [each.day] == days), None)
    return Proven(made.day, made.evidence) if made else None


def _misdated(case: CaseFile, dated: Dated, known: Proven) -> Finding:
    sentence, right = dated.sentence, in_letters_style(case, known.day)
    headings = " ".join(cell.heading for cell in cells_of(sentence))
    is_priced = dated.role is not Role.MADE and _PRICES_TIME.search(f"{headings} {sentence.text}")
    return Finding(
        kind=Family.DATE,
        severity=Severity.BLOCKER if is_priced else Severity.MAJOR,
        span=dated.mention.span,
        summary=f"{known.evidence.file} gives this date as {right}, not {sentence.wording(dated.mention.span)}.",
        fix=f"Say {right}, and count again anything that runs from it.",
        assumes=("The letter and the source are speaking of the same thing.",),
        evidence=(known.evidence,),
        edit=Edit(dated.mention.span, right),
    )
