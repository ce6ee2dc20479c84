from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from django.apps import apps
from django.db import models

from reviewapp.audit.models import GENESIS, Event, Events, Head, subject_key
from reviewapp.audit.services import ERASED

if TYPE_CHECKING:
    from reviewapp.teams.models import Team


def events_of(team: Team) -> Events:
    return Event.objects.filter(team=team).select_related("actor", "details")


def events_about(subject: models.Model, *, team: Team) -> Events:
    return events_of(team).filter(subject=subject_key(subject))


def subjects_of(events: Iterable[Event]) -> dict[str, models.Model]:
    """Those that still exist, by their key."""
    keys = [event.subject.split(":") for event in events]
    return {
        subject_key(subject): subject
        for label in {label for label, _ in keys}
        for subject in apps.get_model(label).objects.filter(
            pk__in=[pk for each, pk in keys if each == label]
        )
    }


def head_of(team: Team) -> Head:
    return Head.objects.filter(team=team).first() or Head(team=team)


def faults_in_chain(team: Team) -> Iterator[str]:
    # Read in this order, so that events added meanwhile are no fault.
    last = events_of(team).last()
    head = head_of(team)
    if last and last.number > head.number:
        yield f"The audit trail runs to event {last.number}, past its recorded end."
    number, sha256 = 0, GENESIS
    for event in events_of(team).filter(number__lte=head.number).iterator():
        if event.number != number + 1:
            yield f"Audit events are missing before event {event.number}."
        elif event.previous_sha256 != sha256:
            yield f"Audit event {event.number} does not follow from the one before it."
        yield from _faults_in(event)
        number, sha256 = event.number, event.sha256
    if (number, sha256) != (head.number, head.sha256):
        yield f"The audit trail should end at event {head.number}, with the hash {head.sha256}."


def _faults_in(event: Event) -> Iterator[str]:
    if event.seal() != event.sha256:
        yield f"Audit event {event.number} has been altered."
    if not hasattr(event, "details"):
        erasures = Event.objects.filter(team=event.team_id, subject=event.subject, action=ERASED)
        if not erasures.filter(number__gte=event.number).exists():
            yield f"The details of audit event {event.number} are missing."
    elif event.details.seal() != event.details_sha256:
        yield f"The details of audit event {event.number} have been altered."
