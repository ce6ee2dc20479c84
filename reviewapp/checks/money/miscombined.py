"""A result that has the right terms, but adds a payment or takes one term twice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from reviewapp.checks.money.announcements import is_called_a_result
from reviewapp.checks.money.explanations import PLAIN, Explanation
from reviewapp.checks.money.operands import paragraph_of
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.slips import Likeness
from reviewapp.facts.account import Figure, Measure, cue, is_recurring
from reviewapp.facts.account.working import signed_sum

LEAST_RARITY = 5_000  # Rounder sums combine by chance.

_OWED = cue(r"due|owe[ds]?|owing|balance|payable|outstanding|unpaid|arrears")
_TAKES_OFF = cue(r"after|less|credit\w*|deduct\w*|net of|allowing")
_DOUBLES = cue(r"two|twice|double\w*|both|each")
_BOTTOM_LINE = cue(r"^total")


def miscombined(
    like: Likeness, found: Iterable[Explanation], nearest: Sequence[Figure]
) -> Iterator[Explanation]:
    """`found` are the calculations that were searched for, sensible or not."""
    figure = like.figure
    is_telling = figure.measure is Measure.MONEY and like.rarity >= LEAST_RARITY
    if is_telling and is_called_a_result(figure) and _OWED.search(figure.lead):
        yield from _adding_a_payment(figure, found)
        yield from _doubling_a_total(figure, nearest)


def _adding_a_payment(figure: Figure, found: Iterable[Explanation]) -> Iterator[Explanation]:
    for each in found:
        working = each.working
        if not (each.fits and each.is_convincing and each.leads_up_to(figure)):
            continue
        terms = list(zip(working.formula.signs, working.operands, strict=False))
        added = [term for sign, term in terms if sign > 0 and is_reduction(term)]
        if 0 < len(added) < len(terms) and all(_TAKES_OFF.search(term.lead) for term in added):
            right = signed_sum((-1 if term in added else sign, term) for sign, term in terms)
            yield Explanation(right, PLAIN, fits=False)


def _doubling_a_total(figure: Figure, nearest: Sequence[Figure]) -> Iterator[Explanation]:
    if _DOUBLES.search(paragraph_of(figure).of(figure.source.text)):
        return
    earlier = (each for each in nearest if each.source is figure.source and each.span < figure.span)
    totals = [e for e in earlier if _BOTTOM_LINE.search(e.lead) and not is_recurring(e)]
    for once, twice in permutations(totals, 2):
        if once.value + 2 * twice.value == figure.value:
            yield Explanation(signed_sum([(1, once), (1, twice)]), PLAIN, fits=False)
