"""Sources that could not be kept, remembered so that no review goes without one unnoticed."""

from django.db import transaction

from reviewapp.matters.models import Matter
from reviewapp.matters.services.changing import change_record, matter_lock
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import User


@transaction.atomic
def refusal_note(*, matter: Matter, actor: User, name: str, refusal: str) -> None:
    matter_lock(matter)
    matter.refused_sources.update_or_create(name=name, defaults={"refusal": refusal})
    change_record(matter, actor, "source_refused", file=name)


@transaction.atomic
def refusals_dismiss(*, matter: Matter, actor: User) -> None:
    matter_lock(matter)
    for source in matter.refused_sources.all():
        change_record(matter, actor, "source_left_out", file=source.name)
        source.delete()


def require_none_refused(matter: Matter) -> None:
    if source := matter.refused_sources.first():
        raise Refused(
            f"The review would go without {source.name}, which could not be added. "
            "In the matter’s documents, add it again or choose to go on without it."
        )
