import errno
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from campaigns.views.accounts import first_admin_path
from ragnarok_site import server
from ragnarok_site.demo import has_demo
from ragnarok_site.management.base import SiteCommand


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="Add sample campaigns first.")

    def handle(self, *args: Any, port: int, demo: bool, **options: Any) -> None:
        address = "127.0.0.1"
        _require_port(address, port)
        if demo and not has_demo():
            call_command("demo", stdout=self.stdout)
        url = f"http://127.0.0.1:{port}"
        lines = [f"Ragnarok Campaign Manager is at {url}/", f"Its data is in {settings.DATA_DIR}"]
        if path := first_admin_path():
            lines.append(f"Create the site's admin with this one-use link: {url}{path}")

        def announce() -> None:
            self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
            self.stdout.flush()

        server.run(address, port, announce)


def _require_port(address: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise CommandError(f"A port is a number from 1 to 65535, not {port}.")
    try:
        server.check_port(address, port)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "is already in use" if busy else f"cannot be opened ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error
