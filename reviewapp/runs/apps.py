from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate


class RunsConfig(AppConfig):
    name = "reviewapp.runs"

    def ready(self) -> None:
        post_migrate.connect(_create_cache_table, sender=self)


def _create_cache_table(**details: Any) -> None:
    """So that `migrate` is all that a deployment has to run."""
    call_command("createcachetable", verbosity=0)
