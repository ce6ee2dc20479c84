"""What a new version of a letter fixed, kept and brought in."""

from dataclasses import dataclass

from rapidfuzz import fuzz

from reviewapp.review.report import Report, ReportFinding, Status

ALIKE = 80  # Out of 100.


@dataclass(frozen=True, slots=True)
class Changes:
    fixed: tuple[ReportFinding, ...]  # As the earlier report had them.
    remaining: tuple[ReportFinding, ...]
    new: tuple[ReportFinding, ...]


def compare(before: Report, after: Report) -> Changes:
    earlier, later = _confirmed(before), _confirmed(after)
    gone = [old for old in earlier if not any(_same(old, new) for new in later)]
    remaining = [new for new in later if any(_same(old, new) for old in earlier)]
    return Changes(
        # Where a review fell short, a finding about words that still stand may only be unseen.
        fixed=tuple(f for f in gone if after.complete or (f.quote or "") not in after.letter.text),
        remaining=tuple(remaining),
        new=tuple(finding for finding in later if finding not in remaining),
    )


def _confirmed(report: Report) -> list[ReportFinding]:
    return [finding for finding in report.findings if finding.status is Status.CONFIRMED]


def _same(one: ReportFinding, other: ReportFinding) -> bool:
    if one.stops_letter != other.stops_letter:
        return False
    if one.quote and one.quote == other.quote:
        return True
    if one.kind is not other.kind:
        return False
    same_words = one.quote and other.quote and fuzz.partial_ratio(one.quote, other.quote) >= ALIKE
    return bool(same_words) or fuzz.ratio(one.summary, other.summary) >= ALIKE
