from __future__ import annotations

import json
import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.db import models, transaction
from django.utils import timezone

from reviewapp.audit.models import Details, Event, Head, subject_key

if TYPE_CHECKING:
    from reviewapp.teams.models import Team, User

ERASED = "details_erased"


@transaction.atomic
def record(
    *,
    team: Team,
    actor: User | None,
    action: str,
    subject: models.Model,
    details: Mapping[str, object] | None = None,
) -> Event:
    """Call it inside the change's transaction, after taking any other row lock.

    The team's chain stays locked until that transaction ends. `actor` is None for Coldread itself.
    """
    head, _ = Head.objects.select_for_update().get_or_create(team=team)
    erasable = Details(
        salt=secrets.token_hex(16), content=json.dumps(dict(details or {}), default=str)
    )
    event = Event(
        team=team,
        number=head.number + 1,
        at=timezone.now(),
        actor=actor,
        action=action,
        subject=subject_key(subject),
        details_sha256=erasable.seal(),
        previous_sha256=head.sha256,
    )
    event.sha256 = event.seal()
    event.save()
    erasable.event = event
    erasable.save(force_insert=True)
    head.number, head.sha256 = event.number, event.sha256
    head.save()
    return event


@transaction.atomic
def details_erase(*, team: Team, actor: User | None, subject: models.Model) -> None:
    """The erasure is an event too, so details that go missing any other way are noticed."""
    record(team=team, actor=actor, action=ERASED, subject=subject)
    Details.objects.filter(event__team=team, event__subject=subject_key(subject)).delete()
