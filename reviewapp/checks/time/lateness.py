"""Days overdue are counted from the day on which payment fell due."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from reviewapp.checks.claims import recomputed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.account.numbering import tokens_in, tokens_of
from reviewapp.facts.assertions.dated import Role, dated_in
from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.letter import body, in_letters_style, send_date
from reviewapp.facts.mentions import Period, Unit, within
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_asserted
from reviewapp.facts.prose.tables import cells_of
from reviewapp.facts.prose.vocabulary import leading, trailing, words
from reviewapp.facts.provisions.index import provisions_in_force
from reviewapp.facts.records import invoice_dates, invoices_named
from reviewapp.facts.sources import CaseFile, Evidence

_LATE = r"(?:late|overdue|past[- ]due|in arrears|delinquent|past (?:its|the|their) due date)"
_LATE_AFTER = trailing(_LATE)
_LATE_BEFORE = leading(rf"{_LATE}(?:, the (?:oldest|earliest)(?: of them)?)? (?:by|for)")
_OF_INVOICE = leading(r"on (?:invoice )?\S*\d\S* (?:\(|for)")
_FROM_INVOICE_DATE = words(r"interest.{0,120}from the (?:date of (?:the |each )?)?invoice")
_LATE_COLUMN = words(rf"days {_LATE}", rf"{_LATE} \(?days\)?")
_NOT_A_COUNT = leading(
    "than|over|nearly|almost|about|least|some|roughly|approximately",
    "once|when|and|to|between|becomes?|reaches|will be",
)  # fmt: skip
_OLDEST = words("oldest", "earliest")
_STILL = words("is", "are", "now", "today")
_INTEREST = words("interest", "late (?:fees?|charges?)", "per day", "a day", "penalty")


@dataclass(frozen=True, slots=True)
class Lateness:
    sentence: Passage
    span: Span
    days: int


@dataclass(frozen=True, slots=True)
class Due:
    day: date
    evidence: tuple[Evidence, ...] = ()


def check_lateness(case: CaseFile) -> Iterator[Finding | Claim]:
    today = send_date(case)
    if not today:
        return
    for sentence in body_sentences(case):
        yield from _counted_from_issue(case, sentence, today)
    for late in (each for sentence in body_sentences(case) for each in _stated(sentence)):
        dues = _due_dates(case, late, today)
        ends = _ends(case, late, today)
        pairs = [(due, end) for due in dues for end in ends]
        if exact := next(((d, e) for d, e in pairs if (e - d.day).days == late.days), None):
            yield recomputed(late.span, _working(case, exact[0].day, exact[1]), *exact[0].evidence)
        elif pairs and not any(abs((end - due.day).days - late.days) <= 1 for due, end in pairs):
            dues = [due for due in dues if not due.evidence] or dues  # The letter's own come first.
            is_pinned = len({due.day for due in dues}) == 1
            is_running = late.sentence.is_row or late.sentence.has(_STILL)
            is_in_doubt = _runs_from_another_day(case, late, today) or _lacks_an_invoice(case, late)
            if is_pinned and is_running and not is_in_doubt:
                yield _miscounted(case, late, _with_proof(dues[0], pairs), ends[0])


def _counted_from_issue(case: CaseFile, sentence: Passage, today: date) -> Iterator[Finding]:
    """Days of interest on an invoice that are its age, and not the time since it fell due."""
    for mention in sentence.periods if sentence.paragraph.has(_INTEREST) else ():
        named = _OF_INVOICE.search(sentence.before(mention.span))
        start = mention.span.start - len(named[0]) if named else mention.span.start
        for key in invoices_named(case, sentence.part(Span(start, mention.span.start))):
            issued, due = invoice_dates(case)[key].issued, invoice_dates(case)[key].due
            is_its_age = issued and Period((today - issued.day).days, Unit.DAY) == mention.period
            is_agreed = any(each.has(_FROM_INVOICE_DATE) for each in provisions_in_force(case))
            if is_its_age and issued and due and issued.day < due.day < today and not is_agreed:
                late = Lateness(sentence, mention.span, mention.period.count)
                yield _miscounted(case, late, Due(due.day, (due.evidence,)), today)


def _with_proof(due: Due, pairs: list[tuple[Due, date]]) -> Due:
    return next(each for each, _ in pairs if each.day == due.day)


def _runs_from_another_day(case: CaseFile, late: Lateness, today: date) -> bool:
    """Where its sentence names no debt, a count may be of one that was not recognised."""
    if any(_falling_due(case, late.sentence)):
        return False
    days = _days(case, late.sentence.part(body(case)), Role.OTHER, Role.DUE)
    issued = {each.issued.day for each in invoice_dates(case).values() if each.issued}
    return any((today - day).days == late.days for day in set(days) - issued)


def _lacks_an_invoice(case: CaseFile, late: Lateness) -> bool:
    """Whether the count may be of an invoice whose due date is in no source."""
    place = late.sentence.part(body(case)) if late.sentence.has(_OLDEST) else late.sentence
    tokens, known = list(tokens_in(place.text)), invoice_dates(case)
    series = {token.shape for token in tokens_of(case.letter) if token.key in known}
    alike = (each.key for each in tokens if each.shape in series and not each.key.isdecimal())
    is_dated_here = bool(_days(case, late.sentence, Role.DUE))
    return not is_dated_here and any(key not in known or not known[key].due for key in alike)


def _stated(sentence: Passage) -> Iterator[Lateness]:
    for cell in cells_of(sentence):
        written = sentence.wording(cell.span).removesuffix(" days")
        if _LATE_COLUMN.search(cell.heading) and written.isdecimal():
            yield Lateness(sentence, cell.span, int(written))
    for mention in () if sentence.is_row else sentence.periods:
        before, after = sentence.before(mention.span), sentence.after(mention.span)
        is_late = _LATE_AFTER.match(after) or _LATE_BEFORE.search(before)
        is_exact = not _NOT_A_COUNT.search(before) and is_asserted(sentence, mention.span)
        if mention.period.unit is Unit.DAY and is_late and is_exact:
            yield Lateness(sentence, mention.span, mention.period.count)


def _due_dates(case: CaseFile, late: Lateness, today: date) -> list[Due]:
    """Those of the sentence or, failing that, of its paragraph or of the whole letter."""
    sentence = late.sentence
    wider = [] if sentence.is_row else [sentence.paragraph, sentence.part(body(case))]
    if sentence.has(_OLDEST):
        wider = wider[1:]
    for place in (sentence, *wider):
        if dues := [due for due in _falling_due(case, place) if due.day < today]:
            return [min(dues, key=lambda due: due.day)] if sentence.has(_OLDEST) else dues
    return []


def _falling_due(case: CaseFile, place: Passage) -> Iterator[Due]:
    for key in invoices_named(case, place):
        yield from (Due(due.day, (due.evidence,)) for due in invoice_dates(case)[key].dues[:1])
    yield from map(Due, _days(case, place, Role.DUE))


def _ends(case: CaseFile, late: Lateness, today: date) -> list[date]:
    """Today, unless it was paid late or the letter makes its account up to some other day."""
    sentence = late.sentence
    as_of = _days(case, sentence.part(body(case)), Role.AS_OF)
    is_running = sentence.is_row or sentence.has(_STILL)
    others = (
        _days(case, sentence, Role.PAID) if is_running else _days(case, sentence.paragraph, *Role)
    )
    # Interest may be made up to the day on which the money is to be paid.
    ahead = [day for day in _days(case, sentence.part(body(case)), *Role) if day > today]
    return [*as_of, today, *others, *(ahead if sentence.is_row else ())]


def _days(case: CaseFile, place: Passage, *roles: Role) -> list[date]:
    return [each.day for each in within(dated_in(case), place.span) if each.role in roles]


def _miscounted(case: CaseFile, late: Lateness, due: Due, end: date) -> Finding:
    days = (end - due.day).days
    is_priced = (
        late.sentence.has(_INTEREST)
        or _OF_INVOICE.search(late.sentence.before(late.span))
        or any(_INTEREST.search(cell.heading) for cell in cells_of(late.sentence))
    )
    written = late.sentence.wording(late.span)
    return Finding(
        kind=Family.DATE,
        severity=Severity.BLOCKER if is_priced else Severity.MAJOR,
        span=late.span,
        summary=f"It is {days} days late, not {late.days}.",
        working=_working(case, due.day, end),
        fix=f"Say {days} days, and work out again any interest on them.",
        evidence=due.evidence,
        edit=Edit(late.span, re.sub(r"\d+", str(days), written)) if written[0].isdigit() else None,
    )


def _working(case: CaseFile, due: date, end: date) -> str:
    since, until = in_letters_style(case, due), in_letters_style(case, end)
    return f"From the due date, {since}, to {until} is {(end - due).days} days."
