"""The contract's life as events for the dashboard, with the letter's place in it."""

from reviewapp.checks.model import TimelineEvent
from reviewapp.facts.sources import CaseFile


def timeline_events(case: CaseFile) -> list[TimelineEvent]:
    return []
