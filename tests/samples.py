"""A small campaign of each game that passes through every kind of state.

Each is a generator. It stops at the moments when a page has something new to offer, and gives
that page's address. It ends in the middle of play, with an action undone on the way.
"""

from django.urls import reverse

from aegir.actions import battles, gifts, sailing, set_up
from campaigns.bands.actions import market
from campaigns.bands.founding import rename_band
from campaigns.models import Band
from campaigns.registry import SYSTEMS
from campaigns.rolls.throws import Throw
from campaigns.wizard import flow, rolls
from clans.actions import founding, improvement, raid
from clans.at_table import actions as at_table
from encounters.actions import draft
from frostgrave_captain.actions.creatures import add_creature
from leagues.actions.entrants import award_points
from leagues.actions.seasons import start_season
from tables.editing import save_checked
from tables.engine.branches import Branch, Choose
from tables.engine.effects import GainCurrency, Nothing
from tests.aegir.playing import Table
from tests.cast import Cast
from tests.clans.playing import SWORD, Playing
from tests.encounters.playing import POOL, Night
from tests.frostgrave_captain.playing import Playing as Warband
from tests.skirmish.playing import Playing as Company
from tests.skirmish.playing import load
from tests.tables.building import row, table

# Every page and file must keep these as text.
CAMPAIGN = "Åsa O'Brien's <blink>saga"
BAND = 'Þórr, "the Red" <blink>& co'
SEASON = "@everyone's <blink>year"
FIGURE = "=1+1 <blink>Ulf"


def ragnarok(cast):
    offering = Choose(options=[Branch(label="Feed the <blink>crows"), Branch(effects=[Nothing()])])
    omens = table("omens", "D6", row(1, 6, GainCurrency(amount=5), offering), in_post_game=True)
    save_checked(cast.campaign.rule_set, [omens])
    ravens = Playing(cast.owner, BAND)
    outfit = reverse("outfit", args=[ravens.id])
    yield outfit
    jarl = ravens.hire("jarl", SWORD, "healers-kit", "legends-and-rumors", name=FIGURE)
    hurt, doomed = ravens.hire("bondi", "spear"), ravens.hire("bondi")
    ravens.do(founding.pick_power, "dwell-in-darkness")
    ravens.give("draupnir", jarl)
    ravens.do(market.buy, "shield", None)
    cast.owner.undo()
    yield from (f"{outfit}?tab={tab}" for tab in ("hire", "buy", "equip", "powers"))
    wolves = Playing(cast.teammate, "Iron Wolves")
    wolves.hire("bondi", "spear")
    ravens.record_game(wolves)
    post_game = ravens.side.get_absolute_url()
    yield post_game
    ravens.report(removed=[hurt, doomed])
    yield post_game
    ravens.roll(4, 4, 2)
    ravens.step(flow.next_step)
    yield post_game
    ravens.roll(*[14] * len(ravens.rolls))
    yield post_game
    ravens.step(raid.keep_results)
    ravens.step(flow.next_step)
    ravens.roll(1)
    yield post_game
    ravens.step(rolls.roll_next, Throw("picked", pick=1))
    yield post_game
    ravens.step(flow.next_step)
    yield from (post_game, f"{post_game}?tab=equip&for={jarl}")
    ravens.step(improvement.raise_rating, jarl, "ma")
    ravens.finish()
    for item in ("travel-pack", "torch", "enchanted-axe-sword-hammer", "elemental-rune-kald-ice"):
        given = ravens.give(item, None if item == "travel-pack" else jarl)
    yield reverse("clan_item", args=[ravens.id, given])
    yield from (reverse(name, args=[ravens.id, hurt]) for name in ("warrior", "correct_warrior"))
    season = cast.organiser.do(start_season, [ravens.id, wolves.id], name=SEASON)
    cast.organiser.do(award_points, season.pk, ravens.id, -1, FIGURE)
    yield season.fixtures.get().get_absolute_url()
    yield from _game_night(cast, ravens)
    wolves.report()


def _game_night(cast, ravens):
    night = Night(cast, clans=[ravens, Playing(cast.teammate, "Serpents", ready_made=True)])
    pool = reverse("encounter_pool", args=[night.game.pk])
    yield from (night.url, pool)
    night.do(draft.begin_draft, 0)
    yield pool
    night.roll_off(6, 1)
    yield pool
    night.pick(*POOL)
    night.do(at_table.take_the_field, night.sides[0], [w.pk for w in ravens.clan.warriors])
    yield night.url
    night.bring(1)
    yield night.url


def aegir(cast):
    yield reverse(SYSTEMS["aegir"].new_game_view, args=[cast.campaign_id])
    board = Table(cast, placed=False)
    yield board.url
    board.do(set_up.place_pieces, {1: "North", 2: "East"}, "South")
    cast.owner.do(
        lambda act: rename_band(act, act.get(Band, board.game.sides.last().band_id), BAND)
    )
    board.gain("Åsa", 2)
    cast.owner.undo()
    board.do(gifts.give_artifact, "Åsa")
    yield board.url
    board.battle("Moor")
    yield board.url
    board.do(battles.end_battle)
    board.do(sailing.sail, "Åsa", "South")
    yield board.url
    board.do(sailing.gather, "Åsa", [])
    board.hunt("Åsa", slain=2)
    yield board.url


def frostgrave(cast):
    company = Warband(cast.owner, BAND)
    captain, thug = company.hire_captain(name=FIGURE), company.hire("thug")
    company.find("Charm", captain)
    company.hire("thief")
    cast.owner.undo()
    yield reverse("outfit_warband", args=[company.id]) + f"?tab=equip&for={captain}"
    spells, outfit = (
        reverse(name, args=[company.id]) for name in ("warband_spells", "outfit_warband")
    )
    yield spells
    company.study("witch", "brew-potion", "write-scroll")
    company.find("Fate Stone")
    yield from (spells, f"{outfit}?tab=shop&shelf=spells", f"{outfit}?tab=hire")
    for item in ("potion-of-healing", "grimoire:leap"):
        company.give(item, company.wizard)
    company.set_level(captain, 0, 90)
    company.set_level(company.wizard, 0, 90)
    yield (game := company.start_game().get_absolute_url())
    company.cast("brew-potion", 20, "potion-of-strength")
    company.at_table(add_creature, "wolf")
    yield game
    company.end_game()
    yield (post_game := company.side.get_absolute_url())
    company.report([thug], wizard_treasures=1)
    yield post_game
    company.roll(1)
    for step in ("spells", "experience", "gold"):
        company.go_to(step)
        yield post_game
    company.roll(6, 1, 1)
    yield post_game
    company.go_to("market", found=100)
    yield from (post_game, f"{outfit}?tab=base")
    company.settle("treasury")
    yield f"{outfit}?tab=base"
    company.finish()
    company.start_game()


def skirmish(cast):
    yield reverse("set_up", args=[cast.campaign_id])
    crew = Company(load(cast).owner, BAND)
    skipper, hand = crew.hire("skipper", "cutlass", name=FIGURE), crew.hire("deckhand")
    crew.hire("diver")
    cast.owner.undo()
    outfit = reverse("outfit_company", args=[crew.id])
    yield from (f"{outfit}?tab={tab}" for tab in ("hire", f"equip&for={hand}"))
    yield reverse("correct_company_figure", args=[crew.id, skipper])
    crew.record_game()
    yield (post_game := crew.side.get_absolute_url())
    crew.report([skipper], deeds={(skipper, "foe-downed"): 2})
    yield post_game
    crew.roll(4, 1)
    crew.go_to("advances")
    crew.roll(7)
    for step in ("advances", "reminder", "market"):
        crew.go_to(step)
        yield post_game
    crew.finish()
    yield crew.start_game().get_absolute_url()


SAMPLES = {"ragnarok": ragnarok, "frostgrave": frostgrave, "aegir": aegir, "skirmish": skirmish}


def cast_of(system, name=CAMPAIGN):
    return Cast(system, name, **({"captains": "on"} if system == "frostgrave" else {}))


def played(system):
    """The cast of a sample campaign that has been played to its end."""
    cast = cast_of(system)
    for _ in SAMPLES[system](cast):
        pass
    return cast
