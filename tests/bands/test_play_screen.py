"""At the table: counters that can be set, the Gothi's discount, and Health for a whole warband."""

from campaigns.games.actions import record_game
from clans.actions import founding
from clans.at_table import actions
from clans.models import Tally, Warrior
from tests.cast import Cast, text_of
from tests.frostgrave_captain.playing import Playing as PlayingWarband


def take_the_field(clan):
    game = clan.person.do(record_game, [clan.id])
    side = game.sides.get().pk
    clan.person.do(actions.take_the_field, game.pk, side, [w.pk for w in clan.clan.warriors])

    def send(verb, **fields):
        return text_of(clan.person.post(game.get_absolute_url(), verb, side=side, **fields))

    return send


def test_a_counter_is_set_as_well_as_stepped(ravens):
    jarl = ravens.hire("jarl", name="Sigrun")
    send = take_the_field(ravens)
    assert "Sigrun has 1 of 3 HP." in send("clan_hp", warrior=jarl, to=1)
    # A number left in the field does not count when a step is tapped.
    assert "Sigrun has 2 of 3 HP." in send("clan_hp", warrior=jarl, change=1, to=0)
    assert "has 14 Godspark." in send("clan_godspark", to=14)
    assert "Type the number" in send("clan_godspark", to="")


def test_a_power_costs_the_gothi_one_less_while_he_stands(ravens):
    gothi = ravens.hire("gothi", name="Thord")
    ravens.do(founding.pick_power, "fly-true")
    power = ravens.clan.powers[0].pk
    send = take_the_field(ravens)
    assert "Gothi 6 Spend 7" in send("clan_godspark", to=20)
    assert "Thord used Fly True, for 6 Godspark." in send("clan_power", power=power, warrior=gothi)
    send("clan_power", power=power)
    assert Tally.objects.get().godspark == 20 - 6 - 7
    assert "Gothi 6" not in send("clan_remove", warrior=gothi)
    assert "has been removed" in send("clan_power", power=power, warrior=gothi)


def test_a_gothi_from_format_1_has_the_discount_too(ravens):
    gothi = ravens.hire("gothi")
    frozen = {k: v for k, v in ravens.warrior(gothi).profile_data.items() if "discount" not in k}
    ravens.do(lambda act, _: _freeze(act, gothi, frozen))
    ravens.do(founding.pick_power, "fly-true")
    assert "Gothi 6 Spend 7" in take_the_field(ravens)("clan_godspark", to=20)


def _freeze(act, warrior, profile):
    act.update(act.get(Warrior, warrior), profile_data=profile)
    act.log("note", "As format 1 stored it.")


def test_a_soldiers_health_is_tracked_and_carried_into_the_post_game(site):
    warband = PlayingWarband(Cast("frostgrave").owner)
    thug, knight = warband.hire("thug"), warband.hire("knight")
    url = warband.start_game().get_absolute_url()
    assert "4/12 Health" in text_of(warband.person.post(url, "health", figure=knight, to=4))
    warband.person.post(url, "health", figure=thug, to=0)
    warband.end_game()
    parts = warband.person.get(warband.side.get_absolute_url()).context["parts"]
    assert [part for _, part in parts] == ["fielded", "out", "fielded"]
