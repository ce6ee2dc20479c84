from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import date
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from reviewapp.audit.services import details_erase
from reviewapp.llm.personas import DEFAULT_PANEL
from reviewapp.matters import signals
from reviewapp.matters.models import Matter, Rubric
from reviewapp.matters.selectors import reviews_of
from reviewapp.matters.services.changing import change_record, inputs_changed, matter_lock
from reviewapp.review.request import Level
from reviewapp.runs.files import files_release
from reviewapp.runs.services import run_delete
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Team, User


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """How a matter is reviewed. Each is a field of Matter."""

    acting_for: str = ""
    send_date: date | None = None
    panel: str = DEFAULT_PANEL
    level: int = Level.ADVERSARIAL
    rules_only: bool = False
    rubric: Rubric | None = None
    notes: str = ""


OPTION_NAMES = [field.name for field in fields(Options)]


@transaction.atomic
def matter_create(*, team: Team, actor: User, title: str = "", key: UUID | None = None) -> Matter:
    """A user who repeats a `key` gets the matter that it made, so a form can be sent twice."""
    matter, created = Matter.objects.get_or_create(
        pk=matter_id_for(key or uuid4(), team=team, actor=actor),
        defaults={"team": team, "created_by": actor, "title": title},
    )
    if created:
        change_record(matter, actor, "matter_created")
    return matter


def matter_id_for(key: UUID, *, team: Team, actor: User) -> UUID:
    """Derived, so that no key can be chosen to name someone else's matter."""
    return uuid5(key, f"{team.pk}:{actor.pk}")


@transaction.atomic
def matter_rename(*, matter: Matter, actor: User, title: str) -> None:
    matter_lock(matter)
    if title != matter.title:
        matter.title = title
        matter.save(update_fields=["title"])
        change_record(matter, actor, "matter_renamed", title=title)


@transaction.atomic
def matter_configure(*, matter: Matter, actor: User, options: Options) -> None:
    matter_lock(matter)
    if changed := _set_options(matter, options):
        matter.save(update_fields=changed)
        inputs_changed(matter, actor, "options_changed", options=changed)


def _set_options(matter: Matter, options: Options) -> list[str]:
    changed = [name for name in OPTION_NAMES if getattr(matter, name) != getattr(options, name)]
    for name in changed:
        setattr(matter, name, getattr(options, name))
    return changed


@transaction.atomic
def matter_restrict(*, matter: Matter, actor: User, members: Iterable[User] | None) -> None:
    """None opens it to the whole team. Whoever restricts it is always among its members."""
    matter_lock(matter)
    named = set() if members is None else {actor, *members}
    matter.restricted = members is not None
    matter.save(update_fields=["restricted"])
    matter.members.set(named)
    action = "matter_restricted" if matter.restricted else "matter_opened_to_team"
    change_record(matter, actor, action, members=sorted(member.email for member in named))


@transaction.atomic
def legal_hold_set(*, matter: Matter, actor: User, held: bool) -> None:
    matter_lock(matter)
    if held != matter.legal_hold:
        matter.legal_hold = held
        matter.save(update_fields=["legal_hold"])
        change_record(matter, actor, "legal_hold_placed" if held else "legal_hold_lifted")


@transaction.atomic
def matter_delete(*, matter: Matter, actor: User) -> None:
    """Removes its files, readings and reviews, and leaves a tombstone that says who and when."""
    matter_lock(matter)
    if matter.legal_hold:
        raise Refused("This matter is on legal hold. An owner must lift the hold first.")
    signals.matter_deleting.send(Matter, matter=matter)
    hashes = list(matter.files.values_list("stored__sha256", flat=True))
    for review in reviews_of(matter):
        run_delete(run=review.run)
    matter.answers.all().delete()
    matter.refused_sources.all().delete()
    matter.files.all().delete()
    files_release(team=matter.team, sha256s=hashes)

    _set_options(matter, Options())
    matter.title, matter.latest_review = "", None
    matter.deleted_at, matter.deleted_by = timezone.now(), actor
    matter.save()
    details_erase(team=matter.team, actor=actor, subject=matter)
    change_record(matter, actor, "matter_deleted")
