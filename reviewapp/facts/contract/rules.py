"""The terms that are looked for, and how a sentence is weighed as a statement of one."""

import re
from dataclasses import dataclass
from enum import StrEnum

from reviewapp.facts.contract.statements import Statement
from reviewapp.facts.contract.wording import phrase, says

THRESHOLD = 5
HEADING_BONUS = 2
VETO = -20

_PROVISO = re.compile(r"[;,] provided(?:,? (?:however|further))?,? that,? ")


class TermName(StrEnum):
    START = "start"
    TERM = "term"
    RENEWAL = "renewal"
    RENEWAL_NOTICE = "renewal_notice"
    TERMINATION_FOR_CONVENIENCE = "termination_for_convenience"
    EXIT_FEE = "exit_fee"
    LIABILITY_CAP = "liability_cap"
    GOVERNING_LAW = "governing_law"
    HOLDOVER = "holdover"
    EXTENSION = "extension"  # One already agreed, as in an amendment.


@dataclass(frozen=True, slots=True)
class Cue:
    """Its weight counts once, however many of its patterns a sentence matches."""

    weight: int
    patterns: tuple[re.Pattern[str], ...]

    def is_in(self, wording: str) -> bool:
        return any(pattern.search(wording) for pattern in self.patterns)


def cue(weight: int, *patterns: str) -> Cue:
    return Cue(weight, tuple(map(phrase, patterns)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Rule:
    # A sentence is passed over unless it holds a stem from each group. Most are, and cheaply.
    stems: tuple[tuple[str, ...], ...]
    needs: str = ""  # What it must say for its other cues to count.
    cues: tuple[Cue, ...]
    heading: str  # A clause so headed scores higher, but a heading alone finds nothing.

    def score(self, statement: Statement) -> int:
        """A proviso is also weighed apart, since it may hold a term or a distraction of its own."""
        parts = dict.fromkeys((statement.wording, *_PROVISO.split(statement.wording)))
        return max((self._weigh(part) for part in parts if says(part, self.needs)), default=0)

    def _weigh(self, wording: str) -> int:
        merit = sum(cue.weight for cue in self.cues if cue.weight > 0 and cue.is_in(wording))
        if merit < THRESHOLD - HEADING_BONUS:
            return merit
        return merit + sum(cue.weight for cue in self.cues if cue.weight < 0 and cue.is_in(wording))
