"""The dates and numbers beside a figure, which tell it from others described in the same words."""

import re

from reviewapp.documents.model import Span
from reviewapp.facts.account.figures import Figure
from reviewapp.facts.mentions import mentions_of, reference_key, within
from reviewapp.facts.sources import CaseFile

_NUMBERED = re.compile(r"\b([A-Za-z]{2,})(?: (?:No\.|#) ?| |[/-])(\d{1,8})\b(?![.,]\d|%)")
_NOT_A_NAME = frozenset({"and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "within"})


def marks_of(figure: Figure, case: CaseFile) -> frozenset[str]:
    """Such as "3-14" for March 14, and "ORDER2" for "Change Order No. 2"."""
    source = figure.source
    if (marks_of, figure) not in source.memo:
        around = figure.passage
        if figure.column is None:
            around = Span(figure.span.start - len(figure.lead), figure.span.end + len(figure.tail))
        dates = within(mentions_of(source, case).dates, around)
        numbered = (
            match
            for match in _NUMBERED.finditer(source.text, *around)
            if match[1].lower() not in _NOT_A_NAME
            and not any(
                span.overlaps(Span(*match.span()))
                for span in (figure.span, *(d.span for d in dates))
            )
        )
        source.memo[marks_of, figure] = frozenset(
            [f"{day.month}-{day.day}" for day in dates if day.day]
            + [reference_key(match[1] + match[2]) for match in numbered]
        )
    marks: frozenset[str] = source.memo[marks_of, figure]
    return marks
