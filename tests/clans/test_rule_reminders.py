"""A tap on a rule opens what it does."""

from django.urls import reverse

from campaigns.models import Campaign
from clans.reminders import Glossary
from clans.rules.content import AbilityRule, GodPower, Item, Profile, rated
from clans.rules.fighter import Injury
from tables.editing import save_checked
from tables.packs import shipped_pack
from tests.cast import text_of


def test_every_shipped_ability_trait_rune_and_power_has_a_reminder():
    rules = shipped_pack("ragnarok")
    written = []
    for holder in (*rules.every(Profile), *rules.every(Item)):
        written += [rated(each.name, each.rating) for each in holder.abilities]
    for item in rules.every(Item):
        written += filter(None, (*item.traits, item.rune))
    assert [name for name in written if not Glossary(rules).explain(name)] == []
    assert sum(bool(power.effect) for power in rules.every(GodPower)) == 30


def test_a_reminder_has_the_rating_in_it():
    glossary = Glossary(shipped_pack("ragnarok"))
    assert 'within 12"' in glossary.explain("Tactician (12)").text
    assert "Adds 1 to" in glossary.explain("Aid (DR) (1)").text


def test_a_rule_brings_those_that_it_names_and_admits_what_is_not_defined():
    named = Glossary(shipped_pack("ragnarok")).named_in("Spray (3), Blind (0), Affects Phasing")
    assert [each.name for each in named] == ["Spray (3)", "Blind (0)", "Affects Phasing"]
    assert "without defining it" in named[0].text


def test_an_injury_suffered_twice_gives_the_whole_loss():
    timidity = Injury(name="Timidity", stat="dr", amount=-1, source="book")
    trait = Glossary(shipped_pack("ragnarok")).injury([timidity, timidity])
    assert (trait.name, trait.detail, trait.source) == ("Timidity ×2", "−2 DR", "book")
    assert "leaves the clan" in trait.reminder


def test_an_organisers_words_reach_a_warrior_who_was_hired_before(cast, ravens):
    ravens.hire("huskarl")
    sheet = reverse("clan", args=[ravens.id])
    assert "loses the charge bonus" in text_of(cast.owner.get(sheet))
    brace = AbilityRule(slug="brace", name="Brace", source="house", note="Dig <in>.")
    save_checked(Campaign.objects.get(pk=cast.campaign_id).rule_set, [brace])
    assert "Brace Dig <in>. house" in text_of(cast.owner.get(sheet))


def test_paper_can_end_with_only_the_rules_that_the_clan_uses(cast, ravens):
    ravens.hire("huskarl")
    ravens.hire("huskarl")
    url = reverse("print_band", args=[ravens.id])
    assert "+2 Size when attacked" not in text_of(cast.owner.get(url))
    words = text_of(cast.owner.get(f"{url}?rules=on"))
    assert words.count("Stalwart. +2 Size when attacked in melee.") == 1
    assert "Stealth" not in words
