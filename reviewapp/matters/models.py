import uuid
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from reviewapp.facts.sources import Kind
from reviewapp.jobs.model import FINAL, FileRef, Results
from reviewapp.llm.meter import DEFAULT_CAP
from reviewapp.llm.personas import DEFAULT_PANEL, Persona, parse_persona
from reviewapp.review.report import Report, Verdict
from reviewapp.review.request import Level
from reviewapp.runs.models import Run, StoredFile
from reviewapp.runs.selectors import results_of
from reviewapp.teams.models import Team, User

MAX_NAME = 200


class Matter(models.Model):
    """One letter through all its versions. A deleted matter stays as a tombstone with no title."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="matters")
    title = models.CharField(max_length=MAX_NAME, blank=True)
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    latest_review = models.ForeignKey(
        "Review", models.SET_NULL, null=True, blank=True, related_name="+"
    )

    acting_for = models.CharField(max_length=MAX_NAME, blank=True)
    send_date = models.DateField(null=True, blank=True)
    panel = models.CharField(max_length=20, default=DEFAULT_PANEL)
    level = models.PositiveSmallIntegerField(default=Level.ADVERSARIAL.value)
    rules_only = models.BooleanField(default=False)
    rubric = models.ForeignKey("Rubric", models.SET_NULL, null=True, blank=True, related_name="+")
    notes = models.TextField(blank=True)

    restricted = models.BooleanField(default=False)
    members = models.ManyToManyField(User, blank=True, related_name="+")
    legal_hold = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(null=True, blank=True)
    deleted_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["team", "-updated_at"])]

    def __str__(self) -> str:
        return "Deleted matter" if self.deleted_at else self.title or "Untitled matter"

    def get_absolute_url(self) -> str:
        return reverse("matters:dashboard", args=[self.pk])

    @property
    def current_version(self) -> "Version | None":
        return self.versions.select_related("letter__stored").order_by("number").last()


class MatterFile(models.Model):
    """An upload, never altered. One that is removed stays for the reviews that read it."""

    class Part(models.TextChoices):
        LETTER = "letter"
        SOURCE = "source"
        DRAFT = "draft"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    matter = models.ForeignKey(Matter, models.CASCADE, related_name="files")
    part = models.CharField(max_length=10, choices=Part.choices)
    name = models.CharField(max_length=MAX_NAME)
    stored = models.ForeignKey(StoredFile, models.PROTECT, related_name="+")
    recognised_kind = models.CharField(max_length=20, blank=True)  # Blank until a scan is read.
    chosen_kind = models.CharField(max_length=20, blank=True)
    internal = models.BooleanField(default=False)
    problem = models.TextField(blank=True)  # Why it cannot be read, and the cure.
    added_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    added_at = models.DateTimeField(auto_now_add=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("matters:file", args=[self.matter_id, self.pk])

    @property
    def kind(self) -> Kind | None:
        kind = self.chosen_kind or self.recognised_kind
        return Kind(kind) if kind else None

    @property
    def sha256(self) -> str:
        return self.stored.sha256

    @property
    def ref(self) -> FileRef:
        return FileRef(self.name, self.sha256)


class RefusedSource(models.Model):
    """A source that was sent and could not be kept. No review starts while one is unsettled."""

    matter = models.ForeignKey(Matter, models.CASCADE, related_name="refused_sources")
    name = models.CharField(max_length=MAX_NAME)
    refusal = models.TextField()  # As its sender was told: the name, the cause and the cure.

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["matter", "name"], name="one_refusal_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class Version(models.Model):
    matter = models.ForeignKey(Matter, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    letter = models.OneToOneField(MatterFile, models.CASCADE, related_name="version")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    edits_accepted = models.PositiveIntegerField(default=0)  # Zero where it was uploaded.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["matter", "number"], name="one_version_per_number")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"


class Review(models.Model):
    """One run over one version. What lists and sign-off need is copied here from its report."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="review")
    version = models.ForeignKey(Version, models.CASCADE, related_name="reviews")
    files = models.ManyToManyField(MatterFile, related_name="reviews")
    engine = models.CharField(max_length=10)
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    outdated = models.BooleanField(default=False)  # The letter, sources or options changed since.

    verdict = models.CharField(
        max_length=12, blank=True, choices=[(each.value, each.value) for each in Verdict]
    )
    reason = models.TextField(blank=True)
    complete = models.BooleanField(default=False)
    report_sha256 = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"Review of version {self.version.number}"

    def get_absolute_url(self) -> str:
        return reverse("matters:review", args=[self.version.matter_id, self.pk])

    @property
    def matter(self) -> Matter:
        return self.version.matter

    @cached_property
    def results(self) -> Results:
        return results_of(self.run)

    @property
    def report(self) -> Report | None:
        return self.results.artifact(FINAL, Report) if self.verdict else None

    @property
    def seconds(self) -> float:
        return ((self.run.finished_at or timezone.now()) - self.created_at).total_seconds()


class ValueCorrection(models.Model):
    """A person's value in place of one that was read from a source. The latest for a field wins."""

    file = models.ForeignKey(MatterFile, models.CASCADE, related_name="corrections")
    field = models.TextField()
    value = models.CharField(max_length=500)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return f"{self.field} of {self.file}"


class AssumptionAnswer(models.Model):
    """What a person said of something that a finding assumes."""

    matter = models.ForeignKey(Matter, models.CASCADE, related_name="answers")
    assumption = models.TextField()
    correction = models.TextField(blank=True)  # Blank where it was confirmed.
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return f"{'Corrected' if self.correction else 'Confirmed'} by {self.author}"


class TeamPersona(models.Model):
    """A team's own reviewer, in the format of the files that ship with Coldread."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="personas")
    slug = models.SlugField(max_length=100, allow_unicode=True)
    markdown = models.TextField()

    class Meta:
        ordering = ["slug"]
        constraints = [
            models.UniqueConstraint(fields=["team", "slug"], name="one_persona_per_slug")
        ]

    def __str__(self) -> str:
        return self.persona.title

    @property
    def persona(self) -> Persona:
        return parse_persona(self.slug, self.markdown)


class Rubric(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="rubrics")
    name = models.CharField(max_length=100)
    text = models.TextField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class SpendingCap(models.Model):
    team = models.OneToOneField(Team, models.CASCADE, primary_key=True, related_name="+")
    dollars = models.DecimalField(max_digits=6, decimal_places=2, default=DEFAULT_CAP)

    def __str__(self) -> str:
        return f"{self.dollars} USD a review"
