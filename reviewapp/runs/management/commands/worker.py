from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from threading import Event
from typing import Any

from django.core.management.base import BaseCommand

from reviewapp.runs import supervisor
from reviewapp.runs.broker import Queue
from reviewapp.runs.worker import work

# Long enough for a model call that is already being paid for to come back.
GRACE_SECONDS = 600


class Command(BaseCommand):
    help = "Run jobs and periodic work, with no web server."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue", type=Queue, choices=Queue, help="serve only this queue (default: each)"
        )
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *, queue: Queue | None, supervised: bool, **options: Any) -> None:
        if supervised:
            supervisor.stop_with_supervisor()
        if queue:
            work(queue)
            return
        supervisor.interrupt_on_termination()
        with suppress(KeyboardInterrupt), supervisor.workers(grace_seconds=GRACE_SECONDS):
            Event().wait()
