from typing import Any

from django.core.management.base import CommandParser

from campaigns.transfer.deleting import delete_campaign
from ragnarok_site.management.base import SiteCommand, find_campaign


class Command(SiteCommand):
    help = "Save a campaign's export among the backups, and then delete the campaign."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="As in the campaign's address. `audit` lists them.")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = find_campaign(options["id"])
        with self.showing_progress() as progress:
            progress(f"Saving and deleting {campaign}")
            saved = delete_campaign(campaign)
        self.stdout.write(f"Deleted {campaign}. Its export is in {saved}.")
