import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("occasion", models.CharField(max_length=200)),
                ("address", models.EmailField(max_length=254)),
                ("about", models.CharField(blank=True, db_index=True, max_length=120)),
                ("subject", models.TextField()),
                ("paragraphs", models.JSONField(default=list)),
                ("points", models.JSONField(default=list)),
                ("action", models.CharField(blank=True, max_length=100)),
                ("path", models.TextField(blank=True)),
                ("secret", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Not sent yet"),
                            ("sent", "Sent"),
                            ("refused", "Not sent: refused"),
                            ("no_server", "Not sent: no mail server"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("problem", models.CharField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "team",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="teams.team",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
                "indexes": [
                    models.Index(fields=["state", "due_at"], name="mail_messag_state_1fa9f7_idx"),
                    models.Index(fields=["address"], name="mail_messag_address_af96f9_idx"),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("occasion", "address"), name="one_mail_per_occasion"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="MutedTopic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("do_not_send", "A review says “Do not send”"),
                            ("review_failed", "A review of my letter fails to finish"),
                            ("signoff_asked", "I am asked for sign-off"),
                            ("signoff_overdue", "A sign-off is still waiting for me"),
                            (
                                "signoff_decided",
                                "A sign-off that I take part in is decided, or lapses",
                            ),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "topic"), name="muted_once")
                ],
            },
        ),
    ]
