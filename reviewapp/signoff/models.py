import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from reviewapp.audit.models import Event
from reviewapp.matters.models import Matter, Review
from reviewapp.teams.models import User

LONGEST_TEXT = 2000
LONGEST_HOW = 300


class State(models.TextChoices):
    WAITING = "waiting", "Waiting for sign-off"
    APPROVED = "approved", "Approved"
    SENT = "sent", "Sent"
    CHANGES_ASKED = "changes_asked", "Changes asked for"
    REJECTED = "rejected", "Rejected"
    WITHDRAWN = "withdrawn", "Withdrawn"
    VOID = "void", "Void"
    LAPSED = "lapsed", "Lapsed"


LIVE = (State.WAITING, State.APPROVED)


class Decision(models.TextChoices):
    APPROVE = "approve", "Approved"
    ASK_FOR_CHANGES = "ask_for_changes", "Asked for changes"
    REJECT = "reject", "Rejected"


class Signoff(models.Model):
    """A request to approve one letter, with exactly these sources and this review."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    matter = models.ForeignKey(Matter, models.CASCADE, related_name="signoffs")
    review = models.ForeignKey(Review, models.CASCADE, related_name="signoffs")
    letter_sha256 = models.CharField(max_length=64)
    sources_sha256 = models.CharField(max_length=64)
    report_sha256 = models.CharField(max_length=64)

    asked_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(default=timezone.now)
    note = models.TextField(blank=True)
    in_order = models.BooleanField(default=False)
    needed = models.PositiveSmallIntegerField()

    recorded_state = models.CharField(max_length=15, choices=State.choices, default=State.WAITING)
    lapses_at = models.DateTimeField(null=True)  # Counted from the first approval.
    ended_because = models.TextField(blank=True)

    sent_on = models.DateField(null=True)
    sent_how = models.CharField(max_length=LONGEST_HOW, blank=True)
    marked_sent_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["-asked_at"]
        indexes = [models.Index(fields=["recorded_state", "lapses_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["matter"], condition=Q(recorded_state__in=LIVE), name="one_live_signoff"
            ),
            models.CheckConstraint(condition=Q(needed__gte=1), name="an_approval_is_needed"),
            models.CheckConstraint(
                condition=~Q(recorded_state=State.APPROVED, lapses_at=None),
                name="every_approval_lapses",
            ),
            models.CheckConstraint(
                condition=~Q(recorded_state=State.SENT) | (~Q(sent_on=None) & ~Q(sent_how="")),
                name="sent_says_when_and_how",
            ),
        ]

    def __str__(self) -> str:
        return self.state.label

    def get_absolute_url(self) -> str:
        return reverse("signoff:matter", args=[self.matter_id])

    @property
    def state(self) -> State:
        """It lapses by the clock, whether or not a worker has recorded that yet."""
        is_due = self.lapses_at is not None and self.lapses_at <= timezone.now()
        return (
            State.LAPSED if self.recorded_state in LIVE and is_due else State(self.recorded_state)
        )

    @property
    def is_live(self) -> bool:
        return self.state in LIVE

    @property
    def approvals(self) -> list["Seat"]:
        return [seat for seat in self.seats.all() if seat.decision == Decision.APPROVE]

    @property
    def hashes(self) -> dict[str, str]:
        return {
            "letter_sha256": self.letter_sha256,
            "sources_sha256": self.sources_sha256,
            "report_sha256": self.report_sha256,
        }


class Seat(models.Model):
    """One approver's place in a sign-off, and what they decided."""

    signoff = models.ForeignKey(Signoff, models.CASCADE, related_name="seats")
    approver = models.ForeignKey(User, models.PROTECT, related_name="+")
    position = models.PositiveSmallIntegerField()
    own_letter = models.BooleanField(default=False)  # As a team of one may allow.
    asked_at = models.DateTimeField(null=True)  # None until it is their turn.
    remind_at = models.DateTimeField(null=True, db_index=True)
    reminders = models.PositiveSmallIntegerField(default=0)

    decision = models.CharField(max_length=15, choices=Decision.choices, blank=True)
    comment = models.TextField(blank=True)
    acknowledged = models.JSONField(default=list)  # In the words that they were shown.
    event = models.OneToOneField(Event, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["signoff", "approver"], name="one_seat_each"),
            models.CheckConstraint(
                condition=Q(decision="", event=None) | (~Q(decision="") & ~Q(event=None)),
                name="every_decision_is_in_the_trail",
            ),
        ]

    def __str__(self) -> str:
        return str(self.approver)

    @property
    def may_decide(self) -> bool:
        return bool(self.asked_at) and not self.decision and self.signoff.is_live

    @property
    def attestation(self) -> dict[str, object]:
        """The decision as the audit trail holds it."""
        return {
            "signoff": str(self.signoff_id),
            "decision": self.decision,
            "comment": self.comment,
            "acknowledged": self.acknowledged,
            "own_letter": self.own_letter,
            **self.signoff.hashes,
        }


class Stop(models.Model):
    """A review confirmed a blocker. It stays known if the review is cancelled or run again."""

    review = models.OneToOneField(Review, models.CASCADE, primary_key=True, related_name="+")
    summary = models.TextField()

    def __str__(self) -> str:
        return self.summary


class Remark(models.Model):
    """Something said about one report, or about one of its findings."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="%(class)ss")
    report_sha256 = models.CharField(max_length=64)
    finding_id = models.CharField(max_length=20, blank=True)
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        return self.text


class Comment(Remark):
    pass


class Waiver(Remark):
    """A finding dismissed or, with no finding, the verdict overridden. Its text is the reason."""

    subject = models.TextField()  # The finding's summary, or what was overridden.
    is_override = models.BooleanField()
    withdrawn_at = models.DateTimeField(null=True)

    class Meta(Remark.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["review", "report_sha256", "finding_id"],
                condition=Q(withdrawn_at=None),
                name="waived_once",
            ),
            models.CheckConstraint(condition=~Q(text=""), name="a_waiver_has_a_reason"),
        ]
