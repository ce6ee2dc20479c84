"""The source's figure that an untraced figure was meant to be."""

from collections.abc import Iterator
from decimal import Decimal

from reviewapp.checks.money.announcements import is_called_a_result
from reviewapp.checks.money.explanations import LIKELY, PLAIN, Explanation, copy_of
from reviewapp.checks.money.operands import paragraph_of
from reviewapp.checks.money.origins import COMMON_WORDS, SAME_INVOICE, origins_of
from reviewapp.checks.money.recipes import is_reduction
from reviewapp.checks.money.slips import Likeness, Slip
from reviewapp.facts.account import (
    Column,
    Figure,
    Measure,
    account_of,
    column_role,
    cue,
    figures_in,
    invoices_named,
    reckonings_in,
    stems,
)
from reviewapp.facts.mentions import mentions_of, within
from reviewapp.facts.sources import CaseFile, derived

NAMING_WORDS = 6  # Before a figure; those further off are about something else.
ENOUGH_OF_A_NAME = 2
WIDEST_MISQUOTE = 2  # Times larger or smaller.

_FACE_VALUE = cue(
    r"(?:for|in the (?:total )?(?:amount|sum) of|total(?:s|l?ing|l?ed)|came to|billed"
    r"|[(:–—-]) ?\Z"
)
_FACE_VALUE_COLUMNS = (Column.AMOUNT, Column.BILLED, Column.BALANCE)
_FOR_EACH = cue("each|every|per|daily|weekly|monthly|an? (?:hour|day|week|month)")
_NEXT_TERM = cue("plus|less|minus|and|with|but")
_ORIGINALLY = cue(r"(?:invoice|bill),?(?: which)?(?: was)? originally(?: for)? ?\Z")
_OPINION = cue(
    r"offer\w*|propos\w+|settle\w*|compromise|estimate[ds]?(?= at| that)|would|could|might"
    r"|expect\w*|instal+ments?|quot\w+|budget\w*|(?:prepared|willing) to"
)
# A matter has one of each, so the word alone names the sum.
_NAMES_BY_ITSELF = stems("deposit retainer retainage cap premium salary bond")


def misquotes(like: Likeness, case: CaseFile, *, occurs: bool) -> Iterator[Explanation]:
    """A figure that `occurs` in some source is not faulted merely for its name."""
    yield from _slips(like, case)
    figure = like.figure
    if like.is_a_bound or _OPINION.search(figure.sentence):
        return
    namesakes = () if occurs else (*_namesake(like, case), *_before_reduction(figure, case))
    for chance, other in (*_face_value(like, case), *_reduction(figure, case), *namesakes):
        is_rounded = like.fits(other.value) or abs(other.value - figure.value) <= like.leeway / 2
        if not is_rounded:
            yield Explanation(copy_of(other), chance, False, like.slips.get(other.value))


@derived
def _in_letter(case: CaseFile) -> set[tuple[Measure, Decimal]]:
    return {(figure.measure, figure.value) for figure in figures_in(case.letter)}


def _is_contrasted(figure: Figure, other: Figure) -> bool:
    """Its paragraph, or any sentence, that gives both figures means two things by them."""
    figures = figures_in(figure.source)
    repeats = (each for each in figures if each.value == figure.value and each.column is None)
    places = (paragraph_of(figure), *(each.passage for each in repeats))
    beside = (each for place in places for each in within(figures, place))
    return any((each.measure, each.value) == (other.measure, other.value) for each in beside)


def _slips(like: Likeness, case: CaseFile) -> Iterator[Explanation]:
    rivals = origins_of(case).rivals(like.figure)
    for other, affinity in rivals.items():
        slip = like.slips.get(other.value)
        if not slip or _is_contrasted(like.figure, other) or _is_corrected(like, other, case):
            continue
        if _is_telling(like, slip, affinity):
            as_likely = len({each.value for each, rival in rivals.items() if rival >= affinity})
            is_used = (other.measure, other.value) in _in_letter(case)
            if is_used and slip is Slip.POINT:
                continue  # A sum and a tenth of it often stand side by side.
            if slip is Slip.DIGIT and _may_be_adjusted(like, other, case):
                continue
            chance = like.breadth(slip) * as_likely / like.rarity / (1 + affinity)
            yield Explanation(
                copy_of(other), chance * (4 if is_used and affinity < 2 else 1), False, slip
            )


def _is_corrected(like: Likeness, other: Figure, case: CaseFile) -> bool:
    """The gap is a sum that the letter gives, or the size of a slip in some source."""
    gap = abs(other.value - like.figure.value)
    is_given = other.measure is Measure.MONEY and (other.measure, gap) in _in_letter(case)
    reckonings = (each for source in case.sources for each in reckonings_in(source, case))
    return is_given or any(abs(each.expected - each.result.value) == gap for each in reckonings)


def _may_be_adjusted(like: Likeness, other: Figure, case: CaseFile) -> bool:
    """Adding or taking off a round sum also changes just one digit."""
    measure, gap = other.measure, abs(other.value - like.figure.value)
    is_known = (measure, gap) in _in_letter(case) or origins_of(case).between(measure, gap, gap)
    return like.has_few_digits or Likeness(other).has_few_digits or bool(is_known)


def _is_telling(like: Likeness, slip: Slip, affinity: float) -> bool:
    """A result, a count or a percentage is often worked out, and resembles another by chance."""
    figure = like.figure
    if slip is Slip.DIGIT and not _NEXT_TERM.split(figure.lead)[-1].strip():
        return False  # The words before "plus" name some other sum.
    if slip is Slip.POINT:
        return affinity >= SAME_INVOICE and not is_called_a_result(figure)
    if figure.measure is not Measure.MONEY:
        return affinity >= (SAME_INVOICE if slip is Slip.DIGIT else 2)
    return affinity >= 2 or not (like.has_few_digits and is_called_a_result(figure))


def _is_comparable(figure: Figure, other: Figure) -> bool:
    return other.value / WIDEST_MISQUOTE <= figure.value <= other.value * WIDEST_MISQUOTE


def _face_value(like: Likeness, case: CaseFile) -> Iterator[tuple[float, Figure]]:
    """The invoice's total, where the figure is given as that."""
    figure, account = like.figure, account_of(case)
    invoice = account.invoices.get(origins_of(case).keys.get(figure, ""))
    if figure.measure is not Measure.MONEY or not invoice:
        return
    if not _is_comparable(figure, invoice.figure):
        return
    if figure.column is None:
        if len(account.keys_in(figure.lead)) == 1 and _FACE_VALUE.search(figure.lead):
            yield PLAIN, invoice.figure
    elif column_role(figure.tail) in _FACE_VALUE_COLUMNS:
        # A row may rightly claim less than its invoice, for a reason that the table does not give.
        may_be_net = figure.value < invoice.amount and invoice.amount not in like.slips
        yield LIKELY if may_be_net else PLAIN, invoice.figure


def _before_reduction(figure: Figure, case: CaseFile) -> Iterator[tuple[float, Figure]]:
    """What an invoice first was, where it is known only by the credit or payment set against it."""
    if figure.measure is not Measure.MONEY or not _ORIGINALLY.search(figure.lead):
        return
    account = account_of(case)
    beside = {each.value for each in within(figures_in(case.letter), figure.passage)}
    keys = {key for entry in account.reductions if entry.amount in beside for key in entry.against}
    invoice = account.invoices.get(keys.pop()) if len(keys) == 1 else None
    if invoice and _is_comparable(figure, invoice.figure):
        yield PLAIN, invoice.figure


def _reduction(figure: Figure, case: CaseFile) -> Iterator[tuple[float, Figure]]:
    """The payment or credit of the day that the sentence names, or the only one that there is."""
    if figure.measure is not Measure.MONEY or not is_reduction(figure):
        return
    named = {token.key for token in invoices_named(case.letter, case)}
    unquoted = [
        entry
        for entry in account_of(case).reductions
        if (Measure.MONEY, entry.amount) not in _in_letter(case)
    ]
    days = within(mentions_of(case.letter, case).dates, figure.passage)
    that_day = [
        each for each in unquoted if each.date and any(d.day and d.matches(each.date) for d in days)
    ]
    on_these = [each for each in unquoted if not named.isdisjoint(each.against)]
    for entries in (that_day, on_these):
        if len(entries) == 1 and _is_comparable(figure, entries[0].figure):
            yield PLAIN if entries is that_day else LIKELY, entries[0].figure


def _namesake(like: Likeness, case: CaseFile) -> Iterator[tuple[float, Figure]]:
    """The one figure that the sources describe in the same words."""
    figure = like.figure
    if figure.column is None and (is_called_a_result(figure) or "%" in figure.lead[-40:]):
        return  # It was worked out, and was never meant to be the source's figure.
    scores = _name_scores(like, case)
    best = max(scores.values(), default=0)
    namesakes = [other for other, score in scores.items() if score == best]
    if best < ENOUGH_OF_A_NAME or len({other.value for other in namesakes}) > 1:
        return
    other = max(namesakes, key=origins_of(case).rivals(figure).__getitem__)
    may_sum_rows = figure.measure is not Measure.MONEY and other.column is not None
    if may_sum_rows and other.value not in like.slips:
        return
    if figure.value % other.value == 0 and _FOR_EACH.search(other.sentence):
        return  # So many times the price of one.
    is_full_name = best > ENOUGH_OF_A_NAME
    is_used = (other.measure, other.value) in _in_letter(case)
    is_plausible = _is_comparable(figure, other) and not _is_contrasted(figure, other)
    if is_plausible and (is_full_name or not is_used):
        yield PLAIN if is_full_name and not is_used else LIKELY, other


def _name_scores(like: Likeness, case: CaseFile) -> dict[Figure, float]:
    """How fully each of the sources' figures answers to the words that name this one."""
    figure, origins = like.figure, origins_of(case)
    name = _name(figure) - COMMON_WORDS
    return {
        other: len(shared)
        + len(shared & _NAMES_BY_ITSELF)
        + origins.marks_in_common(figure, other)
        + (affinity >= SAME_INVOICE and figure in origins.keys)
        # All the rivals of a count share the word for what is counted.
        - (figure.measure is Measure.COUNT)
        + (other.value in like.slips) / 2
        for other, affinity in origins.rivals(figure).items()
        if (shared := name & other.words)
    }


def _name(figure: Figure) -> frozenset[str]:
    if figure.column is not None:
        return figure.words
    lead = _NEXT_TERM.split(figure.lead)[-1]
    return stems(" ".join([*lead.split()[-NAMING_WORDS:], *figure.tail.split()[:4]]))
