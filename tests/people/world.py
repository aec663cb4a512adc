"""A small campaign of each game, as the values that each URL argument may take.

Every band is the owner's, and the teammate has no part in any game.
"""

from campaigns.games.actions import record_game
from campaigns.people.actions.invitations import invite
from leagues.actions.ending import conclude
from leagues.actions.rounds import forfeit
from leagues.actions.seasons import start_season
from tests.aegir.playing import Table
from tests.bands.pictures import give_photo
from tests.cast import Cast
from tests.clans.playing import Playing
from tests.frostgrave_captain.playing import Playing as PlayingWarband
from tests.skirmish.playing import Playing as PlayingCompany
from tests.skirmish.playing import load


def _season(cast, one, other, *, is_over=False):
    season = cast.organiser.do(start_season, [one.id, other.id])
    fixture = season.fixtures.get()
    if is_over:
        cast.organiser.do(forfeit, season.pk, fixture.pk, other.id)
        cast.organiser.do(conclude, season.pk)
    return {
        "season_id": [season.pk],
        "feed_name": ["standings.json", "fixtures.csv"],
        "round_id": [fixture.round_id],
        "fixture_id": [fixture.pk],
        "entrant_id": [season.entrants.first().pk],
    }


def ragnarok(cast):
    clan = Playing(cast.owner, ready_made=True)
    warrior = clan.clan.warriors[0].pk
    photo = give_photo(clan, warrior)
    clan.fight()
    clan.finish()
    finished = clan.side_id
    clan.fight()
    clan.go_to("market")
    in_play = cast.owner.do(record_game, [clan.id])
    return {
        **_season(cast, clan, Playing(cast.owner, "Second Sons")),
        "band_id": [clan.id],
        "clan_id": [clan.id],
        "warrior_id": [warrior],
        "figure_id": [warrior],
        "item_id": [clan.clan.items[0].pk],
        "side_id": [clan.side_id, finished],
        "game_id": [in_play.pk],
        "digest": [photo],
        "kind": ["profile"],
        "slug": ["raid", "bondi"],
    }


def frostgrave(cast):
    cast.choose(captains="on")
    warband = PlayingWarband(cast.owner)
    captain = warband.hire_captain()
    warband.fight()
    warband.go_to("gold")
    owed = warband.side_id
    return {
        **_season(cast, warband, PlayingWarband(cast.owner, "Second Sons"), is_over=True),
        "band_id": [warband.id],
        "figure_id": [captain],
        "side_id": [owed],
        "game_id": [warband.start_game().pk],
    }


def aegir(cast):
    game = Table(cast).game
    side = game.sides.first()
    return {"band_id": [side.band_id], "side_id": [side.pk], "game_id": [game.pk]}


def skirmish(cast):
    crew = PlayingCompany(load(cast).owner)
    skipper = crew.hire("skipper", "cutlass")
    crew.fight()
    crew.go_to("market")
    owed = crew.side_id
    return {
        "band_id": [crew.id],
        "figure_id": [skipper],
        "side_id": [owed],
        "game_id": [crew.start_game().pk],
        "kind": ["profile"],
        "slug": ["skipper"],
    }


BUILDERS = {"ragnarok": ragnarok, "frostgrave": frostgrave, "aegir": aegir, "skirmish": skirmish}


def build(system):
    cast = Cast(system, f"Secret {system} campaign")
    cast.organiser.do(invite)
    return cast, {"campaign_id": [cast.campaign_id], **BUILDERS[system](cast)}
