import uuid
from typing import ClassVar

from django.db import models
from django.urls import reverse

from reviewapp.matters.models import MAX_NAME
from reviewapp.runs.models import Run
from reviewapp.teams.models import Team, User


class NamedRun(models.Model):
    """A run with a name and pages of its own. The run holds its files and its result."""

    ID_IN_ADDRESS: ClassVar[str]

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    title = models.CharField(max_length=MAX_NAME)
    run = models.OneToOneField(Run, models.CASCADE, related_name="+")
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse(f"{self._meta.app_label}:result", args=[self.pk])
