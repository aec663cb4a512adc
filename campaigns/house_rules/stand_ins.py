"""The offer to replace the app's stand-in tables with those in the organiser's book."""

from campaigns.house_rules.actions import can_edit_rules
from campaigns.pages.access import Access
from campaigns.pages.page import Context
from campaigns.words import listed
from tables.packs import shipped_pack


def is_stand_in(game: str, slug: str) -> bool:
    table = shipped_pack(game).tables.get(slug)
    return table is not None and table.source == "house"


def offer(access: Access) -> Context | None:
    """The tables that shipped as house and that nobody has edited. It costs no query."""
    if not can_edit_rules(access):
        return None
    game, in_force = access.campaign.system, access.campaign.rules.tables
    shipped = shipped_pack(game).tables.values()
    tables = [t for t in shipped if is_stand_in(game, t.slug) and in_force.get(t.slug) == t]
    if not tables:
        return None
    # Weather and Foul Weather are together "the Weather tables".
    names = [table.name for table in tables]
    families = [a for a in names if not any(a.endswith(f" {b}") for b in names)]
    noun = "table" if len(tables) == 1 else "tables"
    return {"tables": tables, "title": f"Enter the {listed(families)} {noun} from your book"}
