import uuid

from django.db import models
from django.utils import timezone


class Topic(models.TextChoices):
    DO_NOT_SEND = "do_not_send", "A review says “Do not send”"
    REVIEW_FAILED = "review_failed", "A review of my letter fails to finish"
    SIGNOFF_ASKED = "signoff_asked", "I am asked for sign-off"
    SIGNOFF_OVERDUE = "signoff_overdue", "A sign-off is still waiting for me"
    SIGNOFF_DECIDED = "signoff_decided", "A sign-off that I take part in is decided, or lapses"


class MutedTopic(models.Model):
    user = models.ForeignKey("teams.User", models.CASCADE, related_name="+")
    topic = models.CharField(max_length=30, choices=Topic.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "topic"], name="muted_once")]

    def __str__(self) -> str:
        return self.topic


class Message(models.Model):
    """One mail to one address. It is written in the transaction of whatever it announces."""

    class State(models.TextChoices):
        WAITING = "waiting", "Not sent yet"
        SENT = "sent", "Sent"
        REFUSED = "refused", "Not sent: refused"
        NO_SERVER = "no_server", "Not sent: no mail server"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    occasion = models.CharField(max_length=200)
    address = models.EmailField()
    team = models.ForeignKey("teams.Team", models.CASCADE, null=True, related_name="+")
    about = models.CharField(max_length=120, blank=True, db_index=True)

    subject = models.TextField()
    paragraphs = models.JSONField(default=list)
    points = models.JSONField(default=list)
    action = models.CharField(max_length=100, blank=True)
    path = models.TextField(blank=True)
    # Its link opens an account, so it is never shown in the app and is erased once sent.
    secret = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    problem = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["state", "due_at"]), models.Index(fields=["address"])]
        constraints = [
            models.UniqueConstraint(fields=["occasion", "address"], name="one_mail_per_occasion")
        ]

    def __str__(self) -> str:
        return self.subject
