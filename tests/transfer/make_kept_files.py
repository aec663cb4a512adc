"""Write the kept files from the sample campaigns: `python -m tests.transfer.make_kept_files`.

Every later version must open them, so a released format's files are never written again. Run
this when the format number rises, and keep the new files beside the old.
"""

import lzma
import os
from pathlib import Path

import django

KEPT = Path(__file__).parent / "kept"


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    from django.conf import settings

    from campaigns.models import Band
    from campaigns.transfer.band_file import export_band
    from campaigns.transfer.envelope import FORMAT
    from campaigns.transfer.exporting import export_campaign
    from ragnarok_site.backups import back_up
    from ragnarok_site.models import Secret
    from ragnarok_site.preparing import prepare_site
    from tests.samples import BAND, SAMPLES, played

    def keep(name, data):
        (KEPT / f"format-{FORMAT}-{name}.xz").write_bytes(lzma.compress(data))

    prepare_site()
    for system in SAMPLES:
        keep(f"campaign-{system}.json", export_campaign(played(system).campaign_id))
    keep("clan.json", export_band(Band.objects.get(campaign__system="ragnarok", name=BAND)))
    Secret.objects.all().delete()
    back_up(backup := settings.DATA_DIR / "backup")
    keep("site.sqlite3", backup.read_bytes())


if __name__ == "__main__":
    main()
