"""Notice of non-renewal comes in time to stop the next renewal."""

from collections.abc import Iterator
from datetime import date

from reviewapp.checks.contract.timeline import assumptions, history, is_about
from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.documents.model import Span
from reviewapp.facts.assertions.dispatch import receipt_of
from reviewapp.facts.assertions.moves import moves_in
from reviewapp.facts.contract.timeline import DAY
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.prose.steps import Step
from reviewapp.facts.provisions.standing import Standing
from reviewapp.facts.sources import CaseFile


def check_non_renewal(case: CaseFile, standing: Standing) -> Iterator[Finding]:
    """A notice given now stops the next renewal only if it comes before the deadline."""
    stint, timeline = standing.stint, standing.timeline
    receipt = receipt_of(case)
    earliest = standing.ends_on or (receipt and timeline.end_after_notice(receipt.on))
    if not stint or not stint.notice_deadline or not earliest or earliest <= stint.last_day:
        return
    for span in _ending_with_term(case, stint.last_day):
        deadline, ends = (in_letters_style(case, day) for day in (stint.notice_deadline, earliest))
        yield Finding(
            kind=Family.RENEWAL,
            severity=Severity.BLOCKER,
            span=span,
            summary=f"It is too late to stop the next renewal: notice was due by {deadline}."
            f" Notice given now ends the contract on {ends}.",
            working=history(case, standing),
            fix=f"Give notice for {ends}, or ask for an agreed release.",
            assumes=assumptions(standing),
            evidence=standing.evidence,
        )


def _ending_with_term(case: CaseFile, last_day: date) -> list[Span]:
    """Where the letter has the contract stop at the end of the term that is running."""
    moves = [m for m in moves_in(case) if m.is_taken and m.step in (Step.NOT_RENEW, Step.TERMINATE)]
    paragraphs = [move.sentence.paragraph for move in moves]
    dates = [mention for paragraph in paragraphs for mention in paragraph.dates]
    if any((mention.value or last_day) > last_day + DAY * 31 for mention in dates):
        return []  # It looks beyond this term, and so knows of the renewal.
    return list(dict.fromkeys(each.span for each in dates if each.day and is_about(each, last_day)))
