import hashlib
import json
from datetime import UTC
from typing import Any, NoReturn

from django.db import models

GENESIS = "0" * 64


class AppendOnly(Exception):
    def __str__(self) -> str:
        return "The audit trail can only be added to."


class Events(models.QuerySet["Event"]):
    def update(self, **changes: Any) -> NoReturn:
        raise AppendOnly

    def delete(self) -> NoReturn:
        raise AppendOnly


class Event(models.Model):
    """Holds nothing confidential: its details are in another row, and only their hash is here."""

    team = models.ForeignKey("teams.Team", models.PROTECT, related_name="+")
    number = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    actor = models.ForeignKey("teams.User", models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=60)
    subject = models.CharField(max_length=120, db_index=True)
    details_sha256 = models.CharField(max_length=64)
    previous_sha256 = models.CharField(max_length=64)
    sha256 = models.CharField(max_length=64)

    objects = Events.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["team", "number"], name="one_unforked_chain")
        ]

    def __str__(self) -> str:
        return self.action.replace("_", " ").capitalize()

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise AppendOnly
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise AppendOnly

    @property
    def sealed_fields(self) -> dict[str, object]:
        return {
            "team": str(self.team_id),
            "number": self.number,
            "at": self.at.astimezone(UTC).isoformat(timespec="microseconds"),
            "actor": self.actor_id,
            "action": self.action,
            "subject": self.subject,
            "details_sha256": self.details_sha256,
            "previous_sha256": self.previous_sha256,
        }

    def seal(self) -> str:
        canonical = json.dumps(self.sealed_fields, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(canonical.encode()).hexdigest()


class Details(models.Model):
    """What an event was about. It can be erased without breaking the chain."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="details")
    # Without it, a short title or sum could be guessed from its hash after it was erased.
    salt = models.CharField(max_length=32)
    content = models.TextField()

    def __str__(self) -> str:
        return self.content

    @property
    def entries(self) -> dict[str, object]:
        return dict(json.loads(self.content))

    def seal(self) -> str:
        return hashlib.sha256(f"{self.salt}{self.content}".encode()).hexdigest()


class Head(models.Model):
    """Where a team's chain ends. Writers queue on this row, and it shows a chain cut short."""

    team = models.OneToOneField("teams.Team", models.PROTECT, primary_key=True, related_name="+")
    number = models.PositiveBigIntegerField(default=0)
    sha256 = models.CharField(max_length=64, default=GENESIS)

    def __str__(self) -> str:
        return self.sha256


def subject_key(subject: models.Model) -> str:
    return f"{subject._meta.label_lower}:{subject.pk}"
