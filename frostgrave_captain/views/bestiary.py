"""The creatures and soldiers of a campaign, to search and to read."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.house_rules.actions import can_edit_rules
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, show
from frostgrave_captain import sheets
from frostgrave_captain.magic_forms import SearchForm
from frostgrave_captain.rules.build import Build
from frostgrave_captain.rules.content import Profile
from frostgrave_captain.rules.creatures import Creature, encounter_table
from frostgrave_captain.warband import Warband
from tables.engine.rulebook import Rulebook


def bestiary(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, Warband.system)

    def draw(page: Page) -> Context:
        rules, form = access.campaign.rules, SearchForm(request.GET)
        families = _families(rules, form.cleaned_data["q"] if form.is_valid() else "")
        return {
            "form": form,
            "families": list(families.items()),
            "found": sum(map(len, families.values())),
            "can_edit": can_edit_rules(access),
            "encounters": encounter_table(rules),
        }

    return show(request, access, "frostgrave_captain/bestiary.html", draw)


def _families(rules: Rulebook, query: str) -> dict[str, list[Context]]:
    """Those that have every word of the query, under their headings."""
    entries: list[tuple[str, Creature | Profile, Profile]] = [
        (each.family, each, each.as_soldier()) for each in rules.every(Creature)
    ]
    entries += [("Soldiers", each, each) for each in rules.every(Profile) if each.role == "soldier"]
    families: dict[str, list[Context]] = {}
    for family, entry, profile in entries:
        text = f"{family} {entry.name} {entry.note} {profile.gear}".casefold()
        if all(word in text for word in query.casefold().split()):
            stats = sheets.stat_lines(Build(profile))
            families.setdefault(family, []).append({"entry": entry, "stats": stats})
    return families
