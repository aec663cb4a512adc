from datetime import date
from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.bands.actions import corrections, roster
from campaigns.games.actions import record_game
from campaigns.history.nights import in_pages
from campaigns.history.saga import escape
from campaigns.models import Game, Kind
from clans.actions import market
from tests.bands.pictures import give_photo
from tests.cast import text_of


def test_a_game_is_retold_from_its_chronicle(cast, ravens, wolves, visit):
    game = cast.owner.do(
        record_game,
        [ravens.id, wolves.id],
        played_on=date(2026, 3, 5),
        scenario="Ford of *Bones*",
        notes="# It rained\n\n<b>hard</b>",
        ending=ravens.id,
    )
    ravens.side_id = game.sides.get(band=ravens.id).pk
    ravens.report([ravens.bondi], glory=30)
    ravens.roll(2)
    ravens.go_to("raid")
    # 10 Glory and a Legendary Item, which is Gramr; then 10 Glory and a Ration.
    ravens.roll(64, 10, 21, 3)
    ravens.go_to("market")
    ravens.hire("bondi")
    ravens.finish()
    response = visit("saga")
    assert response.context["markdown"] == (
        "## Game 1: Ford of \\*Bones\\*\n\n"
        "*5 March 2026.* Ravens defeated Wolves.\n\n"
        "> \\# It rained \\<b\\>hard\\</b\\>\n\n"
        "- **Ravens**: Ulf, Bondi, died. "
        "They earned 50 Glory and found the legendary Gramr, as well as Ration. "
        "Then they took on 1 recruit.\n"
        "- **Wolves**: Their post-game is not finished yet."
    )
    assert b"<b>hard" not in response.content


def test_the_saga_is_told_by_night_under_its_deaths_and_great_finds(cast, ravens, wolves, visit):
    def play(day):
        bands = [ravens.id, wolves.id]
        return cast.owner.do(record_game, bands, played_on=date(2026, 3, day), ending=ravens.id)

    ravens.side_id = play(12).sides.get(band=ravens.id).pk
    ravens.report([ravens.bondi], glory=30)
    ravens.roll(2)
    ravens.go_to("raid")
    ravens.roll(64, 10, 21, 3)
    ravens.finish()
    play(5)
    play(12)
    response = visit("saga")
    latest, earlier = response.context["nights"]
    assert [tale.result.game.number for tale in latest.tales] == [1, 3]
    assert [each.text for each in latest.headlines] == [
        "Ravens found the legendary Gramr, but lost Ulf"
    ]
    assert (earlier.day, earlier.headlines) == (date(2026, 3, 5), [])
    assert "Ravens earned 50 Glory and found the legendary Gramr" in text_of(response)
    assert "Wolves have yet to finish their post-game." in text_of(response)


def test_a_page_of_the_saga_splits_a_night_only_if_it_must():
    games = [Game(played_on=date(2026, 3, day)) for day in (9, 9, 8, 8, 7, 6, 6, 6, 6)]
    days = [[game.played_on.day for game in page] for page in in_pages(games, 3)]
    assert days == [[9, 9], [8, 8, 7], [6, 6, 6], [6]]


def test_a_photo_follows_a_figure_into_history(cast, ravens, visit):
    ravens.give("mjolnir", ravens.jarl)
    bearer, fallen = give_photo(ravens, ravens.jarl), give_photo(ravens, ravens.bondi, "blue")
    ravens.fight([ravens.bondi])
    ravens.roll(2)
    assert f"small/{fallen}.webp" in visit("memorial").text
    assert f"small/{bearer}.webp" in visit("legends").text
    story = cast.teammate.get(reverse("life_story", args=[ravens.id, ravens.jarl]))
    assert f"photos/{bearer}.webp" in story.text


def test_the_saga_leaves_out_what_was_undone(cast, ravens, visit):
    ravens.fight([ravens.bondi])
    ravens.roll(2)
    assert "Ulf, Bondi, died." in text_of(visit("saga"))
    cast.owner.undo()
    assert "Ulf" not in text_of(visit("saga"))


def test_the_saga_tells_the_last_deeds_and_no_counters(cast, ravens, visit):
    def play(act):
        record_game(act, [ravens.id])
        for number in range(1, 10):
            act.log(Kind.DEED, f"D{number}.")
        act.log(Kind.DEED, "Ulf lost 1 HP.", quiet=True)

    cast.owner.do(play)
    [tale] = visit("saga").context["tales"]
    assert tale.deeds == "After 3 earlier deeds: D4. D5. D6. D7. D8. D9."


def test_the_saga_words_each_ending_and_can_show_one_game(cast, ravens, wolves, visit):
    for ending in (wolves.id, "draw", "defeat", None):
        cast.owner.do(record_game, [ravens.id, wolves.id], ending=ending)
    assert [tale.result.sentence for tale in visit("saga").context["tales"]] == [
        "In play: Ravens and Wolves.",
        "Ravens and Wolves met defeat.",
        "Ravens and Wolves fought to a draw.",
        "Wolves defeated Ravens.",
    ]
    [tale] = visit("saga", game=Game.objects.get(number=2).pk).context["tales"]
    assert tale.result.game.number == 2
    assert "no longer there" in text_of(visit("saga", game=uuid4()))
    assert cast.owner.get(reverse("saga", args=[cast.campaign_id]), game="x").status_code == 404


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ('Þórr, "the Red" O\'Brien', 'Þórr, "the Red" O\'Brien'),
        ("[a](http://b) `c` _d_ ~~e~~", r"\[a\](http://b) \`c\` \_d\_ \~\~e\~\~"),
        ("||a|| &amp; \\", r"\|\|a\|\| \&amp; \\"),
        ("- a\n- b", r"\- a - b"),
        ("1. a", r"1\. a"),
    ],
)
def test_markdown_keeps_what_people_typed_as_text(typed, written):
    assert escape(typed) == written


def test_a_life_story_runs_from_hiring_to_death(cast, ravens):
    ravens.fight()
    ravens.finish()
    ravens.fight([ravens.bondi])
    ravens.roll(2)
    response = cast.teammate.get(reverse("life_story", args=[ravens.id, ravens.bondi]))
    assert "Ulf Bondi · fallen" in text_of(response)
    assert [(c.game and c.game.number, c.lines) for c in response.context["chapters"]] == [
        (None, ["Hired Ulf, Bondi, for 50 Glory."]),
        (1, ["Fought, and was standing at the end."]),
        (2, ["Fought, and was removed from play.", "Ulf died."]),
    ]


def test_a_life_story_is_found_only_under_its_own_clan(cast, ravens, wolves):
    assert cast.owner.get(reverse("life_story", args=[ravens.id, wolves.jarl])).status_code == 404


def test_a_clans_history_lists_those_who_were_dismissed(cast, ravens):
    ravens.fight()
    ravens.finish()
    ravens.do(roster.dismiss, ravens.bondi)
    lives = cast.owner.get(reverse("band_history", args=[ravens.id])).context["lives"]
    assert [(life.name, life.fate) for life in lives] == [
        ("Åsa O'Brien", "serving"),
        ("Ulf", "gone"),
    ]


def test_the_memorial_has_the_fallen_and_not_those_brought_back(cast, ravens, visit):
    def names():
        return [stone.life.name for stone in visit("memorial").context["fallen"]]

    ravens.fight([ravens.jarl, ravens.bondi])
    ravens.roll(2, 2)
    assert names() == ["Ulf", "Åsa O'Brien"]
    assert "Åsa O'Brien Jarl of Ravens" in text_of(visit("memorial"))
    cast.owner.undo()
    assert names() == ["Åsa O'Brien"]
    ravens.finish()
    ravens.do(corrections.set_condition, ravens.jarl, "active", "Misread the dice")
    assert names() == []
    ravens.do(roster.dismiss, ravens.jarl)
    assert names() == []


def test_a_clan_as_it_stood_is_untouched_by_what_came_after(cast, ravens):
    ravens.fight(glory=30)
    url = reverse("band_as_it_stood", args=[ravens.side_id])
    assert "there is none for this game yet" in text_of(cast.teammate.get(url))
    ravens.finish()
    glory = ravens.glory
    ravens.do(roster.describe, ravens.bondi, "Ulf the Changed", "")
    ravens.hire("bondi", name="Newcomer")
    ravens.fight()
    ravens.finish()
    words = text_of(cast.teammate.get(url))
    assert f"Glory {glory} Value 220 Warriors 2 After game 2" in words
    assert "Ulf Bondi" in words
    assert "Newcomer" not in words


def test_the_hall_of_legends_has_each_holder_and_those_before(cast, ravens, wolves, visit):
    def hall():
        return {legend.gear.name: legend for legend in visit("legends").context["hall"]}

    assert len(hall()) == 11
    ravens.fight()
    ravens.roll(61, 10)
    ravens.finish()
    ravens.do(market.discard, ravens.clan.hall[0].pk)
    assert "Lost; it can be found again." in text_of(visit("legends"))
    wolves.give("gramr", wolves.jarl)
    gramr = hall()["Gramr"]
    assert (gramr.held.clan_id, gramr.held.carrier.name) == (wolves.id, "Hrafn")
    assert [(t.gained.band_name, t.lost.text) for t in gramr.past] == [
        ("Ravens", "Discarded Gramr.")
    ]
    assert "Ravens , from Game 1 until" in text_of(visit("legends"))


def test_a_find_that_was_undone_is_no_part_of_a_legend(cast, ravens, visit):
    ravens.give("mjolnir")
    cast.owner.undo()
    assert text_of(visit("legends")).count("Not yet found.") == 11


def test_finds_are_told_from_the_keys_that_the_first_release_stored(cast, ravens, visit):
    def store_finds(act, game):
        act.game, act.band = game, ravens.band
        act.log(Kind.FIND, "A power.", data={"power": "Fly True"})
        act.log(Kind.FIND, "An item.", data={"item": "Torch"})
        act.log(Kind.FIND, "A legend.", data={"item": "Gramr", "legend": "gramr", "held": True})
        act.log(Kind.FIND, "Something nameless.")

    cast.owner.do(store_finds, ravens.record_game())
    told = "They found the legendary Gramr, as well as Fly True and Torch. Something nameless."
    assert told in text_of(visit("saga"))
