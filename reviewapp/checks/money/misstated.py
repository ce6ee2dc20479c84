"""Figures that are not what their source says, or not what their own working gives."""

from collections.abc import Iterator
from itertools import pairwise

from reviewapp.checks.model import Family
from reviewapp.checks.money.explanations import Explanation
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, Measure, reckonings_in
from reviewapp.facts.account.working import Values, agrees, rounded
from reviewapp.facts.sources import CaseFile


def misstatement(figure: Figure, error: Explanation, right: Values, case: CaseFile) -> Fault | None:
    """`right` holds the corrections so far, with which the working may come out after all."""
    value = error.working.value(right)
    if agrees(value, figure):
        return None
    value = rounded(value, figure)
    slip = f" ({error.slip.value})" if error.slip else ""
    if (other := error.copied) is None:
        kind, found = Family.ARITHMETIC, f"the working gives {figure.show(value)}"
    elif other.source is case.letter:
        kind, found = Family.AMOUNT, f"elsewhere it has {figure.show(value)}"
    else:
        value = right.get(other, other.value)
        kind, found = Family.AMOUNT, f"{other.source.name} has {figure.show(value)}"
    return Fault(
        figure=figure,
        right=value,
        kind=kind,
        reason=f"The letter says {figure.show()}, but {found}{slip}.",
        working="" if other else error.working.show(figure, right),
        evidence=(other.evidence,) if other and other.source is not case.letter else (),
        is_arithmetic=any(each.result is figure for each in reckonings_in(case.letter)),
    )


def words_against_figures(case: CaseFile) -> Iterator[Fault]:
    """A sum written twice over, in words and then in figures, that differs between the two."""
    traces = traces_of(case)
    sums = [figure for figure in traces if figure.measure is Measure.MONEY]
    for first, second in pairwise(sums):
        between = case.letter.text[first.span.end : second.span.start]
        if first.in_words is second.in_words or first.value == second.value:
            continue
        if between.strip() not in ("(", "only (", "exactly ("):
            continue
        words, digits = (first, second) if first.in_words else (second, first)
        words_are_right = traces[words].is_explained and not traces[digits].is_explained
        wrong, right = (digits, words) if words_are_right else (words, digits)
        yield Fault(
            figure=wrong,
            right=right.value,
            kind=Family.AMOUNT,
            reason=f"The words say {words.show()} but the figures say {digits.show()}.",
            is_arithmetic=True,
        )
