import uuid
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class UserManager(BaseUserManager["User"]):
    def create_user(self, *, email: str, name: str, password: str | None = None) -> "User":
        # allauth looks addresses up in lower case.
        user = self.model(email=email.lower(), name=name)
        user.set_password(password)
        user.save(using=self._db)
        return user


class User(AbstractBaseUser):
    email = models.EmailField("e-mail address", unique=True)
    name = models.CharField(max_length=150)
    is_active = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name or self.email


class Team(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)

    approvals_needed = models.PositiveSmallIntegerField(default=1)
    large_sum = models.DecimalField(max_digits=15, decimal_places=2, null=True, blank=True)
    large_sum_currency = models.CharField(max_length=3, default="USD")
    approvals_needed_for_large_sum = models.PositiveSmallIntegerField(default=2)
    approval_lasts_days = models.PositiveSmallIntegerField(default=7)
    remind_after_hours = models.PositiveSmallIntegerField(default=24)
    may_approve_alone = models.BooleanField(default=False)  # Only while it is a team of one.

    mail_holds_findings = models.BooleanField(default=False)
    may_fetch_urls = models.BooleanField(default=False)
    requires_two_factor = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(
                    approvals_needed__gte=1,
                    approvals_needed_for_large_sum__gte=models.F("approvals_needed"),
                ),
                name="a_letter_needs_an_approval",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    """In rising order: each role may do all that those before it may."""

    VIEWER = "viewer"
    AUTHOR = "author"
    APPROVER = "approver"
    OWNER = "owner"

    def covers(self, other: "Role") -> bool:
        return Role.values.index(self) >= Role.values.index(other)


class Membership(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role.choices)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="one_role_per_team")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.team}"

    @property
    def can_write(self) -> bool:
        return Role(self.role).covers(Role.AUTHOR)

    @property
    def can_approve(self) -> bool:
        return Role(self.role).covers(Role.APPROVER)

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER


class Invitation(models.Model):
    """Whoever holds its link may join, once, under this address. Using it removes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    team = models.ForeignKey(Team, models.CASCADE, related_name="invitations")
    email = models.EmailField()
    role = models.CharField(max_length=10, choices=Role.choices)
    invited_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["email"]
        constraints = [
            models.UniqueConstraint(fields=["team", "email"], name="one_invitation_per_address")
        ]

    def __str__(self) -> str:
        return self.email

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Installation(models.Model):
    """One row, written with the first account. Its key is what stops a second first visitor."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    set_up_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Set up on {self.set_up_at:%Y-%m-%d}"
