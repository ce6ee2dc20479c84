"""Looking a letter's figure up in the sources, by its value and by what it is said to be."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from reviewapp.checks.money.explanations import CERTAIN, LIKELY, Explanation, copy_of
from reviewapp.checks.money.slips import Likeness
from reviewapp.facts.account import (
    Column,
    Figure,
    Measure,
    account_of,
    column_role,
    cue,
    figures_in,
    invoice_keys,
    stems,
)
from reviewapp.facts.sources import CaseFile, derived

SAME_INVOICE = 3  # Counts for as much as that many words in common.
NAMING_WORDS = 6  # Before a figure; those further off are about something else.
LEAST_NAMING_WORDS = 2
UNEXPLAINED = 0.5  # The chance given to a figure that merely occurs in a source.

_FACE_VALUE = cue(
    r"(?:for|in the (?:total )?(?:amount|sum) of|total(?:s|l?ing|l?ed)|came to|billed|[(:–—-]) ?\Z"
)
_OPINION = cue(
    r"offer\w*|propos\w+|accept|settle\w*|compromise|estimat\w+|would|could|might|expect\w*"
    r"|instal+ments?|quot\w+|budget\w*"
)
COMMON_WORDS = stems("total balance due owe owed owing outstanding unpaid interest pay invoice")
_FACE_VALUE_COLUMNS = (Column.AMOUNT, Column.BILLED, Column.BALANCE)


class Origins:
    def __init__(self, case: CaseFile) -> None:
        self.keys = invoice_keys(case)
        self._account = account_of(case)
        self._in_letter = {(each.measure, each.value) for each in figures_in(case.letter)}
        self._by_measure: dict[Measure, list[Figure]] = {measure: [] for measure in Measure}
        self._by_key: dict[str, list[Figure]] = defaultdict(list)
        figures = (figure for source in case.sources for figure in figures_in(source))
        for figure in sorted(figures, key=lambda figure: figure.value):
            self._by_measure[figure.measure].append(figure)
            self._by_key[self.keys.get(figure, "")].append(figure)

    def on_invoice(self, key: str | None) -> list[Figure]:
        return self._by_key[key] if key else []

    def counts_like(self, figure: Figure) -> list[Figure]:
        """The sources' counts of the same thing as a count in the letter."""
        counts = self._by_measure[Measure.COUNT] if figure.measure is Measure.COUNT else []
        return [other for other in counts if _unit(figure) & _unit(other)]

    def between(self, measure: Measure, low: Decimal, high: Decimal) -> Sequence[Figure]:
        figures = self._by_measure[measure]
        first = bisect_left(figures, low, key=lambda figure: figure.value)
        return figures[first : bisect_right(figures, high, key=lambda figure: figure.value)]

    def affinity(self, figure: Figure, other: Figure) -> float:
        """How much there is to say that a letter's figure and a source's are of one thing."""
        key, other_key = self.keys.get(figure), self.keys.get(other)
        if key and other_key and key != other_key:
            return -1
        in_common = stems(figure.sentence) & stems(other.sentence)
        return (
            SAME_INVOICE * bool(key and other_key)
            + len(figure.words & other.words)
            + min(len(in_common), 4) / 4
            + (figure.measure is Measure.COUNT and bool(_unit(figure) & _unit(other)))
        )

    def found(self, like: Likeness) -> Explanation | None:
        """The source's figure that this one repeats or rounds."""
        figure = like.figure
        leeway = like.tolerance if like.is_hedged or figure.precision >= 1 else 0
        same = self.between(figure.measure, figure.value - leeway, figure.value + leeway)
        if not same:
            return None
        best = max(
            same, key=lambda other: (self.affinity(figure, other), other.value == figure.value)
        )
        affinity = self.affinity(figure, best)
        if affinity >= (2 if figure.measure is Measure.COUNT else 1):
            return Explanation(copy_of(best), CERTAIN)
        is_telling = affinity > 0 or (affinity == 0 and like.rarity > 100)
        return Explanation(copy_of(best), 2 * LIKELY if is_telling else UNEXPLAINED)

    def misquoted(self, like: Likeness) -> Iterator[Explanation]:
        """The source's figures that this one may be a wrong statement of."""
        figure = like.figure
        rivals = {
            other: self.affinity(figure, other)
            for other in self.between(figure.measure, figure.value / 10, figure.value * 10)
            if figure.measure is not Measure.COUNT or _unit(figure) & _unit(other)
        }
        yield from self._slips(like, rivals)
        if not like.is_hedged and not _OPINION.search(figure.sentence):
            yield from self._face_value(figure)
            yield from self._namesake(like, rivals)

    def _slips(self, like: Likeness, rivals: dict[Figure, float]) -> Iterator[Explanation]:
        for other, affinity in rivals.items():
            slip = like.slips.get(other.value)
            if slip and affinity >= 0:
                as_likely = {each.value for each, rival in rivals.items() if rival >= affinity}
                # A letter that gives both figures usually means two things by them.
                both = 4 if (other.measure, other.value) in self._in_letter and affinity < 2 else 1
                chance = both * like.breadth(slip) * len(as_likely) / like.rarity / (1 + affinity)
                yield Explanation(copy_of(other), chance, fits=False, slip=slip)

    def _face_value(self, figure: Figure) -> Iterator[Explanation]:
        """The invoice's total, where the figure is given as that."""
        key = self.keys.get(figure, "")
        invoice = self._account.invoices.get(key)
        if invoice and figure.measure is Measure.MONEY and self.is_face_value(figure):
            is_comparable = invoice.amount / 2 <= figure.value <= invoice.amount * 2
            if is_comparable and figure.value != invoice.amount:
                yield Explanation(copy_of(invoice.figure), LIKELY, fits=False)

    def is_face_value(self, figure: Figure) -> bool:
        if figure.column is not None:
            return column_role(figure.tail) in _FACE_VALUE_COLUMNS
        names_one = len(self._account.keys_in(figure.lead)) == 1
        return names_one and bool(_FACE_VALUE.search(figure.lead))

    def _namesake(self, like: Likeness, rivals: dict[Figure, float]) -> Iterator[Explanation]:
        """The one figure that the sources describe in the same words."""
        figure = like.figure
        name = _name(figure) - COMMON_WORDS
        shared = {
            other: len(name & other.words) + (affinity >= SAME_INVOICE)
            for other, affinity in rivals.items()
            if affinity >= 0 and other.value / 2 <= figure.value <= other.value * 2
        }
        most = max(shared.values(), default=0)
        best = [other for other, count in shared.items() if count == most]
        # The word that a count counts is shared by all its rivals, and so tells nothing.
        if (
            most < LEAST_NAMING_WORDS + (figure.measure is Measure.COUNT)
            or len({other.value for other in best}) > 1
        ):
            return
        other = max(best, key=rivals.__getitem__)
        is_rounded = abs(other.value - figure.value) < like.leeway / 2
        if not is_rounded and (other.measure, other.value) not in self._in_letter:
            slip = like.slips.get(other.value)
            yield Explanation(copy_of(other), LIKELY, fits=False, slip=slip)


@derived
def origins_of(case: CaseFile) -> Origins:
    return Origins(case)


def _name(figure: Figure) -> frozenset[str]:
    if figure.column is not None:
        return figure.words
    return stems(" ".join([*figure.lead.split()[-NAMING_WORDS:], *figure.tail.split()[:3]]))


def _unit(count: Figure) -> frozenset[str]:
    """What is counted: the next word or, in a table, the heading and the row's label."""
    if count.column is not None:
        return count.words
    symbol = {count.unit} if 0 < len(count.unit) < 3 and not count.tail.islower() else set()
    return stems(" ".join([count.unit, *count.tail.split()[:2]])) | symbol
