import uuid
from functools import cached_property

import msgspec
from django.db import models
from django.utils import timezone

from reviewapp.jobs.model import Job, Receipt
from reviewapp.teams.models import Team, User

# A single token can cost a fraction of a millionth of a dollar.
MONEY_DIGITS, MONEY_PLACES = 14, 8


class StoredFile(models.Model):
    """A team's one copy of some bytes. It is kept for as long as any row points to it."""

    team = models.ForeignKey(Team, models.PROTECT, related_name="+")
    sha256 = models.CharField(max_length=64)
    size = models.PositiveBigIntegerField()
    location = models.CharField(max_length=200)
    last_stored_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "sha256"], name="one_copy_per_team")]

    def __str__(self) -> str:
        return self.sha256


class Reading(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    sha256 = models.CharField(max_length=64)
    variant = models.CharField(max_length=400)
    created_at = models.DateTimeField(default=timezone.now)
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["team", "sha256", "variant"], name="one_reading")
        ]

    def __str__(self) -> str:
        return f"{self.sha256} ({self.variant})"


class Run(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="runs")
    requested_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    method = models.CharField(max_length=40)
    # JSON is kept as text throughout: jsonb reorders keys and refuses NUL, which documents hold.
    request_json = models.TextField()
    files = models.ManyToManyField(StoredFile, related_name="+")
    cap = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES)
    state = models.CharField(
        max_length=10, choices=State.choices, default=State.RUNNING, db_index=True
    )
    reason = models.TextField(blank=True)  # Why it ended without a result.
    # Goes up whenever the plan changes, so that a plan made from older results is refused.
    step = models.PositiveIntegerField(default=0)
    retries = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.method} {self.pk}"

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING


class RunJobs(models.QuerySet["RunJob"]):
    def unfinished(self) -> "RunJobs":
        return self.filter(state__in=[RunJob.State.QUEUED, RunJob.State.RUNNING])


class RunJob(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        STOPPED = "stopped"  # Its run ended first.

    run = models.ForeignKey(Run, models.CASCADE, related_name="jobs")
    key = models.TextField()
    step = models.PositiveIntegerField()
    job_json = models.TextField()
    state = models.CharField(
        max_length=10, choices=State.choices, default=State.QUEUED, db_index=True
    )
    attempts = models.PositiveSmallIntegerField(default=0)
    # Names the attempt that is running. Only its holder may write the job's result.
    lease = models.UUIDField(null=True)
    # When the sweeper takes its message (if queued) or its worker (if running) for lost.
    overdue_at = models.DateTimeField()
    progress_done = models.PositiveIntegerField(default=0)
    progress_total = models.PositiveIntegerField(default=0)
    receipt_json = models.TextField(blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    objects = RunJobs.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["run", "key"], name="one_job_per_key")]

    def __str__(self) -> str:
        return self.key

    @cached_property
    def job(self) -> Job:
        return msgspec.json.decode(self.job_json, type=Job)

    @property
    def receipt(self) -> Receipt | None:
        return msgspec.json.decode(self.receipt_json, type=Receipt) if self.receipt_json else None


class Artifact(models.Model):
    """What a worker handed back, with the receipt that it claims. The job has the checked one."""

    job = models.OneToOneField(RunJob, models.CASCADE, primary_key=True)
    claim_json = models.TextField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Artifact of job {self.pk}"


class ModelCall(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="calls")
    job_key = models.TextField()  # Not a reference: the cost outlives a job that a retry drops.
    name = models.TextField()
    lease = models.UUIDField()
    reserved = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES)
    cost = models.DecimalField(max_digits=MONEY_DIGITS, decimal_places=MONEY_PLACES, null=True)
    reply = models.BinaryField(null=True)

    def __str__(self) -> str:
        return self.name


class Heartbeat(models.Model):
    worker = models.CharField(max_length=300, primary_key=True)
    queue = models.CharField(max_length=20)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.worker
