"""What every change to a matter does: take its lock, write the record, tell the other apps."""

from django.utils import timezone

from reviewapp.audit.services import record
from reviewapp.matters import signals
from reviewapp.matters.models import Matter, MatterFile, Review
from reviewapp.runs.models import Run
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import User


def matter_lock(matter: Matter, *, runs: bool = True) -> None:
    """Holds the matter until the transaction ends, and brings this instance up to date.

    A run that ends holds its own lock and then takes the matter's. So that neither waits on the
    other, every other caller locks the matter's `runs` first too.
    """
    if runs:
        own = Run.objects.filter(review__version__matter=matter).order_by("pk")
        list(own.select_for_update(of=["self"], no_key=True))
    matter.refresh_from_db(from_queryset=Matter.objects.select_for_update(no_key=True))
    if matter.deleted_at:
        raise Refused("This matter has been deleted.")


def change_record(matter: Matter, actor: User | None, action: str, **details: object) -> None:
    Matter.objects.filter(pk=matter.pk).update(updated_at=timezone.now())
    record(team=matter.team, actor=actor, action=action, subject=matter, details=details)


def inputs_changed(matter: Matter, actor: User, action: str, **details: object) -> None:
    """For a change that a review would see: no review made before it speaks for the matter."""
    Review.objects.filter(version__matter=matter, outdated=False).update(outdated=True)
    change_record(matter, actor, action, **details)
    signals.matter_changed.send(Matter, matter=matter)


def file_changed(file: MatterFile, actor: User, action: str, **details: object) -> None:
    inputs_changed(file.matter, actor, action, file=file.name, sha256=file.sha256, **details)
