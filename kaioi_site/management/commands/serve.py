from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandParser

from kaioi_site import daphne_server, startup

HIGHEST_PORT = 65535


class Command(BaseCommand):
    help = "Migrates, draws the built-in shells if they are missing, and serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in.")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port.")
        parser.add_argument("--workers", type=int, default=1, help="Server processes.")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 <= port <= HIGHEST_PORT:
            raise ImproperlyConfigured(f"--port must be between 0 and {HIGHEST_PORT}.")
        if workers != 1:
            raise ImproperlyConfigured("This release runs one process. Use --workers 1.")
        host = host.strip("[]") or "127.0.0.1"
        with startup.bind(host, port) as listener:
            greeting = startup.greeting(host, listener.getsockname()[1])
            startup.prepare()
            startup.listen(listener)
            daphne_server.run(
                listener,
                on_ready=lambda: print(greeting, flush=True),
                log_requests=options["verbosity"] > 1,
            )
