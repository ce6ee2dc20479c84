"""What the passing of time does. Each is safe to run twice at once."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from reviewapp.matters.models import Matter
from reviewapp.matters.services.changing import matter_lock
from reviewapp.signoff import notices
from reviewapp.signoff.models import LIVE, Seat, Signoff, State
from reviewapp.signoff.services.steps import lapse_record
from reviewapp.teams.errors import Refused

MOST_REMINDERS = 3


def approvals_lapse() -> None:
    due = Signoff.objects.filter(recorded_state__in=LIVE, lapses_at__lte=timezone.now())
    for matter in Matter.objects.filter(pk__in=due.values("matter")):
        with suppress(Refused), transaction.atomic():  # Refused: it was deleted meanwhile.
            matter_lock(matter)
            lapse_record(matter)


def approvers_remind() -> None:
    due = Seat.objects.filter(remind_at__lte=timezone.now())
    for seat in due.select_related("approver", "signoff__matter__team"):
        seat.reminders += 1
        interval = timedelta(hours=seat.signoff.matter.team.remind_after_hours)
        again = timezone.now() + interval if seat.reminders < MOST_REMINDERS else None
        with transaction.atomic():
            is_ours = due.filter(pk=seat.pk).update(reminders=seat.reminders, remind_at=again)
            if is_ours and seat.signoff.state is State.WAITING:
                notices.tell_overdue(seat)
