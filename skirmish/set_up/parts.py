"""The parts of the set-up, in order, and how far each has come."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.models import Campaign
from campaigns.words import counted, listed
from skirmish.rules.check import Finding
from skirmish.rules.game import GameRules
from skirmish.rules.wording import experience_in_words
from tables import store

TITLES = {
    "words": "Words",
    "stats": "Stats",
    "resources": "Resources",
    "types": "Figure types",
    "items": "Items and skills",
    "limits": "Limits",
    "experience": "Experience",
    "tables": "Tables",
    "post-game": "The post-game",
}


@dataclass(frozen=True)
class Progress:
    title: str
    url: str
    summary: str
    is_begun: bool


def title_of(part: str, game: GameRules) -> str:
    return f"Types of {game.words.figure}" if part == "types" else TITLES[part]


def url_of(campaign: Campaign, part: str) -> str:
    return reverse(f"set_up_{part.replace('-', '_')}", args=[campaign.pk])


def url_after(campaign: Campaign, part: str) -> str:
    later = list(TITLES)[list(TITLES).index(part) + 1 :]
    return url_of(campaign, later[0]) if later else reverse("set_up", args=[campaign.pk])


def where_to_mend(campaign: Campaign, finding: Finding) -> str:
    if finding.place == "table":
        return reverse("edit_rule_table", args=[campaign.pk, finding.slug])
    if finding.place not in TITLES:
        return reverse("set_up_entry", args=[campaign.pk, finding.place, finding.slug])
    step = f"?step={finding.slug}#step-{finding.slug}" if finding.slug else ""
    return url_of(campaign, finding.place) + step


def progress(campaign: Campaign, game: GameRules) -> list[Progress]:
    """Nothing marks a part as done. It is begun once the campaign has its own."""
    saved = {kind for kind, _ in store.layer(campaign.rule_set)}
    words, limits = game.words, game.limits
    wares = f"{counted(len(game.gear), 'item')} and {counted(len(game.skills), 'skill')}"
    size = f"{limits.fewest} to {limits.most}" if limits.most else f"{limits.fewest} or more"
    states = {
        "words": (listed((words.band, words.figure, words.stash, words.money)), game.is_named),
        "stats": (" ".join(stat.short for stat in game.stats), bool(game.stats)),
        "resources": (
            listed((words.money, *(each.name for each in game.resources))),
            bool(game.resources or limits.starting_money),
        ),
        "types": (counted(len(game.profiles), "type"), bool(game.profiles)),
        "items": (wares, bool(game.gear or game.skills)),
        "limits": (
            f"{limits.starting_money} {words.money}, {size} {words.figures}",
            "limits" in saved and bool(game.profiles),
        ),
        "experience": (experience_in_words(game), "experience" in saved),
        "tables": (counted(len(game.rules.tables), "table"), bool(game.rules.tables)),
        "post-game": (", ".join(each.title for each in game.post_game.steps), "post-game" in saved),
    }
    return [
        Progress(title_of(part, game), url_of(campaign, part), summary, is_begun)
        for part, (summary, is_begun) in states.items()
    ]
