import pytest

from tables import editing, store
from tables.editing import RuleError
from tables.engine.effects import GainItem, RollOn
from tables.engine.schema import Number, Ruling
from tables.packs import load_packs
from tests.cast import Cast
from tests.factories import RowFactory, TableFactory


def table(slug, *effects, high=6):
    row = RowFactory(low=1, high=high, label="Something", effects=effects)
    return TableFactory(slug=slug, name=slug.title(), rows=(row,))


def refusal(*arguments, **keywords):
    with pytest.raises(RuleError) as refused:
        editing.save_checked(*arguments, **keywords)
    return refused.value.problems


def site_rules():
    return store.rulebook(store.site_rule_set("ragnarok"))


def test_one_unsound_piece_keeps_the_sound_ones_out_too(cast):
    problems = refusal(cast.campaign.rule_set, [table("omens"), table("weather", high=4)])
    assert problems == ["Weather: no row covers 5-6."]
    assert editing.own_pieces(cast.campaign.rule_set) == ([], [])


def test_pieces_saved_together_may_point_at_each_other(cast):
    pieces = [table("omens", RollOn(table="weather")), table("weather")]
    editing.save_checked(cast.campaign.rule_set, pieces)
    assert editing.own_pieces(cast.campaign.rule_set)[0] == pieces


def test_a_removal_hides_the_sites_piece_from_one_campaign_until_it_is_restored(cast):
    key = ("muster", next(slug for kind, slug in cast.rules.definitions if kind == "muster"))
    other = Cast("ragnarok", "Another")
    editing.save_checked(cast.campaign.rule_set, [], removed=[key])
    assert (cast.rules.has(*key), other.rules.has(*key)) == (False, True)
    assert editing.own_pieces(cast.campaign.rule_set) == ([], [key])
    editing.restore(cast.campaign.rule_set, key)
    assert cast.rules.has(*key)


@pytest.mark.parametrize(
    ("key", "problem"),
    [
        (("table", "injury"), "Injury: the game cannot do without it."),
        (("item", "torch"), "Usable Items: row 6: there is no item “torch”."),
        (("ruling", "r1"), "The price of a Bondi: the game cannot do without it."),
        (("spell", "x"), "This game has no “spell”."),
    ],
)
def test_what_is_needed_cannot_be_removed(cast, key, problem):
    assert problem in refusal(cast.campaign.rule_set, [], removed=[key])


def test_no_number_can_be_removed_or_allowed_below_its_least(cast):
    number = cast.rules.find(Number, "value-per-raid-roll")
    assert refusal(cast.campaign.rule_set, [], removed=[("number", number.slug)])
    assert refusal(cast.campaign.rule_set, [number.model_copy(update={"least": 0, "value": 0})])


def test_a_rulings_options_can_be_reordered_but_not_dropped(cast):
    ruling = cast.rules.find(Ruling, "r4")
    shorter = ruling.model_copy(update={"options": ruling.options[:1]})
    assert "not added, renamed or removed" in refusal(cast.campaign.rule_set, [shorter])[0]
    turned = ruling.model_copy(update={"options": ruling.options[::-1]})
    editing.save_checked(cast.campaign.rule_set, [turned])
    assert cast.rules.choice("r4") == "lost"


def test_a_campaign_keeps_a_table_that_the_site_removes_if_its_house_rules_need_it(cast):
    other = Cast("ragnarok", "Another")
    editing.save_checked(store.site_rule_set("ragnarok"), [table("weather")])
    editing.save_checked(cast.campaign.rule_set, [table("omens", RollOn(table="weather"))])
    editing.save_checked(store.site_rule_set("ragnarok"), [], removed=[("table", "weather")])
    assert cast.rules.tables["weather"] == table("weather")
    assert "weather" not in other.rules.tables


def test_a_site_edit_cannot_close_an_endless_loop_through_a_campaigns_table(cast):
    editing.save_checked(store.site_rule_set("ragnarok"), [table("omens"), table("weather")])
    editing.save_checked(cast.campaign.rule_set, [table("omens", RollOn(table="weather"))])
    looping = table("weather", RollOn(table="omens"))
    editing.save_checked(store.site_rule_set("ragnarok"), [looping])
    assert site_rules().tables["weather"] == looping
    assert cast.rules.tables["weather"] == table("weather")


def test_an_old_fault_elsewhere_does_not_stop_an_edit(cast):
    cast.house_rule(table("broken", GainItem(item="gone")))
    editing.save_checked(cast.campaign.rule_set, [table("omens")])
    assert refusal(cast.campaign.rule_set, [table("broken", GainItem(item="gone"))])


def test_loading_the_pack_again_keeps_the_sites_edits_and_removals(site):
    rule_set = store.site_rule_set("ragnarok")
    muster = next(key for key in site_rules().definitions if key[0] == "muster")
    editing.save_checked(rule_set, [table("injury")], removed=[muster])
    type(rule_set).objects.update(pack_digest="older")
    load_packs()
    assert site_rules().tables["injury"] == table("injury")
    assert not site_rules().has(*muster)
