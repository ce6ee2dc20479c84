"""The root of an error: one figure, what it should be, and why."""

from dataclasses import dataclass
from decimal import Decimal

from reviewapp.checks.model import Family
from reviewapp.documents.model import Span
from reviewapp.facts.account import Figure
from reviewapp.facts.sources import Evidence


@dataclass(frozen=True, slots=True, kw_only=True)
class Fault:
    """`figure` is in the letter, or in a source on which the letter may rely."""

    figure: Figure
    right: Decimal
    kind: Family
    reason: str  # One or two sentences that say what is wrong.
    span: Span | None = None  # Where more than the figure is at fault.
    working: str = ""
    fix: str = ""  # Where it takes more than putting in the right figure.
    assumes: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    is_arithmetic: bool = False
