import gc
import logging
import os
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from reviewapp.documents import isolation
from reviewapp.runs import broker, supervisor

THREADS = 8
GRACE_SECONDS = 10
REACHED_BY_LOOPBACK = {"127.0.0.1", "localhost", "0.0.0.0"}


class Command(BaseCommand):
    help = "Migrate the database, then serve Coldread and run its workers until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--no-worker", action="store_true", help="workers run elsewhere")

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        if host not in REACHED_BY_LOOPBACK and not settings.PUBLIC_URL:
            raise CommandError(f"To listen on {host}, set COLDREAD_URL to the address people use.")
        server = _listen(host, port)
        call_command("migrate", interactive=False, verbosity=0)
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        os.environ["COLDREAD_LOCAL_URL"] = settings.BASE_URL = address
        _warm_up()
        supervisor.interrupt_on_termination()
        workers = nullcontext() if no_worker else supervisor.workers(grace_seconds=GRACE_SECONDS)
        with suppress(KeyboardInterrupt), workers:
            self.stdout.write(f"Coldread is at {address}/ (Ctrl-C stops it)")
            self.stdout.write(f"Its data is in {settings.DATA_FOLDER}")
            self.stdout.flush()
            server.run()


def _warm_up() -> None:
    """So that the first upload waits neither for a parser to start nor for the broker's client."""
    isolation.start_early(word=True)
    broker.is_reachable()
    gc.freeze()  # Or some page waits while the collector walks all the code that is loaded.


def _listen(host: str, port: int) -> Any:
    application = get_wsgi_application()
    # It warns of every request that waits for a thread, which is ordinary.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        return create_server(
            application, host=host, port=port, threads=THREADS, ident="", **_proxy_options()
        )
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Choose another port with --port."
        ) from None


def _proxy_options() -> dict[str, Any]:
    """Waitress speaks no TLS, so an https address means that a proxy stands in front."""
    if not settings.PUBLIC_URL.startswith("https://"):
        return {}
    return {
        "url_scheme": "https",
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
