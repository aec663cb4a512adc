"""No slug, ruling code, field name or raw effect reaches a player."""

import re

import pytest

from campaigns.models import Campaign
from tests.cast import text_of
from tests.crawling import crawl
from tests.samples import played

MACHINE_WORDS = re.compile(
    r"\b[a-z]+(?:_[a-z]+)+\b"  # a field's name, or an effect's kind
    r"|\b[RFEA]\d{1,2}\b(?<!A4)"  # a ruling's code; A4 is a size of paper
    r"|\b(?:ability|st|power):\w+"  # the key of a raise
    r"|\b[Ss]lug\b|\b[Mm]odels?\b|\{'|\{\""
)


def machine_words_in(text, slugs):
    hyphenated = re.findall(r"\b[a-z0-9]+(?:-[a-z0-9]+)+\b", text)
    return {*MACHINE_WORDS.findall(text), *slugs.intersection(hyphenated)}


def test_each_kind_of_machine_word_is_noticed():
    text = "Ruling R18: gain_item yew-bow, st:spear, 7 models. A re-roll on A4."
    expected = {"R18", "gain_item", "yew-bow", "st:spear", "models"}
    assert machine_words_in(text, {"yew-bow"}) == expected


@pytest.mark.slow
@pytest.mark.parametrize("system", ["ragnarok", "frostgrave", "aegir"])
def test_a_players_pages_have_no_machine_words(db, system):
    cast = played(system)
    campaign = Campaign.objects.get(pk=cast.campaign_id)
    rules = campaign.rules
    names = {each.name.lower() for each in rules.definitions.values()}
    # A slug that is also its rule's name, such as "set-up", is an ordinary word.
    slugs = {*rules.tables, *(slug for _, slug in rules.definitions)} - names
    pages = list(crawl(cast.owner.client, campaign.get_absolute_url(), each=2))
    assert len(pages) > 10
    found = {}
    for page in pages:
        response = cast.owner.client.get(page.url)
        is_page = response["Content-Type"].startswith("text/html")
        if is_page and (words := machine_words_in(text_of(response), slugs)):
            found[page.url] = words
    assert found == {}
