from typing import Any

from django.core.management.base import BaseCommand, CommandError

from reviewapp.audit.selectors import head_of
from reviewapp.review.wording import counted
from reviewapp.signoff.verification import faults_in
from reviewapp.teams.models import Team


class Command(BaseCommand):
    help = (
        "Checks each team's audit trail, stored files, reports and approvals against their hashes."
    )

    def handle(self, **options: Any) -> None:
        faults = 0
        for team in Team.objects.order_by("created_at"):
            head = head_of(team)
            self.stdout.write(f"{team}: {counted(head.number, 'event')}, ending at {head}")
            for fault in faults_in(team):
                self.stdout.write(f"  {fault}")
                faults += 1
        if faults:
            raise CommandError(f"Found {counted(faults, 'fault')}. Compare with a backup.")
        self.stdout.write("Everything is as it was recorded.")
