from dataclasses import replace

from django.db import transaction

from reviewapp.batch.model import BatchRequest
from reviewapp.reminders.models import Batch
from reviewapp.runpages.services import change_record, named_run_start
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Team, User


def batch_plan(*, team: Team, actor: User, title: str, request: BatchRequest) -> Batch:
    """Starts a run that ends with its plan, with the notes of the last batch of this name."""
    last = Batch.objects.filter(team=team, title__iexact=title).first()
    batch = Batch(team=team, title=title, created_by=actor)
    _start(batch, actor, replace(request, notes=last.notes if last else "", approved=False))
    return batch


@transaction.atomic
def batch_approve(*, batch: Batch, actor: User, plan_seen: str) -> None:
    """`plan_seen` is the id of the run whose plan the user was shown."""
    batch = _locked(batch)
    if batch.request.approved:
        return
    if plan_seen != str(batch.run_id) or batch.result is None:
        raise Refused("The plan has changed since you saw it. Look it over and approve it again.")
    _start(batch, actor, replace(batch.request, approved=True))
    change_record(batch, actor, "approved")


@transaction.atomic
def batch_notes_save(*, batch: Batch, actor: User, notes: str, plan_again: bool) -> None:
    batch = _locked(batch)
    batch.edited_notes = None if plan_again else notes
    batch.save(update_fields=["edited_notes"])
    if plan_again:
        _start(batch, actor, replace(batch.request, notes=notes, approved=False))
    change_record(batch, actor, "notes_saved")


def _locked(batch: Batch) -> Batch:
    current = Batch.objects.select_for_update().filter(pk=batch.pk).first()
    if current is None:
        raise Refused("This batch has been deleted.")
    return current


def _start(batch: Batch, actor: User, request: BatchRequest) -> None:
    named_run_start(named=batch, actor=actor, method="batch", request=request)
