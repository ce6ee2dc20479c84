"""Everything that decides a review, in a form that can be stored."""

from dataclasses import dataclass
from datetime import date
from enum import IntEnum

from reviewapp.facts.sources import Correction, Kind
from reviewapp.jobs.model import FileRef
from reviewapp.llm.config import Engine
from reviewapp.llm.personas import DEFAULT_PANEL, Persona

# The kinds of draft, each with its own set of personas.
PANELS = {
    DEFAULT_PANEL: "Letter",
    "memo": "Research memo",
    "filing": "Regulatory filing",
    "technical": "Technical report or pull request",
}


class Level(IntEnum):
    RECEIPTS = 1
    TWIN_EXTRACTION = 2
    ADVERSARIAL = 3


@dataclass(frozen=True, slots=True)
class SourceRef:
    file: FileRef
    kind: Kind | None = None  # None leaves it to be recognised.
    internal: bool = False
    corrections: tuple[Correction, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewRequest:
    letter: FileRef
    sources: tuple[SourceRef, ...] = ()
    drafts: tuple[FileRef, ...] = ()
    requested_on: date  # Used only to notice that the letter's date is long past.
    send_date: date | None = None
    acting_for: str = ""
    engine: Engine = Engine.RULES
    level: Level = Level.ADVERSARIAL
    panel: str = DEFAULT_PANEL
    extra_personas: tuple[Persona, ...] = ()
    rubric: str = ""
    notes: str = ""  # The author's notes on the draft; only their URLs are used.
    fetch: bool = False
