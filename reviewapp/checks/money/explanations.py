"""An account of where a figure in the letter came from, or should have."""

from dataclasses import dataclass

from reviewapp.checks.money.slips import Slip
from reviewapp.facts.account import Figure, Working
from reviewapp.facts.account.working import SAME

# Each is a rough chance that the explanation is a coincidence.
CERTAIN = 0.0
PLAIN = 0.015  # For what the words state outright.
LIKELY = 0.04  # For what rests on the words around a figure, and not on its digits.
ENOUGH_TO_VOUCH = 0.02
ENOUGH_TO_ACCUSE = 0.05
ENOUGH_TO_BELIEVE = 0.1
ENOUGH_TO_EXCUSE = 0.25


@dataclass(frozen=True, slots=True)
class Explanation:
    working: Working
    chance: float
    fits: bool = True  # False if the figure is not what the working gives.
    slip: Slip | None = None

    @property
    def is_convincing(self) -> bool:
        return self.chance <= (ENOUGH_TO_BELIEVE if self.fits else ENOUGH_TO_ACCUSE)

    @property
    def copied(self) -> Figure | None:
        return self.working.operands[0] if self.working.is_copy else None


def copy_of(figure: Figure) -> Working:
    return Working(SAME, (figure,))
