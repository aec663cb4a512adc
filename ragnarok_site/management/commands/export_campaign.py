from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from campaigns.transfer.exporting import export_campaign
from ragnarok_site.backups import written_whole
from ragnarok_site.management.base import SiteCommand, find_campaign, refuse_to_replace


class Command(SiteCommand):
    help = "Save one campaign, with its history and house rules, as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", help="As in the campaign's address. `audit` lists them.")
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace an existing file.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        campaign = find_campaign(options["id"])
        refuse_to_replace(file, overwrite=overwrite)
        with written_whole(file) as scratch, self.showing_progress() as progress:
            scratch.write_bytes(export_campaign(campaign.pk, progress))
        self.stdout.write(f"Saved {campaign} in {file}.")
