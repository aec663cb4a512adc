"""The Hall of Legends: each Legendary Item, who holds it, and who held it before."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign, Entry
from campaigns.pages.access import campaign_access
from campaigns.pages.page import Context, Page, show
from clans.models import ClanItem
from clans.rules.content import Item
from clans.rules.gear import Gear, forge


@dataclass
class Tenure:
    """One clan's time with an item."""

    # None if the clan brought the item from another campaign.
    gained: Entry | None
    lost: Entry | None = None


@dataclass(frozen=True)
class Legend:
    gear: Gear
    held: ClanItem | None
    tenures: list[Tenure]

    @property
    def present(self) -> Tenure | None:
        return next((tenure for tenure in self.tenures if not tenure.lost), None)

    @property
    def past(self) -> list[Tenure]:
        """The latest first."""
        return [tenure for tenure in reversed(self.tenures) if tenure.lost]


def hall_of_legends(campaign: Campaign) -> list[Legend]:
    """Those that are held come first. One dropped from the rules is shown while it is held."""
    items = ClanItem.objects.filter(campaign=campaign).exclude(legend="")
    held = {item.legend: item for item in items.select_related("clan__band", "carrier")}
    rules = campaign.rules
    gear = {item.slug: forge(rules, item) for item in rules.every(Item) if item.is_legendary}
    gear |= {slug: item.gear for slug, item in held.items()}
    tenures = _tenures(campaign)
    hall = [Legend(each, held.get(slug), tenures[slug]) for slug, each in gear.items()]
    return sorted(hall, key=lambda each: (not each.held, not each.tenures, each.gear.name))


def _tenures(campaign: Campaign) -> defaultdict[str, list[Tenure]]:
    tenures: defaultdict[str, list[Tenure]] = defaultdict(list)
    entries = Entry.objects.filter(campaign=campaign, data__has_key="legend").standing()
    for entry in entries.select_related("game", "band"):
        own = tenures[entry.data["legend"]]
        if entry.data["held"]:
            own.append(Tenure(entry))
        elif own and not own[-1].lost:
            own[-1].lost = entry
        else:
            own.append(Tenure(None, entry))
    return tenures


def legends(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    access = campaign_access(request, campaign_id, "ragnarok")

    def draw(page: Page) -> Context:
        hall = hall_of_legends(access.campaign)
        return {"hall": hall, "held": sum(1 for legend in hall if legend.held)}

    return show(request, access, "clans/legends.html", draw)
