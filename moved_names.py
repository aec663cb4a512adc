"""Keep every released name importable from where it was.

This project's own code imports a name from where it lives now. A package whose names have moved
imports this module, which is all that it takes to install the finder below.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from inspect import signature
from types import ModuleType
from typing import Any

# Each released module that has gone or lost names, and where to look for them now, in order.
MOVED: dict[str, list[str]] = {
    "campaigns.access": ["campaigns.pages.access"],
    "campaigns.addresses": ["campaigns.pages.addresses"],
    "campaigns.audit": ["campaigns.writes.audit"],
    "campaigns.bands": ["campaigns.bands.views"],
    "campaigns.campaign_forms": ["campaigns.settings.forms", "campaigns.games.forms"],
    "campaigns.corrections": ["campaigns.writes.corrections"],
    "campaigns.forms": [
        "campaigns.pages.forms",
        "campaigns.games.forms",
        "campaigns.wizard.forms",
        "campaigns.bands.forms",
    ],
    "campaigns.founding": ["campaigns.bands.founding", "campaigns.settings.actions"],
    "campaigns.game_corrections": ["campaigns.games.corrections"],
    "campaigns.games": ["campaigns.games.actions"],
    "campaigns.history.entries": ["campaigns.models.chronicle"],
    "campaigns.history.filters": ["campaigns.history.forms"],
    "campaigns.history.lives": ["campaigns.released.pages"],
    "campaigns.history.plain_text": ["campaigns.released.plain_text"],
    "campaigns.history.results": ["campaigns.released.pages"],
    "campaigns.history.views.bands": ["campaigns.roster_files.downloads"],
    "campaigns.history.views.campaign": ["campaigns.history.views.games", "campaigns.home.views"],
    "campaigns.house_rules.changes": ["campaigns.house_rules.actions"],
    "campaigns.house_rules.editors": ["campaigns.house_rules.views.editors"],
    "campaigns.house_rules.reading": ["campaigns.house_rules.views.reading"],
    "campaigns.house_rules.stand_ins": ["campaigns.released.pages"],
    "campaigns.images": ["campaigns.writes.row_changes"],
    "campaigns.invariants": ["campaigns.writes.invariants"],
    "campaigns.loaded_band": ["campaigns.bands.loaded_band"],
    "campaigns.middleware": ["campaigns.pages.middleware"],
    "campaigns.organising": ["campaigns.settings.actions", "campaigns.settings.listing"],
    "campaigns.pages": ["campaigns.pages.page"],
    "campaigns.people.invitations": ["campaigns.people.actions.invitations"],
    "campaigns.people.membership": ["campaigns.people.actions.membership"],
    "campaigns.refusals": ["campaigns.writes.refusals"],
    "campaigns.reverting": ["campaigns.writes.reverting"],
    "campaigns.rolling": ["campaigns.rolls.throws", "campaigns.rolls.chains"],
    "campaigns.sample_play": ["campaigns.writes.sample_player"],
    "campaigns.table_files.actions": ["campaigns.released.table_files"],
    "campaigns.table_files.preview": ["campaigns.released.table_files"],
    "campaigns.transfer.arrivals": ["campaigns.transfer.actions"],
    "campaigns.transfer.campaign_file": ["clans.entries"],
    "campaigns.undo": ["campaigns.writes.undo"],
    "campaigns.views": [],
    "campaigns.views.accounts": ["campaigns.people.views.accounts"],
    "campaigns.views.games": ["campaigns.games.views"],
    "campaigns.views.home": ["campaigns.home.views", "campaigns.settings.views"],
    "campaigns.views.joining": ["campaigns.people.views.joining"],
    "campaigns.views.people": ["campaigns.people.views.members"],
    "campaigns.views.post_game": ["campaigns.wizard.views"],
    "campaigns.views.settings": ["campaigns.settings.views"],
    "campaigns.views.site_accounts": ["campaigns.people.views.site_accounts"],
    "campaigns.waiting": ["campaigns.home.tasks"],
    "campaigns.writing": ["campaigns.writes.unit_of_work"],
    "tables.engine.resolve": ["tables.engine.chains"],
    "clans.actions.corrections": ["clans.released.actions"],
    "clans.actions.market": ["clans.released.actions"],
    "clans.actions.opening": ["clans.released.actions"],
    "clans.actions.outcomes": ["clans.released.actions"],
    "clans.actions.result": ["clans.released.actions"],
    "clans.actions.roster": ["clans.released.actions"],
    "clans.actions.stores": ["clans.released.stores", "clans.actions.supplies", "clans.clan"],
    "clans.forms": ["clans.released.forms", "clans.released.pages"],
    "clans.outfitting": ["clans.released.pages"],
    "clans.rules.effects": ["tables.engine.figure_effects"],
    "clans.steps.spending": ["clans.released.spending"],
    "clans.system": ["clans.invariants", "clans.released.invariants"],
    "clans.views.clan": ["clans.released.pages"],
    "clans.views.corrections": ["clans.released.pages"],
    "clans.views.parts": ["clans.released.pages"],
    "frostgrave_captain.actions.corrections": [
        "campaigns.bands.actions.corrections",
        "frostgrave_captain.released.actions",
    ],
    "frostgrave_captain.actions.levels": ["frostgrave_captain.released.levels"],
    "frostgrave_captain.actions.market": [
        "frostgrave_captain.released.actions",
        "campaigns.bands.actions.market",
    ],
    "frostgrave_captain.actions.opening": ["frostgrave_captain.released.actions"],
    "frostgrave_captain.actions.roster": ["campaigns.bands.actions.roster"],
    "frostgrave_captain.actions.stores": ["frostgrave_captain.released.actions"],
    "frostgrave_captain.actions.survival": ["frostgrave_captain.released.actions"],
    "frostgrave_captain.actions.table": ["campaigns.bands.actions.table"],
    "frostgrave_captain.demo": ["frostgrave_captain.released.demo"],
    "frostgrave_captain.forms": ["frostgrave_captain.released.pages", "campaigns.bands.forms"],
    "frostgrave_captain.outfitting": [
        "frostgrave_captain.released.pages",
        "frostgrave_captain.released.kit",
        "frostgrave_captain.shop",
    ],
    "frostgrave_captain.rules.effects": ["tables.engine.figure_effects"],
    "frostgrave_captain.sheets": ["frostgrave_captain.released.actions"],
    "frostgrave_captain.views.corrections": ["frostgrave_captain.released.pages"],
    "frostgrave_captain.views.warband": ["frostgrave_captain.released.pages"],
    "tables.importing.text": ["tables.importing.splitting"],
}
# The few that changed their name as well.
RENAMED: dict[str, str] = {
    "clans.views.corrections.clan": "correct_clan",
    "clans.views.corrections.warrior": "correct_warrior",
    "frostgrave_captain.views.corrections.warband": "correct_warband",
    "frostgrave_captain.views.corrections.figure": "correct_figure",
}


def with_old_arguments(function: Callable[..., Any], **old_names: str) -> Callable[..., Any]:
    """The function as it was released. Each keyword is an argument's name now, with its old one."""
    new_names = {old: new for new, old in old_names.items()}

    @wraps(function)
    def released(*arguments: Any, **keywords: Any) -> Any:
        renamed = {new_names.get(name, name): value for name, value in keywords.items()}
        return function(*arguments, **renamed)

    now = signature(function)
    parameters = [p.replace(name=old_names.get(p.name, p.name)) for p in now.parameters.values()]
    vars(released)["__signature__"] = now.replace(parameters=parameters)
    return released


def _moved_name(module: ModuleType, name: str) -> object:
    """A module's `__getattr__`, which Python asks only for names that the module lacks."""
    old = module.__name__
    if name == "__all__" and not hasattr(module, "__file__"):
        homes = [vars(import_module(home)) for home in MOVED[old]]
        return [each for home in homes for each in home if not each.startswith("_")]
    new_name = RENAMED.get(f"{old}.{name}", name)
    is_submodule = "__path__" in vars(module) and find_spec(f"{old}.{name}")
    if not name.startswith("_") and not is_submodule:
        for home in MOVED[old]:
            if new_name in vars(import_module(home)):
                return getattr(import_module(home), new_name)
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


class _Gone(Loader):
    """Stands in for a module that no longer has a file."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_moved_name, module)


class _Thinned(SourceFileLoader):
    """Loads a module that is still there, and that has lost some of its names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_moved_name, module)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder with nothing left but bytecode has a spec, and no origin.
        if spec and spec.origin:
            spec.loader = _Thinned(name, spec.origin)
            return spec
        is_package = any(other.startswith(f"{name}.") for other in MOVED)
        return ModuleSpec(name, _Gone(), is_package=is_package)


sys.meta_path.insert(0, _Finder())
