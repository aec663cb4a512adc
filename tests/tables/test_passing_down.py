"""What a link passes down its chain is the game's to describe."""

import pytest

from tables.engine.chains import play_out
from tables.engine.checks import rulebook_problems
from tables.engine.effects import GainCurrency, GainItem, RollOn
from tables.engine.resolve import Answer, PendingRoll
from tables.engine.rulebook import Rulebook
from tables.engine.schema import Definition
from tables.engine.vocabulary import VOCABULARIES, register_vocabulary
from tables.forms.building import Builder
from tables.wording import describe
from tests.tables.building import row, table


class Rarity(Definition):
    kind = "rarity"
    title = "Rarity"
    plural = "Rarities"


@pytest.fixture
def rules():
    register_vocabulary("relics", passed_down=Rarity)
    chest = table("chest", "D6", row(1, 6, RollOn(table="plain", quality="mythic")))
    plain = table("plain", "D6", row(1, 6))
    fabled = Rarity(slug="fabled", name="Fabled", source="house")
    yield Rulebook("relics", {"chest": chest, "plain": plain}, {("rarity", "fabled"): fabled})
    del VOCABULARIES["relics"]


def test_a_game_checks_words_and_offers_its_own_kind(rules):
    assert [each.reason for each in rulebook_problems(rules)] == [
        "row 1-6: there is no rarity “mythic”"
    ]
    assert describe(rules, RollOn(table="plain", quality="fabled")).endswith("that is Fabled")
    choice = Builder(rules).group(RollOn).fields["quality"]
    assert (choice.label, list(choice.options)) == ("Rarity", ["fabled"])


@pytest.mark.parametrize(("game", "is_offered"), [("ragnarok", True), ("aegir", False)])
def test_the_editor_asks_for_it_only_in_a_game_that_has_one(game, is_offered):
    for effect in (RollOn, GainItem):
        assert ("quality" in Builder(Rulebook(game)).group(effect).fields) == is_offered


def test_it_passes_through_every_link_to_the_effects_that_take_it():
    coins = GainCurrency(amount=1)
    end = table("end", "D6", row(1, 6, GainItem(item="cup"), coins))
    first = PendingRoll(table=table("middle", "D6", row(1, 6, RollOn(table="end"))), quality="old")
    rules = Rulebook("relics", {"end": end})
    *_, (_, last) = play_out(rules, {}, first, lambda _: Answer(method="real", natural=1))
    assert last.effects == (GainItem(item="cup", quality="old"), coins)
