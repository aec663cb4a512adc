"""The preview, and the two ways in."""

import pytest
from django.urls import reverse

from campaigns.bands.actions import roster
from campaigns.history.standings import standings
from campaigns.models import Action, Band
from campaigns.transfer.band_file import export_band
from campaigns.writes.refusals import Refusal
from clans.actions import founding
from tests.bands.pictures import give_photo
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.roster_files.driving import SWORD, box, bring, corrections, loaded, sample, text_for
from tests.table_files.files import xlsx

TYPED = sample("typed.txt").decode()


def fighter(cast, name):
    clan = loaded(cast)
    return clan.fighter(next(each for each in clan.everyone if each.name == name))


def test_a_preview_stores_nothing_and_the_import_is_one_action_with_one_undo(cast):
    before, actions = cast.state(), Action.objects.count()
    form = box(cast).paste(TYPED).press("check")
    assert (cast.state(), Action.objects.count()) == (before, actions)
    form.save()
    clan = loaded(cast)
    assert form.onward == reverse("clan", args=[clan.id])
    assert (len(clan.warriors), clan.balance, len(clan.powers)) == (10, 120, 3)
    assert Action.objects.count() == actions + 1
    cast.owner.undo(cast.last_action())
    assert cast.state() == before


def test_a_double_tap_brings_it_in_once(cast):
    form = box(cast).paste(TYPED).save()
    assert form.press("bring_in").response.status_code == 409
    assert Band.objects.count() == 1


def test_a_previews_queries_do_not_grow_with_the_band(cast, django_assert_max_num_queries):
    form = box(cast)
    with django_assert_max_num_queries(12):
        form.paste(TYPED + "\n40x Huskarl: spear, Lamed, MA 4")
    assert "50 Value" in form.words


def test_a_new_clan_pays_this_campaigns_prices_and_shows_the_difference(cast):
    form = box(cast).upload(**{"a.json": sample("ragnarok-ashfell.json")})
    assert "It costs 690 Glory here, and 660 on the list." in form.words
    assert "95 Glory here, and 85 on the list." in form.words
    form.save()
    clan = loaded(cast)
    assert (clan.balance, clan.has_played) == (110, False)
    cast.owner.do(roster.dismiss, clan.id, clan.jarl.pk)
    assert loaded(cast).balance == 110 + 240


def test_at_the_communitys_prices_there_is_no_difference(cast):
    cast.choose(r1="community")
    form = box(cast).upload(**{"a.json": sample("ragnarok-ashfell.json")})
    assert "on the list" not in form.words
    form.save()
    assert loaded(cast).balance == 140


def test_a_new_clan_cannot_overspend_and_may_come_with_a_past_instead(cast):
    form = box(cast).paste("Wolves\nJarl\n11x Huskarl")
    assert form.is_refused("This costs 820 Glory here, which is 20 Glory more")
    form.set(way="past").save()
    assert loaded(cast).balance == 0


def test_a_new_clan_past_a_limit_needs_a_reason(cast):
    form = box(cast).paste("Wolves\n13x Bondi")
    assert form.is_refused("would have 13 warriors, and the limit is 12")
    form.save(override_reason="We play big")
    assert any("Allowed anyway: We play big" in line for line in cast.chronicle())


def test_a_new_clan_gets_nothing_that_only_play_gives(cast):
    cast.set(only_organisers_correct=True)
    form = box(cast).paste("Wolves\nUlf (Jarl): Gramr, +1 MA, DF 5\nOrm (Bondi): dead\nGlory: 900")
    assert form.fields["b0-way"] == "new"
    assert form.set(way="past").is_refused("only an organiser may bring in a clan with a past")
    form.set(way="new").press("check")
    for question in ("Gramr", "+1 MA", "Orm is dead"):
        form.answer(question, "Leave it out")
    form.save()
    jarl = fighter(cast, "Ulf")
    assert (jarl.effective("ma"), jarl.effective("df"), jarl.gear) == (3, 3, ())
    assert loaded(cast).balance == 800 - 160


def test_a_clan_with_a_past_is_a_veteran_from_the_start(cast):
    form = box(cast).paste(TYPED + "\nRecord: 3-1-2")
    form.save(reason="From our old sheet")
    clan = loaded(cast)
    assert clan.most_models == 20
    with pytest.raises(Refusal, match="finds God Powers in Raids"):
        cast.owner.do(founding.pick_power, clan.id, "wanderlust")
    [row] = standings(cast.campaign)
    assert (row.won, row.drew, row.lost, row.earned) == (3, 1, 2, 0)
    assert sum("From our old sheet" in line for line in cast.chronicle()) == 1
    assert "Orm" in text_of(cast.owner.get(reverse("memorial", args=[cast.campaign_id])))


@pytest.mark.parametrize(
    ("has", "stat", "rating", "rank", "injuries"),
    [
        ("Lamed", "sp", 4, 0, 1),
        ("Lamed, SP 4", "sp", 4, 0, 1),
        ("Lamed (-1 SP)", "sp", 4, 0, 1),
        ("Lamed: -1 SP, SP 4", "sp", 4, 0, 1),
        ("SP 3", "sp", 3, 0, 2),
        ("+1 MA", "ma", 4, 1, 0),
        ("+1 MA, MA 4", "ma", 4, 1, 0),
        ("MA 5, DF 4", "ma", 5, 3, 0),
        ("Rank 2, MA 4", "ma", 4, 2, 0),
        # The fifth Rank gives the HP, which is then no further raise.
        ("HP 4, MA 6, DF 5", "hp", 4, 5, 0),
        ("heavy armour, RS 4", "rs", 4, 0, 0),
        ("heavy armour, RS 1", "rs", 4, 0, 0),
    ],
)
def test_stats_are_typed_as_they_stand_and_raises_bring_their_rank(
    cast, has, stat, rating, rank, injuries
):
    bring(cast, f"Wolves\nUlf (Jarl): {has}\nGlory: 1")
    jarl = fighter(cast, "Ulf")
    assert (jarl.effective(stat), jarl.rank, len(jarl.injuries)) == (rating, rank, injuries)


def test_a_stat_that_differs_is_shown_and_need_not_be_kept(cast):
    form = box(cast).paste("Wolves\nUlf (Jarl): MA 4, SP 4")
    assert "MA is 4 on the list, and 3 by the rules." in form.questions
    form.answer("MA is 4", "Make it 3").answer("SP is 4", "no cause given").save()
    jarl = fighter(cast, "Ulf")
    assert (jarl.effective("ma"), jarl.effective("sp"), jarl.injuries) == (3, 4, ())


def test_what_matches_nothing_is_picked_noted_kept_or_left_out(cast):
    form = box(cast).paste("Wolves\nUlf (Jarl): spear, pointy stick, old debt, Lucky Coin, junk")
    form.answer("pointy stick", "Atgeir").answer("Lucky Coin", "one-off").answer("junk", "Leave")
    form.save()
    clan = loaded(cast)
    assert [item.name for item in clan.items] == ["Atgeir", "Spear", "Lucky Coin"]
    assert clan.jarl.notes == "old debt"
    assert cast.owner.get(reverse("clan_item", args=[clan.id, clan.items[2].pk])).status_code == 200


def test_a_guess_that_was_typed_in_the_grid_is_shown_before_it_is_saved(cast):
    form = box(cast, query="?paper").set(name="Wolves", money="7")
    form.edit("", type="Jarl", has="sheild, Sword", name="Ulf")
    assert form.is_refused("“sheild” looks like Shield.")
    form.save()
    assert [item.name for item in loaded(cast).items] == ["Sword", "Shield"]
    assert loaded(cast).items[0].gear.slug == SWORD


def test_a_second_jarl_and_a_rivals_legend_are_named_with_a_way_out(cast):
    Playing(cast.teammate, "Iron Wolves").give("gramr")
    form = box(cast).paste("Ravens\nUlf (Jarl): Gramr, spear\nOrm (Jarl)")
    assert form.is_refused("Gramr is already held by Iron Wolves.")
    assert "A clan has only one Jarl, and Ravens already has Ulf." in form.words
    form.answer("Gramr", "Keep it as a note").answer("only one Jarl", "among the fallen").save()
    clan = loaded(cast, "Ravens")
    assert ([item.name for item in clan.items], clan.jarl.notes) == (["Spear"], "Gramr")
    assert [each.status for each in clan.everyone] == ["active", "dead"]


def test_the_player_names_who_bears_an_imprinted_power(cast):
    form = box(cast).upload(**{"a.ros": sample("ragnarok-skarvik.ros")})
    assert form.is_refused("Who has Winter's Bite (imprinted)?")
    form.answer("Who has", "Liv").save()
    clan = loaded(cast)
    [imprint] = [power for power in clan.powers if power.imprinted_on_id]
    assert (clan.warrior(imprint.imprinted_on_id).name, clan.balance) == ("Liv", 35)
    assert clan.jarl.notes == "Owes Ulf a boat & two oars."
    assert standings(cast.campaign)[0].value == 700


def test_bad_input_stays_in_the_box(cast):
    form = box(cast).paste("Zed (Wizard): <b>staff</b>")
    assert form.response.status_code == 422
    assert "This is a roster for Frostgrave" in form.words
    assert form.fields["text"] == "Zed (Wizard): <b>staff</b>"


def test_a_taken_name_or_a_bad_cell_is_named_and_the_grid_is_kept(cast):
    Playing(cast.teammate, "The Grey Wolves")
    form = box(cast).paste(TYPED)
    assert "already has a clan called The Grey Wolves" in form.words
    form.set(name="Greys", money="lots").edit("Ulf", has="spear")
    assert form.is_refused("Enter a whole number")
    assert form.set(money="5").edit("Ulf", stat_ma="x").is_refused("MA must be a number")
    assert form.edit("Ulf", stat_ma="", has="100 spears").is_refused("limit of 99")
    assert "100 spears" in form.fields.values()


def test_an_organiser_brings_in_the_whole_club(cast):
    def sheet(name):
        return [["Name", "Type", "Gear"], [name, "Jarl", "Gramr"]]

    book = xlsx(Ravens=[["Player", "Tove"], *sheet("Ulf")], Wolves=sheet("Orm"), Dates=[["May"]])
    form = box(cast, cast.organiser).upload(**{"club.xlsx": book, "owen.txt": TYPED.encode()})
    assert "The sheet “Dates” has no roster" in form.words
    assert form.is_refused("Say whose Wolves is.")
    form.set(1, owner=cast.organiser.member.pk).answer("held by Ravens", "Leave it out").save()
    owners = {band.name: band.owner.name for band in Band.objects.all()}
    assert owners == {"Ravens": "tove", "Wolves": "olga", "The Grey Wolves": "owen"}
    cast.organiser.undo(cast.last_action())
    assert not Band.objects.exists()


def test_a_player_brings_in_a_clan_only_for_themselves(cast):
    form = box(cast).paste(TYPED).set(owner=cast.teammate.member.pk)
    assert form.is_refused("Only an organiser may found a clan for someone else.")


@pytest.fixture
def exported(site):
    elsewhere = Cast("ragnarok", "Elsewhere")
    clan = Playing(elsewhere.owner, ready_made=True)
    give_photo(clan, clan.clan.jarl.pk)
    corrections(elsewhere).set(won="3", lost="1").save(reason="Last season")
    return export_band(clan.band), text_for(elsewhere)


def test_our_band_file_comes_back_whole(cast, exported):
    file, text = exported
    form = box(cast).upload(**{"clan.json": file})
    assert form.fields["b0-way"] == "whole"
    form.press("check").save()
    assert text_for(cast) == text
    assert loaded(cast).jarl.photo


def test_a_band_file_that_is_edited_is_no_longer_as_exported(cast, exported):
    form = box(cast).upload(**{"clan.json": exported[0]}).set(money="999")
    assert form.is_refused("no longer as exported")
    form.set(way="past").save()
    assert loaded(cast).balance == 999


def test_a_band_file_waits_for_an_organiser_where_only_they_correct(cast, exported):
    cast.set(only_organisers_correct=True)
    form = box(cast).upload(**{"clan.json": exported[0]}).save()
    assert form.onward == reverse("import_band", args=[cast.campaign_id])
    assert not Band.objects.filter(campaign=cast.campaign_id).exists()


def test_a_warband_comes_with_its_school_and_spells_from_the_rules(site):
    cast = Cast("frostgrave", captains="on")
    form = box(cast).paste(
        "Lanterns\nZed (Wizard, level 2): staff, +1 Fight\nSchool: Necromancer\n"
        "Spells: Bone Dart 7, Heal, Moon Ray 9\nMira (Apprentice): F +1\n"
        "Bran (Captain): +2 Health, Riposte, Dodge\nThug: Potion of Healing, Fate Stone"
    )
    assert form.questions[0].startswith("Fate Stone: No slot is free")
    form.answer("Fate Stone", "Put it in the vault").save()
    warband = loaded(cast)
    assert warband.school.slug == "necromancer"
    spells = [(spell.slug, spell.name, spell.improvements) for spell in warband.spells]
    assert spells == [("bone-dart", "Bone Dart", 1), ("heal", "Heal", 0), ("", "Moon Ray", 0)]
    assert [each.slug for each in warband.captain.increases] == ["hire-health"]
    assert (warband.apprentice.adjustments, warband.vault[0].name) == ({}, "Fate Stone")


def test_words_that_a_game_has_no_place_for_become_a_note(site):
    cast = Cast("frostgrave")
    bring(cast, 'Lanterns\nZed (Witch): staff "Whisper", Lost Toes [frostbite]')
    assert loaded(cast).wizard.notes.splitlines() == ["Lost Toes [frostbite]", 'staff "Whisper"']


def test_a_new_warband_pays_for_all_but_its_wizard(site):
    cast = Cast("frostgrave")
    bring(cast, "Lanterns\nMira (Apprentice)\nZed (Witch): staff, dagger\n2 Archers")
    assert loaded(cast).balance == 500 - 200 - 5 - 2 * 50
