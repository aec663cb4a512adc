"""Roster import, seasons and export, which this game gets from the shared layers."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaigns.transfer.band_file import admit, export_band, read_band_file
from leagues.actions import seasons
from leagues.league import League
from leagues.queries import latest_season
from skirmish import sheets
from skirmish.actions import corrections
from tests.cast import Cast, text_of
from tests.roster_files import driving
from tests.skirmish.playing import Playing, load, remove


def cards(band):
    frozen = (sheets.card(band, figure).frozen() for figure in band.figures)
    return [each.model_dump(exclude={"id"}) for each in frozen], band.counters, band.balance


def veterans(cast):
    crew = Playing(load(cast).owner)
    skipper = crew.hire("skipper", "cutlass", "oilskin", name="Morwenna")
    crew.hire("mudlark", name="Wisp")
    crew.fight([skipper], deeds={(skipper, "foe-downed"): 5})
    crew.roll(4, 1)
    crew.go_to("advances")
    crew.roll(5, 10)
    crew.do(corrections.add_skill, skipper, "dead-eye", "A gift")
    crew.do(corrections.set_resource, "renown", 4, "A song")
    crew.go_to("roll")
    crew.roll(1, 1)
    crew.finish()
    return crew, skipper


def test_a_typed_list_founds_a_band_at_the_games_prices(cast):
    text = "The Terns\nAnn, Skipper: Cutlass, Oilskin\n2x Deckhand\nBo, Diver: spyglass"
    driving.bring(load(cast), text)
    band = driving.loaded(cast)
    assert [figure.profile.slug for figure in band.figures] == [
        "skipper",
        "deckhand",
        "deckhand",
        "diver",
    ]
    assert band.balance == 250 - 85 - 40 - 60
    assert [amount for _, _, amount in band.counters] == [2, 0]


@pytest.mark.parametrize(
    "line",
    [
        "Shillings: 35   Renown: 4   Salvage: 7   Luck: 3",
        "Renown: 4 | Salvage: 7 | Shillings: 35",
        "35 Shillings, 4 Renown, 7 Salvage",
        "Shillings 35, Renown 4, Salvage 7",
    ],
)
def test_the_money_and_the_resources_may_share_a_line_of_a_list(cast, line):
    driving.bring(load(cast), f"The Terns\n{line}\nAnn, Skipper: Cutlass")
    band = driving.loaded(cast)
    assert (band.balance, band.amount_of("renown"), band.amount_of("salvage")) == (35, 4, 7)
    assert band.band.lore == ("Luck: 3" if "Luck" in line else "")


def test_more_like_a_figure_are_offered_only_while_their_type_has_room(cast):
    crew = Playing(load(cast).owner)
    url = reverse("outfit_company", args=[crew.id])
    for profile, is_offered in (("skipper", False), ("deckhand", True)):
        page = crew.person.get(f"{url}?tab=equip&for={crew.hire(profile)}")
        assert ("More like" in text_of(page)) == is_offered


def test_a_veteran_band_reads_back_from_its_own_text_and_csv(cast):
    crew, _ = veterans(cast)
    for name, written in (("A", driving.text_for(cast)), ("B", driving.csv_for(cast))):
        other = load(Cast("skirmish", name))
        text = written if isinstance(written, str) else written.decode("utf-8-sig")
        driving.bring(other, text, other.organiser)
        copy = driving.loaded(other)
        assert cards(copy) == cards(crew.company)
        assert [copy.totals_due(figure) for figure in copy.figures] == [[], []]


def test_the_corrections_grid_keeps_what_the_rules_no_longer_have(cast):
    crew, skipper = veterans(cast)
    crew.do(corrections.add_injury, skipper, "Gull bite", "fight", -1, "By hand")
    for key in (("skill", "dead-eye"), ("profile", "mudlark"), ("item", "oilskin")):
        remove(cast, *key)
    before, counters, _ = cards(crew.company)
    driving.corrections(cast).set(money="7").save(reason="A recount")
    assert cards(crew.company) == (before, counters, 7)


def test_a_band_file_keeps_its_own_stats_in_a_campaign_of_other_rules(cast):
    crew, _ = veterans(cast)
    other = load(Cast("skirmish", "Elsewhere"), "void")
    file = read_band_file(export_band(crew.band))
    other.organiser.do(admit, file, "Visitors", other.owner.member.pk)
    assert cards(driving.loaded(other))[0][0]["stats"] == cards(crew.company)[0][0]["stats"]


def test_a_season_is_played_in_the_games_own_words(cast):
    load(cast, "void")
    bands = [Playing(cast.owner), Playing(cast.teammate, "Jays")]
    for band in bands:
        band.hire("pilot")
    cast.organiser.do(seasons.start_season, [band.id for band in bands])
    bands[0].record_game(bands[1])
    league = League(latest_season(cast.campaign), cast.campaign)
    assert [league.band(line.band).name for line in league.table] == ["Magpies", "Jays"]
    assert league.table[0].points > league.table[1].points
    assert "Outfit" in text_of(cast.owner.get(reverse("campaign", args=[cast.campaign_id])))
    assert cast.owner.post(bands[0].side.get_absolute_url(), "result").status_code == 200
    bands[0].finish()


def test_the_roll_command_knows_the_shipped_games_tables_and_money(site):
    assert call_command("roll", "flotsam", "--dice", "16,3").endswith("Shillings: 30")


def test_the_printed_sheet_has_a_box_for_each_point_of_health(cast):
    crew = Playing(load(cast).owner)
    crew.hire("skipper")
    crew.hire("mudlark")
    page = cast.owner.get(reverse("print_band", args=[crew.id]))
    assert [figure.health for figure in page.context["roster"].figures] == [4, 1]
    assert text_of(page).count("Health") >= 2
