"""The clan at the table, as a part of a game's page. It shows one clan at a time."""

from dataclasses import replace

from campaigns.bands.play import InPlay, shown_side
from campaigns.models import Action, Game
from campaigns.pages.page import Context, Page, Verb
from campaigns.registry import Panel
from clans import sheets
from clans.at_table import actions, forms
from clans.at_table.lineup import Fielded, Lineup, is_used_in_play
from clans.clan import Clan
from clans.reminders import Glossary

VERBS = {
    "clan_field": Verb(actions.take_the_field, forms.LineupForm),
    "clan_hp": Verb(actions.change_hp, forms.HpForm, is_counter=True),
    "clan_remove": Verb(actions.remove_warrior, forms.WarriorForm),
    "clan_godspark": Verb(actions.change_godspark, forms.ChangeForm, is_counter=True),
    "clan_power": Verb(actions.use_power, forms.PowerForm),
    "clan_pack": Verb(actions.spend_pack, forms.ItemForm),
    "clan_reroll": Verb(actions.reroll_initiative, forms.SideForm),
    "clan_use": Verb(actions.use_item, forms.UseForm),
}


def draw(page: Page, game: Game) -> Context | None:
    if game.ended:
        return None
    sides = list(game.sides.select_related("band"))
    side = shown_side(page, sides, page.request.GET.get("clan"))
    lineup = Lineup(side, page.access.campaign.rules)
    can_act = page.access.can_change(side.band)
    return {
        "sides": sides,
        "side": side,
        "tally": lineup.tally,
        "can_act": can_act,
        "is_chosen": "clan" in page.request.GET,
        **(_lineup_form(page, lineup) if can_act else {}),
        **(_counters(lineup) if lineup.tally else {}),
    }


def _lineup_form(page: Page, lineup: Lineup) -> Context:
    ticked = [each.warrior for each in lineup.fielded] if lineup.tally else lineup.fit
    form = page.form(
        "clan_field",
        choices={"fielded": [(w.pk, f"{w}, {w.profile_data['name']}") for w in lineup.fit]},
        initial={"fielded": [warrior.pk for warrior in ticked]},
    )
    return {"form": form, "recovering": [w for w in lineup.clan.warriors if w not in lineup.fit]}


def _standing(clan: Clan, fielded: Fielded) -> InPlay:
    return InPlay(sheets.figure_card(clan, fielded.warrior), fielded.hp, fielded.most_hp)


def _counters(lineup: Lineup) -> Context:
    clan, fielded, attuned = lineup.clan, lineup.fielded, lineup.attuned
    glossary = Glossary(clan.rules)
    own = Action.objects.filter(game=lineup.side.game_id, band=clan.id, undone_by=None)
    return {
        "warriors": [(each, _standing(clan, each), lineup.usable_by(each)) for each in fielded],
        "attuned": attuned.warrior if attuned else None,
        "standing": sum(not each.is_removed for each in fielded),
        "hurt": [each for each in fielded if each.hp < each.most_hp],
        "powers": [
            (power, replace(glossary.power(power), detail=""), lineup.cost_of(power, attuned))
            for power in clan.listed_powers
        ],
        "packs": lineup.packs,
        "is_under_way": lineup.is_under_way,
        "left_behind": sorted({item.name for item in clan.hall if is_used_in_play(item.gear)}),
        "last_action": own.only("summary").last(),
    }


PANEL = Panel("clans/at_table/panel.html", draw, VERBS, order=10)
