"""A contract's dates: when it starts, when each term ends, and the last day to stop a renewal."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import count, takewhile

from reviewapp.facts.contract.values import DayOfYear
from reviewapp.facts.mentions import Period
from reviewapp.facts.sources import Evidence

DAY = timedelta(days=1)
HORIZON = date(2500, 1, 1)  # Past it a date is a misreading, and soon overflows.

Notice = Period | DayOfYear | date


class Continuation(StrEnum):
    """What happens when the first term runs out."""

    EVERGREEN = "evergreen"  # It renews unless someone gives notice.
    OPTION = "option"  # It ends unless someone acts to extend it.
    HOLDOVER = "holdover"  # It ends, and says what follows if a party stays on.
    INDEFINITE = "indefinite"  # It has no term, and runs until it is terminated.
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Renewal:
    """One automatic renewal: for how long or until when, and the notice that prevents it."""

    length: Period | date
    notice: Notice | None = None


@dataclass(frozen=True, slots=True)
class Stint:
    number: int  # The first term is 0.
    first_day: date | None
    last_day: date
    notice_deadline: date | None  # The last day to stop the renewal that would follow.


@dataclass(frozen=True, slots=True, kw_only=True)
class Timeline:
    start: date | None = None
    first_end: date | None = None  # The last day of the first term.
    continuation: Continuation = Continuation.NONE
    renewal: Period | None = None
    notice: Period | None = None
    renewals: tuple[Renewal, ...] = ()  # In order. The last repeats.
    most_renewals: int | None = None
    evidence: tuple[Evidence, ...] = ()

    def stint_on(self, day: date) -> Stint | None:
        """The term that is running on a day, if nobody gave notice."""
        if self.start and day < self.start:
            return None
        return next((stint for stint in self._stints() if day <= stint.last_day), None)

    def stints_until(self, day: date) -> list[Stint]:
        """The first term, and each renewal begun by that day."""
        return list(
            takewhile(lambda s: not s.number or (s.first_day or day) <= day, self._stints())
        )

    def end_after_notice(self, given_on: date) -> date | None:
        """The earliest last day that a notice of non-renewal given on that day brings about."""
        in_time = (s for s in self._stints() if given_on <= (s.notice_deadline or s.last_day))
        return next((stint.last_day for stint in in_time), None)

    def _stints(self) -> Iterator[Stint]:
        if not self.first_end:
            return
        first_day, last_day = self.start, self.first_end
        anchor, repeats = last_day + DAY, 0
        for number in count():
            renewal = self._renewal_after(number)
            yield Stint(number, first_day, last_day, _deadline(renewal, last_day))
            if not renewal:
                return
            first_day = last_day + DAY
            # Repeats are counted from one day, so that a short month does not shift the rest.
            anchor, repeats = (
                (anchor, repeats + 1) if number >= len(self.renewals) else (first_day, 1)
            )
            length = renewal.length
            ends = length if isinstance(length, date) else last_day_of(length * repeats, anchor)
            if not ends or ends <= last_day:
                return
            last_day = ends

    def _renewal_after(self, number: int) -> Renewal | None:
        if self.most_renewals is not None and number >= self.most_renewals:
            return None
        if number < len(self.renewals):
            return self.renewals[number]
        repeats = self.renewals and isinstance(self.renewals[-1].length, Period)
        return self.renewals[-1] if repeats else None


def last_day_of(length: Period, first_day: date) -> date | None:
    """A year from January 1 ends on December 31."""
    try:
        last_day = length.after(first_day) - DAY
    except (OverflowError, ValueError):
        return None
    return last_day if last_day < HORIZON else None


def _deadline(renewal: Renewal | None, last_day: date) -> date | None:
    match renewal and renewal.notice:
        case Period() as period:
            return period.before(last_day)
        case DayOfYear() as day:
            return day.last_before(last_day)
        case date() as day:
            return day
        case _:
            return None
