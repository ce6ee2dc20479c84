"""Each date that the letter gives to a document or an event is the one that the sources give it."""

from collections.abc import Iterator

from reviewapp.checks.claims import confirmed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.checks.time.events import event_date, is_slip
from reviewapp.documents.edits import Edit
from reviewapp.facts.account import account_of
from reviewapp.facts.assertions.dated import Dated, Role, dated_in
from reviewapp.facts.contract import agreement_of
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.prose.stance import is_denied
from reviewapp.facts.prose.tables import cells_of
from reviewapp.facts.prose.vocabulary import AMENDMENT, words
from reviewapp.facts.provisions.index import governing_sources
from reviewapp.facts.records import Proven, dates_on_record, invoice_dates
from reviewapp.facts.sources import CaseFile, Kind

_PRICES_TIME = words(r"interest|late (?:fees?|charges?)|pro-?rat\w+|per day|a day")
_TO_COME = words("will|would|shall|next|to be|falls")
_AMENDMENT = words(AMENDMENT)


def check_dates(case: CaseFile) -> Iterator[Finding | Claim]:
    for dated in dated_in(case):
        look_ups = (_of_invoice, _of_contract, _of_payment, event_date)
        known = next(filter(None, (look_up(case, dated) for look_up in look_ups)), None)
        if not known or is_denied(dated.sentence, dated.span):
            continue
        if dated.mention.matches(known.day) or dated.day == known.alternative:
            yield confirmed(dated.span, "The source gives this date.", known.evidence)
        elif not _is_a_plan(case, dated, known) and not _dates_the_sum(case, dated):
            yield _misdated(case, dated, known)


def _is_a_plan(case: CaseFile, dated: Dated, known: Proven) -> bool:
    """A day still to come, beside an old invoice, is when it is to be paid."""
    today = send_date(case)
    is_ahead = today is not None and known.day < today <= dated.day
    is_wrong_year = f"{dated.day:%m%d}" == f"{known.day:%m%d}" and not dated.sentence.has(_TO_COME)
    return is_ahead and not is_wrong_year


def _dates_the_sum(case: CaseFile, dated: Dated) -> bool:
    """Whether a source gives this very date to the sum that stands before it in the letter."""
    sums = [
        each.amount for each in dated.sentence.phrase(dated.span).money if each.span < dated.span
    ]
    return (
        bool(sums)
        and not dated.sentence.is_row
        and any(
            dated.mention.matches(each.day)
            and sums[-1] in {abs(m.amount) for m in each.passage.money}
            for each in dates_on_record(case)
            if each.passage.source.kind is not Kind.INVOICE
            and not (dated.role is Role.PAID and _is_day_of_a_charge(case, dated))
        )
    )


def _of_invoice(case: CaseFile, dated: Dated) -> Proven | None:
    invoice = invoice_dates(case).get(dated.invoice)
    if invoice and dated.role is Role.DUE:
        return next((due for due in invoice.dues if due.day == dated.day), invoice.due)
    return invoice.issued if invoice and dated.role is Role.ISSUED else None


def _of_payment(case: CaseFile, dated: Dated) -> Proven | None:
    """A payment is sent, received and booked on different days, so any on record will pass."""
    if dated.role is not Role.PAID:
        return None
    sums = {abs(money.amount) for money in dated.sentence.limb(dated.span).money}
    made = [
        Proven(entry.date, entry.figure.source.cite(entry.figure.passage))
        for entry in account_of(case).reductions
        if entry.date and entry.amount in sums and not entry.is_dated_loosely
    ]
    same = next((each for each in made if dated.mention.matches(each.day)), None)
    return same or (made[0] if len(made) == 1 and not _may_be_paid_on(case, dated) else None)


def _may_be_paid_on(case: CaseFile, dated: Dated) -> bool:
    """Whether the day is on record, other than as that on which a charge was made."""
    if _is_day_of_a_charge(case, dated):
        records = (each for each in dates_on_record(case) if dated.mention.matches(each.day))
        return any(each.passage.source.kind is Kind.CORRESPONDENCE for each in records)
    return _is_on_record(case, dated)


def _is_day_of_a_charge(case: CaseFile, dated: Dated) -> bool:
    return any(each.date == dated.day for each in account_of(case).charges)


def _of_contract(case: CaseFile, dated: Dated) -> Proven | None:
    """A contract is signed, dated and effective on different days, so any of its own will pass."""
    agreement = agreement_of(case)
    if dated.role is not Role.MADE or not agreement:
        return None
    own = [each for each in dates_on_record(case) if each.passage.source in governing_sources(case)]
    found = next((each for each in own if dated.mention.matches(each.day)), None)
    if not found and not _is_on_record(case, dated):
        is_amendment = _AMENDMENT.search(dated.sentence.before(dated.span, reach=45))
        instruments = agreement.amendments if is_amendment else (agreement.contract,)
        made_on = instruments[0].made_on if len(instruments) == 1 else None
        alike = (each for each in own if is_slip(each.day, dated.day) and each.mention.year)
        found = next((each for each in own if each.day == made_on), None) or next(alike, None)
    return Proven(found.day, found.evidence) if found else None


def _is_on_record(case: CaseFile, dated: Dated) -> bool:
    return any(dated.mention.matches(each.day) for each in dates_on_record(case))


def _misdated(case: CaseFile, dated: Dated, known: Proven) -> Finding:
    sentence, right = dated.sentence, in_letters_style(case, known.day)
    headings = " ".join(cell.heading for cell in cells_of(sentence))
    is_priced = dated.role is not Role.MADE and _PRICES_TIME.search(f"{headings} {sentence.text}")
    return Finding(
        kind=Family.DATE,
        severity=Severity.BLOCKER if is_priced else Severity.MAJOR,
        span=dated.span,
        summary=f"By {known.evidence.file} this is {right}, not {sentence.wording(dated.span)}.",
        fix=f"Say {right}, and count again anything that runs from it.",
        assumes=("The letter and the source are speaking of the same thing.",),
        evidence=(known.evidence,),
        edit=Edit(dated.span, right),
    )
