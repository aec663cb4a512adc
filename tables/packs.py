"""Load the rule packs that ship with the app into the site's rule sets."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import transaction

from tables import store
from tables.engine.pack import read_pack
from tables.engine.rulebook import Rulebook
from tables.models import DefinitionRecord, RuleSet, TableRecord
from tables.pieces import TABLE, pieces_of


def pack_files(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.glob("*.json") if not path.name.startswith("."))
    return {f"{folder.name}/{path.name}": path.read_bytes() for path in paths}


@cache
def shipped_pack(game: str) -> Rulebook:
    return read_pack(game, pack_files(settings.RULE_PACKS_DIR / game))


def load_packs(root: Path | None = None) -> None:
    """Load every pack that has changed. If one is broken, `PackError` is raised and none loads."""
    loaded = dict(RuleSet.objects.filter(parent=None).values_list("game", "pack_digest"))
    changed = []
    for folder in sorted((root or settings.RULE_PACKS_DIR).iterdir()):
        files = pack_files(folder)
        digest = hashlib.sha256(b"\0".join(files.values())).hexdigest()
        if files and loaded.get(folder.name) != digest:
            changed.append((read_pack(folder.name, files), digest))
    if changed:
        with transaction.atomic():
            for pack, digest in changed:
                _load(pack, digest)


def _load(pack: Rulebook, digest: str) -> None:
    rule_set, _ = RuleSet.objects.update_or_create(
        game=pack.game, parent=None, defaults={"pack_digest": digest}
    )
    tables = TableRecord.objects.filter(rule_set=rule_set)
    definitions = DefinitionRecord.objects.filter(rule_set=rule_set)
    tables.filter(edited=False).delete()
    definitions.filter(edited=False).delete()
    edited = {(TABLE, slug) for slug in tables.values_list("slug", flat=True)}
    edited.update(definitions.values_list("kind", "slug"))
    pieces = enumerate(pieces_of(pack).items())
    store.add_from_pack(rule_set, {at: piece for at, (key, piece) in pieces if key not in edited})
