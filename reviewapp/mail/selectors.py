from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import Model, Q, QuerySet

from reviewapp.audit.models import subject_key
from reviewapp.mail.models import Message, MutedTopic, Topic

if TYPE_CHECKING:
    from reviewapp.teams.models import User


def mail_to(user: User) -> QuerySet[Message]:
    """What came from a team stops showing once the user has left it."""
    own_team = Q(team=None) | Q(team__in=user.memberships.values("team"))
    return Message.objects.filter(own_team, address=user.email, secret=False)


def topics_of(user: User) -> list[str]:
    muted = set(MutedTopic.objects.filter(user=user).values_list("topic", flat=True))
    return [topic for topic in Topic.values if topic not in muted]


def latest_mail_about(subject: Model) -> Message | None:
    return Message.objects.filter(about=subject_key(subject)).first()
