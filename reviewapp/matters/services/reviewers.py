"""A team's own personas and rubrics, and what it lets one review spend."""

import hashlib
from decimal import Decimal

from django.db import transaction

from reviewapp.audit.services import record
from reviewapp.matters.models import Rubric, SpendingCap, TeamPersona
from reviewapp.teams.models import Team, User


@transaction.atomic
def guidance_save(*, guidance: TeamPersona | Rubric, actor: User) -> None:
    guidance.save()
    _record(guidance, actor, "saved")


@transaction.atomic
def guidance_delete(*, guidance: TeamPersona | Rubric, actor: User) -> None:
    """Each review that used it keeps its own copy."""
    _record(guidance, actor, "deleted")
    guidance.delete()


@transaction.atomic
def spending_cap_set(*, team: Team, actor: User, dollars: Decimal) -> None:
    SpendingCap.objects.update_or_create(team=team, defaults={"dollars": dollars})
    details = {"dollars": str(dollars)}
    record(team=team, actor=actor, action="spending_cap_set", subject=team, details=details)


def _record(guidance: TeamPersona | Rubric, actor: User, done: str) -> None:
    if isinstance(guidance, Rubric):
        noun, text = "rubric", guidance.text
    else:
        noun, text = "persona", guidance.markdown
    record(
        team=guidance.team,
        actor=actor,
        action=f"{noun}_{done}",
        subject=guidance,
        details={"sha256": hashlib.sha256(text.encode()).hexdigest()},
    )
