"""What a person knows better than the reviewers: a misread value, or a wrong assumption."""

from django.db import transaction
from django.utils import timezone

from reviewapp.facts.sources import Kind
from reviewapp.matters.models import AssumptionAnswer, Matter, MatterFile, Review, ValueCorrection
from reviewapp.matters.selectors import files_of
from reviewapp.matters.services.changing import change_record, file_changed, matter_lock
from reviewapp.matters.services.files import source_add
from reviewapp.matters.services.reviews import review_start
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import User


@transaction.atomic
def value_correct(*, file: MatterFile, actor: User, field: str, value: str) -> None:
    _lock_source(file)
    ValueCorrection.objects.create(file=file, field=field, value=value, author=actor)
    file_changed(file, actor, "value_corrected", field=field, value=value)


@transaction.atomic
def value_restore(*, file: MatterFile, actor: User, field: str) -> None:
    """Goes back to what was read. The reviews that used a correction keep their own copy of it."""
    _lock_source(file)
    if file.corrections.filter(field=field).delete()[0]:
        file_changed(file, actor, "value_restored", field=field)


def _lock_source(file: MatterFile) -> None:
    matter_lock(file.matter)
    if not files_of(file.matter, MatterFile.Part.SOURCE).filter(pk=file.pk).exists():
        raise Refused(f"{file.name} is not one of this matter's present sources.")


@transaction.atomic
def assumption_confirm(*, matter: Matter, actor: User, assumption: str) -> None:
    matter_lock(matter)
    AssumptionAnswer.objects.create(matter=matter, assumption=assumption, author=actor)
    change_record(matter, actor, "assumption_confirmed", assumption=assumption)


def assumption_correct(*, matter: Matter, actor: User, assumption: str, correction: str) -> Review:
    """The correction becomes an internal source, so that new reviewers weigh it like any other."""
    # Neither the assumption nor a date goes in: a reviewer could take either for the evidence.
    note = f"Statement by {actor}, for the review of this letter\n\n{correction}\n"
    source_add(
        matter=matter,
        actor=actor,
        name=f"Statement by {str(actor).replace('/', ' ')}, {timezone.localdate()}.txt",
        content=note.encode(),
        kind=Kind.CORRESPONDENCE,
        internal=True,
    )
    with transaction.atomic():
        matter_lock(matter)
        AssumptionAnswer.objects.create(
            matter=matter, assumption=assumption, correction=correction, author=actor
        )
        change_record(matter, actor, "assumption_corrected", assumption=assumption)
        return review_start(matter=matter, actor=actor)
