"""The figures that another may have been worked out from, the likeliest first."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import combinations, islice

from reviewapp.checks.money.origins import COMMON_WORDS, origins_of
from reviewapp.documents.model import Span
from reviewapp.facts.account import (
    Figure,
    Measure,
    cue,
    figures_in,
    filed_invoices,
    grids_in,
    invoices_named,
    is_total,
    stems,
)
from reviewapp.facts.account.numbering import Token
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import mentions_of, within
from reviewapp.facts.sources import CaseFile, Kind, derived

POOL_SIZES = {"m": 20, "n": 10, "d": 8, "k": 5, "q": 5, "r": 5, "y": 3, "o": 2}
FROM_SOURCES = 3
LONGEST_SHORT_TABLE = 6  # The rows of a longer one reach the prose only through its totals.
MOST_DATES = 4

# Counts that go without saying, and the words that imply them.
_IMPLIED = {
    2: cue("half|both|twice|double[ds]?"),
    12: cue(r"(?:annual|year|month)\w*"),
    4: cue(r"quarter\w*"),
    3: cue(r"quarter\w*"),
    52: cue(r"week\w*"),
    365: cue("days?|daily"),
    30: cue("days?|daily"),
}
_EACH_INVOICE = cue("(?:each|every|per) (?:\\w+ )?(?:invoice|bill|debt)")
_IN_DAYS = (30, 365)
_KINDS: dict[str, Callable[[Figure], bool]] = {
    "m": lambda figure: figure.measure is Measure.MONEY,
    "n": lambda figure: figure.measure is Measure.COUNT and figure.value != 1,
    "d": lambda figure: figure.unit == "day" and figure.measure is Measure.COUNT,
    "k": lambda figure: figure.measure is Measure.COUNT and _is_in_months(figure),
    "q": lambda figure: figure.measure is Measure.COUNT and figure.unit != "day",
    "r": lambda figure: figure.measure is Measure.PERCENT,
    "y": lambda figure: figure.measure is Measure.PERCENT and figure.unit in ("year", ""),
    "o": lambda figure: figure.measure is Measure.PERCENT and figure.unit == "month",
}

Pools = dict[str, list[Figure]]


def _is_in_months(count: Figure) -> bool:
    return count.unit == "month" or (count.column is not None and "month" in stems(count.tail))


def paragraph_of(figure: Figure) -> Span:
    text = figure.source.text
    end = text.find("\n", figure.span.end)
    return Span(text.rfind("\n", 0, figure.span.start) + 1, end if end >= 0 else len(text))


def pools_for(figure: Figure, case: CaseFile) -> Pools:
    """For each kind of operand that a recipe takes, one figure for each value."""
    places = list(_places(figure, case))
    pools: Pools = {}
    for kind, accepts in _KINDS.items():
        first: dict[Decimal, Figure] = {}
        for figures, most in places:
            usable = (
                each
                for each in figures
                if accepts(each) and each.value and each.value not in first
                if (each.measure, each.value) != (figure.measure, figure.value)
            )
            for each in islice(usable, most):
                first[each.value] = each
        pools[kind] = list(first.values())[: POOL_SIZES[kind]]
    return pools


def _places(figure: Figure, case: CaseFile) -> Iterator[tuple[Sequence[Figure], int | None]]:
    """Where to look, in order, and how many figures of a kind to take from each place."""
    origins, paragraph = origins_of(case), paragraph_of(figure)
    words = paragraph.of(case.letter.text)
    beside = _nearest_first(within(figures_in(case.letter), paragraph), figure)
    elsewhere = _nearest_first(_outside_long_tables(case), figure)
    name, rivals = figure.words - COMMON_WORDS, origins.rivals(figure)
    akin = sorted((each for each in rivals if rivals[each] > 1), key=lambda each: -rivals[each])
    yield beside, 3
    yield [each for each in elsewhere if name & each.words and each.span < figure.span], 1
    yield beside, None
    yield list(_counted(figure, paragraph, case)), None
    yield elsewhere, 2
    yield [each for each in elsewhere if each.column is not None], 2
    yield elsewhere, 2
    yield origins.on_invoice(origins.keys.get(figure))[::-1], None
    yield list(_days_between(figure, paragraph, case)), None
    yield _agreed(stems(words) | figure.words, case), FROM_SOURCES
    yield akin, FROM_SOURCES
    yield (
        [
            _implied(figure, n, "day" if n in _IN_DAYS else "")
            for n, sign in _IMPLIED.items()
            if sign.search(figure.sentence)
        ],
        3,
    )
    yield elsewhere, None


def _nearest_first(figures: Iterable[Figure], figure: Figure) -> list[Figure]:
    """A result usually follows its working, so what comes after it counts as further off."""

    def distance(other: Figure) -> int:
        gap = other.span.start - figure.span.start
        return -gap if gap < 0 else 3 * gap

    return sorted(figures, key=distance)


@derived
def _outside_long_tables(case: CaseFile) -> list[Figure]:
    """A table's items count for less than its totals, and only where it is short."""
    items = {
        figure
        for grid in grids_in(case.letter)
        if len(grid.rows) > LONGEST_SHORT_TABLE
        or (len(grid.figure_columns) > 1 and is_total(grid.rows[-1]))
        for row in grid.rows
        if not is_total(row) and len(grid.figure_columns) > 1
        for figure in row.figures.values()
    }
    return [figure for figure in figures_in(case.letter) if figure not in items]


@derived
def _terms(case: CaseFile) -> list[Figure]:
    """A contract's sums, and the percentages of every source."""
    return [
        figure
        for source in case.sources
        for figure in figures_in(source)
        if figure.measure is Measure.PERCENT
        or (figure.measure is Measure.MONEY and source.kind in (Kind.CONTRACT, Kind.AMENDMENT))
    ]


def _agreed(words: frozenset[str], case: CaseFile) -> list[Figure]:
    shared = {figure: len(words & figure.words) for figure in _terms(case)}
    return sorted(filter(shared.get, shared), key=lambda figure: -shared[figure])


@derived
def _named(case: CaseFile) -> list[Token]:
    return invoices_named(case.letter, case)


def _counted(figure: Figure, paragraph: Span, case: CaseFile) -> Iterator[Figure]:
    """The number of invoices that the paragraph lists, or that the letter does."""
    named = within(_named(case), paragraph)
    if not named and _EACH_INVOICE.search(figure.sentence):
        named = _named(case)
    if count := len({token.key for token in named}):
        yield _implied(figure, count)


def _days_between(figure: Figure, paragraph: Span, case: CaseFile) -> Iterator[Figure]:
    today = send_date(case)
    if not today:
        return
    key = origins_of(case).keys.get(figure)
    due = [
        filed.invoice.due_date.value
        for filed in filed_invoices(case)
        if filed.key == key and filed.invoice.due_date
    ]
    named = (
        each.nearest(today) for each in within(mentions_of(case.letter, case).dates, paragraph)
    )
    days: list[datetime.date] = [today, *due, *filter(None, named)]
    gaps = [abs((a - b).days) for a, b in combinations(days[: MOST_DATES + 1], 2)]
    yield from (_implied(figure, gap + extra, "day") for extra in (0, 1) for gap in gaps)


def _implied(figure: Figure, count: int, unit: str = "") -> Figure:
    """A count that the letter does not write out. It has no characters of its own."""
    return Figure(
        source=figure.source,
        span=Span(figure.span.start, figure.span.start),
        passage=figure.passage,
        measure=Measure.COUNT,
        value=Decimal(count),
        unit=unit,
    )
