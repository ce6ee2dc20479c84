"""Looking a letter's figure up in the sources, by its value and by what it is said to be."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from reviewapp.checks.money.explanations import CERTAIN, LIKELY, Explanation, copy_of
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.slips import Likeness
from reviewapp.facts.account import Figure, Measure, account_of, figures_in, invoice_keys, stems
from reviewapp.facts.account.marks import marks_of
from reviewapp.facts.sources import CaseFile, Kind, derived

SAME_INVOICE = 3  # Counts for as much as that many words in common.
UNEXPLAINED = 0.5  # The chance given to a figure that merely occurs in a source.
MOST_RIVALS = 400

# Words that go with any sum, and so do not say which.
COMMON_WORDS = stems("total balance due owe owed owing outstanding unpaid interest pay invoice")


_ORIGINALS = (Kind.INVOICE, Kind.CREDIT_NOTE, Kind.CONTRACT, Kind.AMENDMENT)


class Origins:
    def __init__(self, case: CaseFile) -> None:
        self.keys = invoice_keys(case)
        self._case = case
        reductions = account_of(case).reductions
        self._reductions = {each for entry in reductions for each in (entry.figure, *entry.also_in)}
        self._by_measure: dict[Measure, list[Figure]] = {measure: [] for measure in Measure}
        self._by_key: dict[str, list[Figure]] = defaultdict(list)
        self._rivals: dict[Figure, dict[Figure, float]] = {}
        figures = (figure for source in case.sources for figure in figures_in(source))
        for figure in sorted(figures, key=lambda figure: figure.value):
            self._by_measure[figure.measure].append(figure)
            self._by_key[self.keys.get(figure, "")].append(figure)

    def on_invoice(self, key: str | None) -> list[Figure]:
        return self._by_key[key] if key else []

    def between(self, measure: Measure, low: Decimal, high: Decimal) -> Sequence[Figure]:
        figures = self._by_measure[measure]
        first = bisect_left(figures, low, key=lambda figure: figure.value)
        return figures[first : bisect_right(figures, high, key=lambda figure: figure.value)]

    def rivals(self, figure: Figure) -> dict[Figure, float]:
        """The sources' figures of a like size and kind, each with its affinity to this one."""
        if figure not in self._rivals:
            alike = self.between(figure.measure, figure.value / 10, figure.value * 10)
            nearest = sorted(alike, key=lambda other: abs(other.value - figure.value))[:MOST_RIVALS]
            self._rivals[figure] = {
                other: affinity
                for other in (*nearest, *self.on_invoice(self.keys.get(figure)))
                if other.measure is figure.measure
                and (figure.measure is not Measure.COUNT or _counts_the_same(figure, other))
                and (affinity := self.affinity(figure, other)) >= 0
            }
        return self._rivals[figure]

    def affinity(self, figure: Figure, other: Figure) -> float:
        """How much there is to say that a letter's figure and a source's are of one thing."""
        key, other_key = self.keys.get(figure), self.keys.get(other)
        if key and other_key and key != other_key:
            return -1
        in_common = stems(figure.sentence) & stems(other.sentence)
        return (
            SAME_INVOICE * bool(key and other_key)
            + len(figure.words & other.words)
            + self.marks_in_common(figure, other)
            + 2 * (other in self._reductions and is_reduction(figure))
            + min(len(in_common), 4) / 4
            + (figure.measure is Measure.COUNT and _counts_the_same(figure, other))
        )

    def _standing(self, figure: Figure, other: Figure) -> tuple[bool, bool, float]:
        """Of the passages about the same thing, the original document's is the one to cite."""
        affinity = self.affinity(figure, other)
        is_original = other.source.kind in _ORIGINALS
        return affinity >= 1, other.value == figure.value, affinity + is_original

    def marks_in_common(self, figure: Figure, other: Figure) -> int:
        return len(marks_of(figure, self._case) & marks_of(other, self._case))

    def found(self, like: Likeness) -> Explanation | None:
        """The source's figure that this one repeats or rounds."""
        figure = like.figure
        leeway = like.tolerance if like.is_hedged or figure.precision >= 1 else 0
        same = self.between(figure.measure, figure.value - leeway, figure.value + leeway)
        if not same:
            return None
        best = max(same, key=lambda other: self._standing(figure, other))
        affinity = self.affinity(figure, best)
        is_a_bound = like.is_a_bound and best.value != figure.value
        if affinity >= (2 if figure.measure is Measure.COUNT else 1) and not is_a_bound:
            return Explanation(copy_of(best), CERTAIN)
        is_telling = affinity > 0 or (affinity == 0 and like.rarity > 100)
        return Explanation(copy_of(best), 2 * LIKELY if is_telling else UNEXPLAINED)


@derived
def origins_of(case: CaseFile) -> Origins:
    return Origins(case)


def _counts_the_same(count: Figure, other: Figure) -> bool:
    return not _unit(count).isdisjoint(_unit(other))


def _unit(count: Figure) -> frozenset[str]:
    """What is counted: the next words or, in a table, the heading and the row's label."""
    if count.column is not None:
        return count.words
    symbol = {count.unit} if count.tail[1:2].isupper() else set()
    return stems(" ".join([count.unit, *count.tail.split()[:2]])) | symbol
