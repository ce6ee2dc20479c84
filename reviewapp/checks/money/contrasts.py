"""Two figures that a letter gives on purpose, as when it corrects a bill."""

from decimal import Decimal

from reviewapp.checks.money.operands import paragraph_of
from reviewapp.checks.money.restatements import sums_by_value
from reviewapp.documents.model import Span
from reviewapp.facts.account import Figure, Measure, cue, figures_in
from reviewapp.facts.account.working import rounded
from reviewapp.facts.mentions import within
from reviewapp.facts.sources import CaseFile

NEXT_FEW = 2  # Sums, within which a correction follows.

_CORRECTS = cue(
    r"but|should|when|not|which (?:is|comes to)|(?:in)?correct\w*|in fact|actually|right|true"
    r"|instead|rather"
)


def is_set_against(figure: Figure, other: Decimal, case: CaseFile) -> bool:
    """As in "the bill shows X, but its lines come to Y", said anywhere in the letter."""
    sums, other = sums_by_value(case), rounded(other, figure)
    if figure.measure is not Measure.MONEY or other == figure.value:
        return False
    ours, theirs = sums.get(figure.value, ()), sums.get(other, ())
    pairs = (sorted((one, two), key=lambda each: each.span) for one in ours for two in theirs)
    return any(_is_corrected_by(first, second) for first, second in pairs)


def _is_corrected_by(first: Figure, second: Figure) -> bool:
    if first.column is not None or not paragraph_of(first).covers(second.span):
        return False
    between = Span(first.span.end, second.span.start)
    others = [e for e in within(figures_in(first.source), between) if e.measure is Measure.MONEY]
    return len(others) < NEXT_FEW and bool(_CORRECTS.search(first.source.text, *between))
