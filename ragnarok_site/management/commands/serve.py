import errno
import io
from collections.abc import Iterator
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.management.color import supports_color
from django.db import connection
from django.utils.termcolors import colorize

from campaigns.people.views.accounts import first_admin_path
from ragnarok_site import demo, network, server
from ragnarok_site.management.base import SiteCommand


class Command(SiteCommand):
    help = "Run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="Let other devices connect.")
        parser.add_argument("--demo", action="store_true", help="Add sample campaigns first.")
        parser.add_argument(
            "--workers",
            type=int,
            choices=range(1, 33),
            default=server.default_workers(),
            metavar="N",
            help="Processes. By default one a core, up to four.",
        )

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        address = "0.0.0.0" if lan else "127.0.0.1"
        _require_port(address, port)
        hosts = network.own_addresses() if lan else []
        lan_url = f"http://{hosts[0] if hosts else network.machine_name()}:{port}" if lan else ""
        local_url = f"http://127.0.0.1:{port}"
        url = settings.PUBLIC_URL or lan_url or local_url
        lines = [f"Ragnarok Campaign Manager is at {url}/"]
        if settings.PUBLIC_URL:
            lines.append(f"It listens on {address}:{port}.")
        elif lan:
            lines += _lan_lines(url, hosts, port)
        lines.append(_where_the_data_is())
        lines += self._demo_lines(options["demo"], is_open=url != local_url)
        if path := first_admin_path():
            lines.append(f"Create the site's admin with this one-use link: {url}{path}")

        def announce() -> None:
            self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
            self.stdout.flush()

        server.run(address, port, workers, lan_url, announce)

    def _demo_lines(self, wanted: bool, *, is_open: bool) -> Iterator[str]:
        if wanted and not demo.has_demo():
            self.stdout.write("Playing the sample campaigns. This happens once.")
            self.stdout.flush()
            with self.showing_progress() as progress:
                demo.play_demo(None, progress)
        elif is_open and demo.replace_chosen_password():
            yield "The site is now open to the network, so the demo has a new password."
        elif not (wanted and demo.has_made_up_password()):
            return
        yield demo.how_to_sign_in(demo.made_up_password())


def _lan_lines(url: str, hosts: list[str], port: int) -> Iterator[str]:
    drawing = io.StringIO()
    segno.make_qr(f"{url}/").terminal(drawing, compact=True)
    for line in drawing.getvalue().splitlines():
        # The blocks are the code's light squares, whatever colours the terminal has.
        yield colorize(line, fg="white", bg="black") if supports_color() else line
    yield "Scan the code with a phone on the same network."
    if not hosts:
        yield "This machine is on no network yet. Connect it, and start the site again."
    if others := [f"http://{host}:{port}/" for host in hosts[1:]]:
        yield f"If that does not answer, try {' or '.join(others)}"


def _where_the_data_is() -> str:
    if connection.vendor == "sqlite":
        return f"Its data is in {connection.settings_dict['NAME']}"
    return f"Its data is in the PostgreSQL database {connection.settings_dict['NAME']}."


def _require_port(address: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise CommandError(f"A port is a number from 1 to 65535, not {port}.")
    try:
        server.check_port(address, port)
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "is already in use" if busy else f"cannot be opened ({error.strerror})"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error
