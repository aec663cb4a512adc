import secrets
from typing import Any

from django.core.management.base import CommandError, CommandParser

from ragnarok_site.demo import ACCOUNTS, has_demo, play_demo
from ragnarok_site.management.base import SiteCommand


class Command(SiteCommand):
    help = "Play sample campaigns through the real actions, with seeded dice."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="For every sample account. Made up if not given.")

    def handle(self, *args: Any, password: str | None, **options: Any) -> None:
        if has_demo():
            raise CommandError(
                "This site already has an account with one of the demo's names, so nothing was "
                "added. Set RAGNAROK_DATA_DIR to an empty folder for a fresh demo."
            )
        password = password or secrets.token_urlsafe(9)
        play_demo(password)
        self.stdout.write(f"Sign in as {ACCOUNTS[0]}, or as {ACCOUNTS[1]} to {ACCOUNTS[-1]}.")
        self.stdout.write(f"Password: {password}")
