from typing import Any

from django.core.management.base import CommandError, CommandParser

from ragnarok_site import demo
from ragnarok_site.management.base import SiteCommand
from ragnarok_site.network import is_open


class Command(SiteCommand):
    help = "Play sample campaigns through the real actions, with seeded dice."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="For every sample account. Made up if not given.")

    def handle(self, *args: Any, password: str | None, **options: Any) -> None:
        if password and is_open():
            raise CommandError(
                "This site has a public address, so the demo makes up its own password. "
                "Leave out --password."
            )
        if demo.has_demo():
            raise CommandError(
                "This site already has an account with one of the demo's names, so nothing was "
                "added. Set RAGNAROK_DATA_DIR to an empty folder for a fresh demo."
            )
        with self.showing_progress() as progress:
            demo.play_demo(password, progress)
        self.stdout.write(demo.how_to_sign_in(password or demo.made_up_password()))
