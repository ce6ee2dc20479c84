from dataclasses import dataclass

from reviewapp.runs.models import Reading
from reviewapp.runs.outages import waits_for_database
from reviewapp.teams.models import Team


@dataclass(frozen=True, slots=True)
class TeamReadings:
    """A `ReadingCache` for one team, so that a quick reading never reveals another team's file."""

    team: Team

    @waits_for_database
    def get(self, sha256: str, variant: str) -> bytes | None:
        found = Reading.objects.filter(team=self.team, sha256=sha256, variant=variant)
        content = found.values_list("content", flat=True).first()
        return None if content is None else bytes(content)

    @waits_for_database
    def put(self, sha256: str, variant: str, reading: bytes) -> None:
        Reading.objects.bulk_create(
            [Reading(team=self.team, sha256=sha256, variant=variant, content=reading)],
            update_conflicts=True,
            unique_fields=["team", "sha256", "variant"],
            update_fields=["content"],
        )
