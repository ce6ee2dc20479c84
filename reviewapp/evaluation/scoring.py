"""Marks a report against the right answer, and one run against the one before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from reviewapp.documents.quotes import locate
from reviewapp.evaluation.matter import KnownError, SavedLetter
from reviewapp.review.report import Report, ReportFinding, Verdict


class Mark(StrEnum):
    CAUGHT = "caught"
    MISSED = "missed"
    PASSED = "passed"
    FALSE_ALARM = "false alarm"


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    letter: str
    mark: Mark
    errors: int
    caught: int
    expected: Verdict
    verdict: Verdict
    cost: Decimal | None
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Totals:
    errors: int
    caught: int
    clean_letters: int
    false_alarms: int
    verdicts_right: int
    letters: int
    cost: Decimal | None
    seconds: float


def score(name: str, saved: SavedLetter, report: Report, seconds: float) -> Score:
    serious = [finding for finding in report.findings if finding.stops_letter]
    caught = sum(any(_catches(f, error, report) for f in serious) for error in saved.errors)
    if saved.errors:
        mark = Mark.CAUGHT if caught == len(saved.errors) else Mark.MISSED
    else:
        mark = Mark.PASSED if report.verdict in (saved.verdict, Verdict.READY) else Mark.FALSE_ALARM
    return Score(
        letter=name,
        mark=mark,
        errors=len(saved.errors),
        caught=caught,
        expected=saved.verdict,
        verdict=report.verdict,
        cost=report.cost,
        seconds=round(seconds, 2),
    )


def _catches(finding: ReportFinding, error: KnownError, report: Report) -> bool:
    """Stopping the letter is not enough: it must mark the wrong words or cite the proof."""
    start = 0
    while finding.span and (wrong := locate(error.letter_quote, report.letter.text, start)):
        if wrong.overlaps(finding.span):
            return True
        start = wrong.end
    return any(
        cited.file == proof.file
        and (locate(proof.quote, cited.quote) or locate(cited.quote, proof.quote))
        for cited in finding.evidence
        for proof in error.evidence
    )


def totals(scores: Sequence[Score]) -> Totals:
    costs = [each.cost for each in scores]
    return Totals(
        errors=sum(each.errors for each in scores),
        caught=sum(each.caught for each in scores),
        clean_letters=sum(not each.errors for each in scores),
        false_alarms=sum(each.mark is Mark.FALSE_ALARM for each in scores),
        verdicts_right=sum(each.verdict is each.expected for each in scores),
        letters=len(scores),
        cost=None if None in costs else sum(filter(None, costs), Decimal("0.00")),
        seconds=round(sum(each.seconds for each in scores), 1),
    )


def changes(before: Sequence[Score], after: Sequence[Score]) -> Iterator[str]:
    earlier = {each.letter: each.mark for each in before}
    for now in after:
        if (was := earlier.get(now.letter, now.mark)) is not now.mark:
            yield f"{now.letter}: was {was}, now {now.mark}"
