"""Build a site to measure, through the real actions: `building GAMES OTHER_CAMPAIGNS`."""

import json
import sys

import django

if __name__ == "__main__":
    django.setup()

    from django.conf import settings

    from benchmarking.campaign import build_site

    facts = build_site(games=int(sys.argv[1]), others=int(sys.argv[2]))
    (settings.DATA_DIR / "facts.json").write_text(json.dumps(facts))
