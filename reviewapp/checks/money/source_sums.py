"""Sources that do not add up in themselves."""

from collections.abc import Iterator
from decimal import Decimal

from reviewapp.checks.model import Family
from reviewapp.checks.money.faults import Fault
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, Reckoning, cue, reckonings_in
from reviewapp.facts.account.working import rounded
from reviewapp.facts.sources import CaseFile, Evidence, Source

LONGEST_PASSAGE = 700
MOST_FOLLOWED = 50  # Errors in one source.

_ADDED_UP = cue(r"\A(?:the|these|those)(?: \w+)? (?:lines|items|charges) add up to")


def miscast_figures(case: CaseFile) -> Iterator[Fault]:
    """Each wrong result in a source and all that follows from it, unless the letter corrects it."""
    traces = traces_of(case).values()
    used = {figure.value for each in traces for figure in (each.figure, *each.rests_on)}
    for source in case.sources:
        broken = [each for each in reckonings_in(source, case) if not each.holds]
        for each in broken[:MOST_FOLLOWED]:
            spoilt = _consequences(source, each)
            if _is_made_good(source, each):
                continue
            if _is_corrected(each, spoilt, case):
                yield from _given_as_the_sum(each, case)
                continue
            for figure in (figure for figure in spoilt if figure.value in used):
                yield from (_fault(copy, spoilt[figure], each) for copy in _copies(figure, case))


def _given_as_the_sum(broken: Reckoning, case: CaseFile) -> Iterator[Fault]:
    """A letter that corrects a total may quote it, but not as what the lines add up to."""
    for figure in traces_of(case):
        is_vouched_for = _ADDED_UP.fullmatch(figure.lead.strip()) and figure.tail == "."
        if (
            figure.value == broken.result.value
            and is_vouched_for
            and _ADDED_UP.match(figure.sentence)
        ):
            yield _fault(figure, broken.expected, broken)


def _is_corrected(broken: Reckoning, spoilt: dict[Figure, Decimal], case: CaseFile) -> bool:
    """Whether the letter gives the right figure, or the size of the error, for that invoice."""
    keys, right = origins_of(case).keys, set(spoilt.values())
    gaps = {abs(value - figure.value) for figure, value in spoilt.items()}
    return any(
        figure.value in right or (figure.value in gaps and not trace.is_said_of_the_same)
        for figure, trace in traces_of(case).items()
        if not trace.is_said_of_the_same or keys.get(figure) in (None, keys.get(broken.result))
    )


def describe(broken: Reckoning) -> str:
    result = broken.result
    label = f" for “{result.lead.strip(' :')}”" if 0 < len(result.lead) <= 40 else ""
    return (
        f"{result.source.name} does not add up: it shows {result.show()}{label}, "
        f"where its own figures give {result.show(broken.expected)}."
    )


def _consequences(source: Source, broken: Reckoning) -> dict[Figure, Decimal]:
    right = {broken.result: broken.expected}
    for later in sorted(reckonings_in(source), key=lambda each: each.result.span):
        if later.holds and not right.keys().isdisjoint(later.working.operands):
            right.setdefault(later.result, rounded(later.working.value(right), later.result))
    return right


def _is_made_good(source: Source, broken: Reckoning) -> bool:
    """Whether it only seems wrong because it was worked from an earlier slip's right value."""
    earlier = {
        each.result: each.expected
        for each in reckonings_in(source)
        if not each.holds and each.result in broken.working.operands
    }
    return (
        bool(earlier)
        and rounded(broken.working.value(earlier), broken.result) == broken.result.value
    )


def _copies(figure: Figure, case: CaseFile) -> list[Figure]:
    """The figure, and its repetitions in other places such as a ledger or an e-mail."""
    origins = origins_of(case)
    sound = {each.result for each in reckonings_in(figure.source) if each.holds}
    return [
        other
        for other in origins.between(figure.measure, figure.value, figure.value)
        if other is figure
        or (other not in sound and origins.affinity(figure, other) >= 0 and other.column is None)
        or origins.keys.get(other, "?") == origins.keys.get(figure)
    ]


def _fault(figure: Figure, right: Decimal, broken: Reckoning) -> Fault:
    return Fault(
        figure=figure,
        right=right,
        kind=Family.SOURCE_ARITHMETIC,
        reason=describe(broken),
        working=broken.working.show(broken.result),
        evidence=(cited(broken),),
        is_arithmetic=True,
    )


def cited(broken: Reckoning) -> Evidence:
    """The rows of the sum, or only its result where they run to more than a page would show."""
    is_short = broken.span.end - broken.span.start <= LONGEST_PASSAGE
    return broken.result.source.cite(broken.span) if is_short else broken.result.evidence
