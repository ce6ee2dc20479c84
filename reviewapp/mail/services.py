from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models, transaction

from reviewapp.audit.models import subject_key
from reviewapp.mail.models import Message, MutedTopic, Topic

if TYPE_CHECKING:
    from reviewapp.teams.models import Team, User


@dataclass(frozen=True, slots=True, kw_only=True)
class Content:
    """Plain text throughout. `action` is the wording of the link to `path`."""

    subject: str
    paragraphs: Sequence[str]
    points: Sequence[str] = ()
    action: str = ""
    path: str = ""
    secret: bool = False


def mail_queue(
    *,
    occasion: str,
    address: str,
    content: Content,
    team: Team | None = None,
    about: models.Model | None = None,
) -> None:
    """An address gets one mail for each `occasion`, however often this is called."""
    has_server = bool(settings.EMAIL_URL)
    message = Message(
        occasion=occasion,
        address=address,
        team=team,
        about=subject_key(about) if about else "",
        subject=_one_line(content.subject),
        paragraphs=[_one_line(each) for each in content.paragraphs],
        points=[_one_line(each) for each in content.points],
        action=content.action,
        path=content.path if has_server or not content.secret else "",
        secret=content.secret,
        state=Message.State.WAITING if has_server else Message.State.NO_SERVER,
    )
    Message.objects.bulk_create([message], ignore_conflicts=True)


def notify(
    *,
    users: Iterable[User],
    topic: Topic,
    occasion: str,
    content: Content,
    team: Team,
    about: models.Model,
) -> None:
    """Mails those of the users who want this topic."""
    wanted = {user.pk: user.email for user in users if user.is_active}
    for muted in MutedTopic.objects.filter(user__in=wanted, topic=topic):
        del wanted[muted.user_id]
    for address in wanted.values():
        mail_queue(
            occasion=f"{topic}:{occasion}", address=address, content=content, team=team, about=about
        )


@transaction.atomic
def topics_choose(*, user: User, topics: Collection[str]) -> None:
    MutedTopic.objects.filter(user=user).delete()
    muted = [MutedTopic(user=user, topic=topic) for topic in Topic.values if topic not in topics]
    MutedTopic.objects.bulk_create(muted, ignore_conflicts=True)


def mail_erase(*, about: models.Model, address: str | None = None) -> None:
    mail = Message.objects.filter(about=subject_key(about))
    (mail.filter(address=address) if address else mail).delete()


def _one_line(text: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in text).split())
