"""The contract's life, as events for the dashboard and in words for a finding."""

from collections.abc import Iterator
from datetime import date

from reviewapp.checks.model import Milestone, TimelineEvent
from reviewapp.facts.contract import Continuation
from reviewapp.facts.contract.timeline import DAY
from reviewapp.facts.letter import in_letters_style
from reviewapp.facts.mentions import DateMention
from reviewapp.facts.provisions.standing import Standing, standing_of
from reviewapp.facts.sources import CaseFile

RENEWALS_SHOWN = 2  # A contract that renews each month would otherwise fill the picture.


def timeline_events(case: CaseFile) -> list[TimelineEvent]:
    """In order of date. Empty where the contract's dates, or the letter's, are not known."""
    standing = standing_of(case)
    if not standing:
        return []
    letter = TimelineEvent(kind=Milestone.LETTER, on=standing.today, label="This letter")
    return sorted([*_events(standing), letter], key=lambda event: event.on)


def history(case: CaseFile, standing: Standing) -> str:
    events = sorted(_events(standing), key=lambda event: event.on)
    steps = [f"{event.label}: {in_letters_style(case, event.on)}." for event in events]
    if standing.has_renewed and not standing.notice:
        steps.append("The file shows no notice.")
    return " ".join(steps)


def _events(standing: Standing) -> Iterator[TimelineEvent]:
    timeline, stints = standing.timeline, standing.stints

    def event(kind: Milestone, on: date, label: str) -> TimelineEvent:
        return TimelineEvent(kind=kind, on=on, label=label, evidence=timeline.evidence)

    if timeline.start:
        yield event(Milestone.START, timeline.start, "Contract starts")
    for stint in stints[1:][-RENEWALS_SHOWN:]:
        if stint.first_day:
            yield event(Milestone.RENEWAL, stint.first_day, "Renewed automatically")
    for stint in stints[-RENEWALS_SHOWN:]:
        if stint.notice_deadline:
            yield event(Milestone.NOTICE_DEADLINE, stint.notice_deadline, "Last day for notice")
    if notice := standing.notice:
        label = "Notice given" if notice.is_on_file else "Notice given, the letter says"
        yield TimelineEvent(
            kind=Milestone.NOTICE_SENT, on=notice.on, label=label, evidence=notice.evidence
        )
    goes_on = (
        timeline.continuation is Continuation.EVERGREEN and standing.ends_on != stints[-1].last_day
    )
    yield event(
        Milestone.END, stints[-1].last_day, "Current term ends" if goes_on else "Contract ends"
    )


def is_about(mention: DateMention, day: date) -> bool:
    """A term is as often said to end on its anniversary as on the day before."""
    return any(mention.matches(day + DAY * step) for step in (-1, 0, 1))


def assumptions(standing: Standing) -> tuple[str, ...]:
    if standing.timeline.continuation is not Continuation.EVERGREEN:
        return ("No amendment or notice that changes the term is missing from the file.",)
    return ("No notice of non-renewal was given, other than any in the file.",)
