"""A calculation on figures, which can be shown and can be done again with other values."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation
from operator import mul
from types import MappingProxyType

from reviewapp.documents.model import Span
from reviewapp.facts.account.figures import Figure, Measure

CENT = Decimal("0.01")
MOST_TERMS_SHOWN = 12

Values = Mapping[Figure, Decimal]
AS_WRITTEN: Values = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Formula:
    template: str  # Such as "{0} × {1}".
    compute: Callable[..., Decimal]
    signs: tuple[int, ...] = ()  # For a plain sum: whether each operand is added or taken away.


@dataclass(frozen=True, slots=True)
class Working:
    formula: Formula
    operands: tuple[Figure, ...]

    @property
    def is_copy(self) -> bool:
        return len(self.operands) == len(self.formula.signs) == 1

    @property
    def subtracts(self) -> bool:
        return -1 in self.formula.signs

    def value(self, values: Values = AS_WRITTEN) -> Decimal:
        """`values` stand in for the operands that they name. Dividing by nothing gives nothing."""
        try:
            return self.formula.compute(*(values.get(each, each.value) for each in self.operands))
        except (ZeroDivisionError, InvalidOperation):
            return Decimal()

    def show(self, result: Figure, values: Values = AS_WRITTEN) -> str:
        shown = (
            each.show(values.get(each)) if each.currency else _bare(each, result, values)
            for each in self.operands
        )
        answer = result.show(rounded(self.value(values), result))
        if self.is_copy:
            return answer
        return f"{self.formula.template.format(*shown)} = {answer}"


@dataclass(frozen=True, slots=True)
class Reckoning:
    """A figure that its own document presents as the result of others."""

    result: Figure
    working: Working
    span: Span  # From the first operand's row to the result's.

    @property
    def expected(self) -> Decimal:
        return rounded(self.working.value(), self.result)

    @property
    def holds(self) -> bool:
        return agrees(self.working.value(), self.result)


def reckoning(result: Figure, working: Working) -> Reckoning:
    passages = [figure.passage for figure in (result, *working.operands)]
    return Reckoning(result, working, Span(min(passages).start, max(passages).end))


def agrees(computed: Decimal, figure: Figure) -> bool:
    """Whether a figure is that value as far as it is written, give or take a rounded cent."""
    gap = abs(abs(computed) - figure.value)
    return gap <= CENT if figure.precision == CENT else gap <= figure.precision / 2


def rounded(value: Decimal, like: Figure) -> Decimal:
    """Money goes to the cent; anything else to the last place of the figure that it stands for."""
    places = min(like.precision, CENT if like.measure is Measure.MONEY else Decimal(1))
    return abs(value).quantize(places, ROUND_HALF_UP)


def signed_sum(terms: Iterable[tuple[int, Figure]]) -> Working:
    """Terms are (1 or -1, figure). Those that are added come first."""
    signs, operands = zip(*sorted(terms, key=lambda term: -term[0]), strict=True)
    return Working(sum_formula(signs), operands)


def plus(first: Working, second: Working) -> Working:
    """Two workings added. The first's terms keep their signs."""
    count = len(first.operands)
    later = (f"{{{count + place}}}" for place in range(len(second.operands)))

    def add(*values: Decimal) -> Decimal:
        return first.formula.compute(*values[:count]) + second.formula.compute(*values[count:])

    template = f"{first.formula.template} + {second.formula.template.format(*later)}"
    return Working(Formula(template, add, first.formula.signs), first.operands + second.operands)


def sum_formula(signs: tuple[int, ...]) -> Formula:
    parts = [f"{'+' if sign > 0 else '−'} {{{place}}}" for place, sign in enumerate(signs)]
    if len(parts) > MOST_TERMS_SHOWN:
        parts[3:-1] = [f"… ({len(parts) - 4} more)"]

    def add_up(*values: Decimal) -> Decimal:
        return sum(map(mul, signs[1:], values[1:]), signs[0] * values[0])

    return Formula(" ".join(parts).removeprefix("+ "), add_up, signs)


def _bare(operand: Figure, result: Figure, values: Values) -> str:
    """A sum from a table with no currency takes that of its result."""
    is_alike = operand.measure is result.measure
    return (result if is_alike else operand).show(values.get(operand, operand.value))


SAME = sum_formula((1,))
TIMES = Formula("{0} × {1}", mul)
PERCENT_OF = Formula("{0} × {1}", lambda amount, rate: amount * rate / 100)
