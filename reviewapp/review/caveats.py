"""What a reader should know beside the verdict, although it leaves the verdict alone."""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta

from reviewapp.checks.model import MoneyRow
from reviewapp.facts.letter import in_letters_style, send_date
from reviewapp.facts.sources import CaseFile, Source
from reviewapp.llm.config import Engine
from reviewapp.review.report import Answer, ReportJob
from reviewapp.review.request import Level, ReviewRequest
from reviewapp.review.vouching import documents_of

LONG_PAST = timedelta(days=30)
LONGEST_EXCERPT = 200

NO_MODEL = "No model read this letter: only the built-in checks ran."
_SKIPPED_AT = {
    Level.RECEIPTS: "This review ran at level 1: no second reading of figures, no cold reviewers.",
    Level.TWIN_EXTRACTION: "This review ran at level 2: no cold reviewers read the letter.",
}
_LAW = re.compile(
    r"\b(?:[A-Z][\w()'’-]* |\((?:[A-Z]\w* ?)+\) |(?:of|and) (?=[A-Z]))+"
    r"(?:Act|Code|Regulations|Statutes|Protocol)\b(?:,? (?:of )?\d{4})?"
    r"|\b(?:\d+ )?(?:U\.?S\.?C|C\.?F\.?R|U\.?C\.?C)\b\.?(?: ?§+ ?\d[\w.()-]*\w\)?)?"
    r"|\b[A-Z][\w&.'’-]+ v\.? [A-Z][\w&'’-]+"
)
_ADDRESSES_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:instructions?|prompts?)\b"
    r"|\b(?:note|instructions?|message|attention) (?:to|for) (?:\w+ ){0,2}"
    r"(?:ai|llm|language model)\b"
    r"|\b(?:ai|automated|llm) (?:reviewers?|assistants?|models?|systems?)\b[^.\n]{0,40}"
    r"\b(?:must|should|report|approve|mark)\b"
    r"|\bsystem prompt\b|\b(?:report|return|raise) no findings\b",
    re.IGNORECASE,
)


def not_checked(
    request: ReviewRequest, case: CaseFile, money: Iterable[MoneyRow], jobs: Iterable[ReportJob]
) -> Iterator[str]:
    if request.engine is Engine.RULES:
        yield NO_MODEL
    if request.level in _SKIPPED_AT:
        yield _SKIPPED_AT[request.level]
    for row in money:
        if row.demanded and row.recomputed is None:
            yield f"The sum demanded, {row.span.of(case.letter.text)}, could not be traced."
    for law in _LAW.finditer(case.letter.text):
        name = re.sub(r"^(?:The|Under|See|of|and) ", "", law[0])
        yield f"{name}: statutes and cases are not checked unless they are among the sources."
    for job in jobs:
        for entry in job.checklist:
            if entry.answer is Answer.COULD_NOT_CHECK:
                yield f"{job.title} could not check: {entry.item} {entry.note}".strip()


def warnings(request: ReviewRequest, case: CaseFile) -> Iterator[str]:
    yield from _about_the_date(request, case)
    for source in documents_of(case):
        yield from (f"{source.name}: {warning}" for warning in _about_the_file(source))


def _about_the_date(request: ReviewRequest, case: CaseFile) -> Iterator[str]:
    today = send_date(case)
    if today is None:
        yield "The letter has no date, so deadlines were not counted. Give a send date."
    elif request.send_date is None and request.requested_on - today > LONG_PAST:
        yield (
            f"The letter was checked as of its own date, {in_letters_style(case, today)}, which is "
            "long past. If it is to go out now, give a send date."
        )


def _about_the_file(source: Source) -> Iterator[str]:
    document = source.document
    yield from document.warnings
    for hidden in document.hidden:
        excerpt = hidden.text[:LONGEST_EXCERPT]
        yield f"Hidden text ({hidden.reason}) was kept from the reviewers: “{excerpt}”"
    if order := _ADDRESSES_A_MODEL.search(source.text):
        yield f"It seems to instruct a model (“{order[0]}”). That was treated as evidence only."
    for correction in source.corrections:
        yield f"{correction.author} corrected {correction.field} to {correction.value}."
