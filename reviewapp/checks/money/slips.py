"""How near a figure is to another value, and how little that says when the figure is round."""

from decimal import Decimal
from enum import Enum
from functools import cached_property

from reviewapp.facts.account import Figure, Measure, cue
from reviewapp.facts.account.working import CENT, agrees

FEW_DIGITS = 3
SMALL_COUNT = 100  # Below it, every count looks like a slip for some other.
LOOSEST_ROUNDING = Decimal("0.1")

_ABOUT = cue(
    r"(?:about|approx(?:imately|\.)?|roughly|around|nearly|almost|some|circa|c\.|close to|~"
    r"|just (?:over|under)|estimated(?: at)?) ?\Z"
)
_BOUND = cue(
    r"(?:over|under|(?:more|less|fewer) than|in excess of|at (?:least|most)|above|below"
    r"|(?<!add )(?<!adds )up to|exceed(?:s|ing)?|(?:upwards|north|south) of) ?\Z"
)


class Slip(Enum):
    TRANSPOSED = "two digits are the wrong way round"
    DIGIT = "one digit differs"
    POINT = "the decimal point is out of place"


def last_digit(value: Decimal) -> Decimal:
    """The place of the last digit that is not a zero: 100 for 4,300."""
    return Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))


class Likeness:
    """The values that a figure could be a fair statement of, or a slip for."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        lead = figure.lead if figure.column is None else ""
        self.is_a_bound = bool(_BOUND.search(lead))
        self.is_hedged = self.is_a_bound or bool(_ABOUT.search(lead))
        self._digits = "".join(map(str, figure.value.normalize().as_tuple().digits))
        self.last_digit = last_digit(figure.value)

    @property
    def rarity(self) -> float:
        """About how many figures are as round as this one, and so how seldom one is hit by luck."""
        return max(float(self._digits) / (2 if self.is_hedged else 1), 1)

    @property
    def has_few_digits(self) -> bool:
        """Such a figure is one slip away from some other by chance."""
        return len(self._digits) <= FEW_DIGITS

    @cached_property
    def leeway(self) -> Decimal:
        """How far off a fairly rounded figure may be."""
        by_zeros = min(self.last_digit, self.figure.value * LOOSEST_ROUNDING)
        return max(by_zeros, self.figure.precision)

    @cached_property
    def tolerance(self) -> Decimal:
        precision = self.figure.precision
        if self.is_hedged:
            return self.leeway
        return CENT if precision == CENT else precision / 2

    def fits(self, value: Decimal) -> bool:
        if self.is_hedged:
            return abs(abs(value) - self.figure.value) <= self.leeway
        return agrees(value, self.figure)

    @cached_property
    def slips(self) -> dict[Decimal, Slip]:
        if self.figure.measure is Measure.COUNT and self.figure.value < SMALL_COUNT:
            return {}
        step = min(self.figure.precision, self.last_digit)
        digits = str(int(self.figure.value / step))
        shifted = (self.figure.value * 10, self.figure.value / 10) if len(digits) > 2 else ()
        found = dict.fromkeys(shifted, Slip.POINT)
        for place in range(len(digits)):
            for other in "0123456789":
                found[int(digits[:place] + other + digits[place + 1 :]) * step] = Slip.DIGIT
        for place in range(len(digits) - 1):
            pair = digits[place : place + 2]
            found[int(digits[:place] + pair[::-1] + digits[place + 2 :]) * step] = Slip.TRANSPOSED
        return {
            value: slip
            for value, slip in found.items()
            if (slip is Slip.POINT or len(str(int(value / step))) == len(digits) or value < 1)
            and value >= self.figure.value / 10
            and not self.fits(value)
        }

    def resembles(self, value: Decimal) -> bool:
        return self.fits(value) or value in self.slips

    def breadth(self, slip: Slip) -> int:
        """How many figures as round as this one are that kind of slip away from it."""
        places = len(self._digits)
        return {Slip.TRANSPOSED: max(places - 1, 2), Slip.DIGIT: 9 * places, Slip.POINT: 8}[slip]
