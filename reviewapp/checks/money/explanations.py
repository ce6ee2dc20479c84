"""An account of where a figure in the letter came from, or should have."""

from dataclasses import dataclass

from reviewapp.checks.money.slips import Slip
from reviewapp.facts.account import Figure, Working
from reviewapp.facts.account.working import SAME
from reviewapp.facts.sources import Source

# Each is a rough chance that an explanation is a coincidence.
CERTAIN = 0.0
PLAIN = 0.015  # For what the words state outright.
LIKELY = 0.04  # For what the words only suggest.

BEYOND_DOUBT = 0.002
ENOUGH_TO_VOUCH = 0.02  # To show the figure as verified.
ENOUGH_TO_ACCUSE = 0.05
ENOUGH_TO_BELIEVE = 0.1  # To build on the figure.
ENOUGH_TO_EXCUSE = 0.25  # To raise no finding on weak grounds.
CLEAR_MARGIN = 5  # Times likelier than a fit, for an error to prevail over it.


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
    def is_sure(self) -> bool:
        return self.fits and self.chance <= ENOUGH_TO_VOUCH

    @property
    def is_glaring(self) -> bool:
        return not self.fits and not self.copied and self.chance <= BEYOND_DOUBT

    @property
    def is_a_hunch(self) -> bool:
        """Whether only loose wording ties the figure to another, and no slip explains the gap."""
        return not self.fits and bool(self.copied) and not self.slip and self.chance >= LIKELY

    @property
    def copied(self) -> Figure | None:
        return self.working.operands[0] if self.working.is_copy else None

    def operands_in(self, source: Source) -> list[Figure]:
        return [each for each in self.working.operands if each.source is source]

    def leads_up_to(self, figure: Figure) -> bool:
        """Whether it uses nothing that comes later in the figure's document."""
        return all(each.span < figure.span for each in self.operands_in(figure.source))

    def outweighs(self, fit: "Explanation") -> bool:
        return fit.chance >= min(CLEAR_MARGIN * self.chance, ENOUGH_TO_EXCUSE)


def copy_of(figure: Figure) -> Working:
    return Working(SAME, (figure,))
