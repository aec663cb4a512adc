"""The admin's menu: the rules first, and every list under a name that a club would know."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

Section = dict[str, Any]

SECTION_NAMES = {"auth": "Accounts", "axes": "Signing in"}
# Here and not on the models, whose names are in released migrations or in other people's packages.
LIST_NAMES = {
    "auth.User": "accounts",
    "auth.Group": "staff roles",
    "axes.AccessAttempt": "lockouts and wrong passwords",
    "axes.AccessFailureLog": "past wrong passwords",
    "axes.AccessLog": "sign-ins",
    "campaigns.Band": "clans, warbands and fleets",
    "campaigns.Member": "players",
    "campaigns.Roll": "post-game rolls",
    "campaigns.Side": "results and post-games",
    "clans.Appearance": "warriors in each game",
    "clans.ClanItem": "items that clans own",
    "clans.ClanPower": "God Powers that clans know",
    "clans.Tally": "counters at the table",
    "encounters.PoolEntry": "creatures in the pools",
    "encounters.Arrival": "creatures that arrived",
    "frostgrave_captain.Item": "items that warbands own",
    "frostgrave_captain.Outing": "figures in each game",
    "frostgrave_captain.Takings": "gold from each game",
    "aegir.Fleet": "fleets in each game",
    "aegir.Play": "games on the board",
    "tables.DefinitionRecord": "items and other rules",
}
_FIRST = ["tables", "campaigns", "auth"]
_LAST = ["axes"]


class ClubAdminConfig(AdminConfig):
    default_site = "ragnarok_site.admin_site.ClubAdminSite"

    def ready(self) -> None:
        for label, name in SECTION_NAMES.items():
            apps.get_app_config(label).verbose_name = name
        for label, name in LIST_NAMES.items():
            apps.get_model(label)._meta.verbose_name_plural = name
        super().ready()


class ClubAdminSite(admin.AdminSite):
    site_header = site_title = "Ragnarok Campaign Manager"
    index_title = "Site admin"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Section]:
        sections: list[Section] = []
        for section in sorted(super().get_app_list(request, app_label), key=_place):
            is_rules = section["app_label"] == "tables"
            sections += _rules_by_game(section) if is_rules else [section]
        return sections


def _place(section: Section) -> int:
    label = section["app_label"]
    return _FIRST.index(label) if label in _FIRST else len(_FIRST) + (label in _LAST)


def _rules_by_game(rules: Section) -> list[Section]:
    """One model holds every kind of entry. A club looks for "Items" under its game."""
    # The registry's games need their models, which are not loaded when this module is.
    from campaigns.registry import SYSTEMS
    from tables.engine.vocabulary import VOCABULARIES
    from tables.pieces import addable_kinds

    lists = {each["object_name"]: each for each in rules["models"]}
    entries = lists.pop("DefinitionRecord", None)
    if (tables := lists.get("TableRecord")) and tables["add_url"] and not tables["view_only"]:
        paste = reverse("admin:tables_tablerecord_paste")
        link = {"name": "Paste or import tables", "admin_url": paste, "add_url": None}
        lists["paste"] = tables | link | {"object_name": "paste"}
    sections = [rules | {"models": list(lists.values())}] if lists else []
    if entries is None or not entries["admin_url"]:
        return sections
    everything = reverse("admin:tables_definitionrecord_changelist")
    for game, system in SYSTEMS.items():
        kinds = []
        for kind, model in VOCABULARIES[game].definitions.items():
            query = urlencode({"game": game, "kind": kind})
            can_add = entries["add_url"] and kind in addable_kinds(game)
            links = {
                "name": model.plural,
                "object_name": f"{game}-{kind}",
                "admin_url": f"{everything}?{query}",
                "add_url": f"{entries['add_url']}?{query}" if can_add else None,
            }
            kinds.append(entries | links)
        heading = {"name": f"Rules: {system.name}", "app_url": f"{everything}?game={game}"}
        sections.append(rules | heading | {"models": kinds})
    return sections
