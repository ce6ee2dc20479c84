"""Places a contract's dates on a line to scale. Positions are percentages of the width."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from reviewapp.checks.model import Milestone, TimelineEvent
from reviewapp.documents.reading import plain_document
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.sources import CaseFile, Kind, Source

MOST_STOPS = 7  # More labels than this do not fit side by side.
MARGIN = 1.5
TERM_NAMES = {Milestone.START: "Initial term", Milestone.RENEWAL: "Renewed term"}
NARROWEST_NAMED_TERM = 14


@dataclass(frozen=True, slots=True)
class Stop:
    event: TimelineEvent
    at: float
    label_at: float
    day: str  # As the letter would write it.
    distance: str  # From the letter's date, in words.


@dataclass(frozen=True, slots=True)
class Term:
    kind: Milestone
    name: str
    at: float
    width: float

    @property
    def middle(self) -> float:
        return round(self.at + self.width / 2, 2)


@dataclass(frozen=True, slots=True)
class Timeline:
    stops: list[Stop]
    terms: list[Term]
    left_out: int


def draw_timeline(events: Sequence[TimelineEvent], letter_text: str) -> Timeline | None:
    ordered = sorted(events, key=lambda event: event.on)
    if not ordered or ordered[0].on == ordered[-1].on:
        return None
    first, last = ordered[0].on, ordered[-1].on
    places = {
        event.on: round(MARGIN + (event.on - first) / (last - first) * (100 - 2 * MARGIN), 2)
        for event in ordered
    }
    letter = next((event.on for event in ordered if event.kind is Milestone.LETTER), None)
    shown = _most_telling(ordered, letter or last)
    column = 100 / len(shown)
    case = CaseFile(Source(plain_document(letter_text, "letter"), Kind.CORRESPONDENCE), ())
    stops = [
        Stop(
            event,
            at=places[event.on],
            label_at=round((index + 0.5) * column, 2),
            day=in_letters_style(case, event.on),
            distance=_distance(event, letter),
        )
        for index, event in enumerate(shown)
    ]
    return Timeline(stops, _terms(ordered, places), len(ordered) - len(shown))


def _most_telling(ordered: list[TimelineEvent], today: date) -> list[TimelineEvent]:
    """The first date, and those nearest the letter's."""
    rest = sorted(range(1, len(ordered)), key=lambda index: abs(ordered[index].on - today))
    return [ordered[index] for index in sorted([0, *rest[: MOST_STOPS - 1]])]


def _terms(ordered: list[TimelineEvent], places: dict[date, float]) -> list[Term]:
    turns = [event for event in ordered if event.kind in (*TERM_NAMES, Milestone.END)]
    terms = []
    for opening, closing in pairwise(turns):
        if opening.kind in TERM_NAMES:
            width = round(places[closing.on] - places[opening.on], 2)
            name = TERM_NAMES[opening.kind] if width >= NARROWEST_NAMED_TERM else ""
            terms.append(Term(opening.kind, name, places[opening.on], width))
    return terms


def _distance(event: TimelineEvent, letter: date | None) -> str:
    """Only within a year, where a count of days means something to a reader."""
    if letter is None or not 0 < (days := abs((event.on - letter).days)) <= 365:
        return ""
    side = "before" if event.on < letter else "after"
    return f"{days} day{'s' if days > 1 else ''} {side} the letter"
