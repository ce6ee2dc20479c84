"""Days overdue are counted from the day on which payment fell due."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from reviewapp.checks.claims import recomputed
from reviewapp.checks.model import Claim, Family, Finding, Severity
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.dated import Role, dated_in
from reviewapp.facts.assertions.sentences import all_sentences, body_sentences
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.mentions import Unit
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_asserted
from reviewapp.facts.prose.tables import cells_of
from reviewapp.facts.prose.vocabulary import leading, trailing, words
from reviewapp.facts.records import invoice_dates, invoices_named
from reviewapp.facts.sources import CaseFile, Evidence

_LATE = r"(?:late|overdue|past[- ]due|in arrears|delinquent|past (?:its|the|their) due date)"
_LATE_AFTER = trailing(_LATE)
_LATE_BEFORE = leading(rf"{_LATE} (?:by|for)")
_LATE_COLUMN = words(rf"days {_LATE}", rf"{_LATE} \(?days\)?")
_NOT_A_COUNT = leading(
    "than", "over", "nearly", "almost", "about", "least", "some", "roughly", "approximately", "once",
    "when", "and", "to", "between", "becomes?", "reaches", "will be",
)  # fmt: skip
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
    for late in (each for sentence in body_sentences(case) for each in _stated(sentence)):
        dues = _due_dates(case, late, today)
        ends = _ends(case, late, today)
        pairs = [(due, end) for due in dues for end in ends]
        if exact := next(((d, e) for d, e in pairs if (e - d.day).days == late.days), None):
            yield recomputed(late.span, _working(case, exact[0].day, exact[1]), *exact[0].evidence)
        elif pairs and not any(abs((end - due.day).days - late.days) <= 1 for due, end in pairs):
            yield _miscounted(case, late, *pairs[0])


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
    """The likeliest first: those of the sentence, then of its paragraph, then of the whole letter."""
    sentence = late.sentence
    places = [sentence] if sentence.is_row else [sentence, sentence.paragraph, *all_sentences(case)]
    dues = []
    for place in places:
        for key in invoices_named(case, place):
            if due := invoice_dates(case)[key].due:
                dues.append(Due(due.day, (due.evidence,)))
        dues += [
            Due(day)
            for dated in dated_in(case)
            if dated.role is Role.DUE
            and place.span.covers(dated.mention.span)
            and (day := dated.mention.nearest(today))
        ]
    return [due for due in dues if due.day < today]


def _ends(case: CaseFile, late: Lateness, today: date) -> list[date]:
    """Today, unless it was paid late or the letter counts to some other day."""
    others = [
        day
        for dated in dated_in(case)
        if dated.role not in (Role.DUE, Role.ISSUED) and (day := dated.mention.nearest(today))
    ]
    paid = [
        day
        for dated in dated_in(case)
        if dated.role is Role.PAID
        and dated.sentence is late.sentence
        and (day := dated.mention.nearest(today))
    ]
    return [*paid, today, *others]


def _miscounted(case: CaseFile, late: Lateness, due: Due, end: date) -> Finding:
    days = (end - due.day).days
    is_priced = late.sentence.has(_INTEREST) or any(
        _INTEREST.search(cell.heading) for cell in cells_of(late.sentence)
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
