from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser

from campaigns.transfer.importing import import_campaign
from ragnarok_site.management.base import SiteCommand

MOST_MEGABYTES = 2048


class Command(SiteCommand):
    help = "Make a new campaign from an exported one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, help="The account that will organise it.")

    def handle(self, *args: Any, file: Path, owner: str, **options: Any) -> None:
        user = User.objects.filter(username=owner).first()
        if user is None:
            raise CommandError(f"This site has no account called “{owner}”. Create it first.")
        if file.stat().st_size > MOST_MEGABYTES * 2**20:
            raise CommandError(f"{file} is over the limit of {MOST_MEGABYTES} MB.")
        with self.showing_progress() as progress:
            campaign = import_campaign(
                file.read_bytes(), user, most_megabytes=MOST_MEGABYTES, progress=progress
            )
        self.stdout.write(f"Imported {campaign} as {campaign.pk}, organised by {user}.")
