from typing import Any

from django.core.management.base import CommandError

from campaigns.models import Campaign
from campaigns.words import counted
from campaigns.writes.audit import audit
from ragnarok_site.management.base import SiteCommand


class Command(SiteCommand):
    help = "Check every campaign's books and invariants."

    def handle(self, *args: Any, **options: Any) -> None:
        campaigns = list(Campaign.objects.all())
        faults = 0
        for campaign in campaigns:
            with self.showing_progress() as progress:
                progress(f"Auditing {campaign}")
                found = audit(campaign, progress)
            faults += len(found)
            self.stdout.write(f"{campaign} ({campaign.pk}): {'NOT sound' if found else 'sound'}")
            for fault in found:
                self.stdout.write(f"  {fault}")
        if faults:
            raise CommandError(f"The audit found {counted(faults, 'fault')}.")
        self.stdout.write(f"Checked {counted(len(campaigns), 'campaign')}: all sound.")
