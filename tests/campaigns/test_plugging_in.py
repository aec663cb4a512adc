"""What an app can add to a campaign of any game, and a game that differs by campaign."""

from copy import copy

import pytest
from django.urls import reverse

from campaigns import registry
from campaigns.games.actions import record_game
from campaigns.home.tasks import Task, Urgency
from campaigns.models import Band, Campaign, Kind
from campaigns.pages.page import Verb
from campaigns.registry import EVERY_GAME, SYSTEMS, Fault, Link, Panel, system_of
from campaigns.transfer.exporting import export_campaign
from campaigns.transfer.importing import import_campaign
from campaigns.wizard import flow
from campaigns.wizard.steps import Step
from campaigns.writes.audit import audit
from campaigns.writes.refusals import Refusal
from clans.system import Ragnarok
from tables.engine.effects import GainCurrency
from tests.cast import Cast, text_of
from tests.clans.playing import Playing
from tests.tables.building import row, table


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_panel_with_its_verb_and_a_link_reach_every_game(site, system, monkeypatch):
    cheer = Verb(lambda act, campaign_id: act.log(Kind.NOTE, "Hurrah."))
    panel = Panel("components/pager.html", lambda page, campaign: {}, {"cheer": cheer})
    monkeypatch.setitem(registry.PANELS, (EVERY_GAME, "campaign"), [panel])
    monkeypatch.setitem(registry.LINKS, EVERY_GAME, [Link("Fixtures", "saga")])
    cast = Cast(system)
    response = cast.owner.post(cast.campaign.get_absolute_url(), "cheer")
    assert "Fixtures" in text_of(response)
    assert panel.template in [template.name for template in response.templates]
    assert cast.chronicle() == ["Hurrah."]


def test_panels_for_one_game_and_for_all_share_one_order(cast, monkeypatch):
    first, second, third = (Panel("", lambda *_: None, order=order) for order in (1, 2, 3))
    monkeypatch.setitem(registry.PANELS, ("ragnarok", "game"), [second])
    monkeypatch.setitem(registry.PANELS, (EVERY_GAME, "game"), [first, third])
    assert registry.panels_for(cast.campaign, "game") == [first, second, third]


def test_an_invariant_for_every_game_holds_undo_and_the_audit(cast, ravens, wolves, monkeypatch):
    def someone_is_called_owls(campaign):
        if not Band.objects.filter(campaign=campaign, name="Owls").exists():
            yield Fault("There are no Owls.")

    with monkeypatch.context() as patch:
        patch.setitem(registry.INVARIANTS, EVERY_GAME, [someone_is_called_owls])
        assert audit(Cast("aegir").campaign) == audit(cast.campaign) == ["There are no Owls."]
        Playing(cast.owner, "Owls")
        with pytest.raises(Refusal, match="There are no Owls"):
            cast.owner.undo()


def test_waiting_tasks_come_from_other_apps_in_order_of_urgency(cast, monkeypatch):
    def finder(urgency, title):
        return lambda places: [Task(urgency, title, place.campaign.name) for place in places]

    Cast("aegir", "Sunday Seas")
    Cast("aegir", "Long Over").set(archived=True)
    monkeypatch.setitem(registry.TASK_FINDERS, EVERY_GAME, [finder(Urgency.OWED, "Next game")])
    monkeypatch.setitem(registry.TASK_FINDERS, "aegir", [finder(Urgency.BEGUN, "Set sail")])
    tasks = cast.owner.get(reverse("home")).context["waiting"]
    assert [(task.title, task.detail) for task in tasks] == [
        ("Set sail", "Sunday Seas"),
        ("Next game", "Sunday Seas"),
        ("Next game", "The Long Winter"),
        ("You have no clan yet", "The Long Winter"),
    ]


class Feast(Step):
    slug = "feast"
    title = "Feast"


class Pirates(Ragnarok):
    """A campaign that has a Plunder table has words, stats and a last step of its own."""

    def for_campaign(self, campaign):
        if "plunder" not in campaign.rules.tables:
            return SHIPPED
        own = copy(self)
        own.name, own.currency = "Pirates", "Doubloons"
        own.band_word, own.figure_word, own.stash_word = "crew", "deckhand", "hold"
        own.steps = (*self.steps, Feast())
        return own

    def roster(self, band):
        roster = super().roster(band)
        figures = []
        for figure in roster.figures:
            sea_legs = figure.stats[0].model_copy(update={"label": "LEGS"})
            figures.append(figure.model_copy(update={"stats": (sea_legs,)}))
        return roster.model_copy(update={"figures": tuple(figures)})


SHIPPED = SYSTEMS["ragnarok"]


@pytest.fixture
def pirates(cast, monkeypatch):
    monkeypatch.setitem(SYSTEMS, "ragnarok", Pirates())
    cast.house_rule(table("plunder", "D6", row(1, 6, GainCurrency(amount=5))))
    crew = Playing(cast.owner, "Black Gulls")
    crew.hire("bondi")
    return crew


def test_words_money_and_stats_may_depend_on_the_campaign(cast, pirates):
    def page(name, *arguments):
        return text_of(cast.organiser.get(reverse(name, args=arguments)))

    ordinary = Cast("ragnarok", "Ordinary")
    assert "Crew" in page("campaign", cast.campaign_id)
    assert "Doubloons earned" in page("campaign", cast.campaign_id)
    assert "an effect on one deckhand" in page("new_rule_table", cast.campaign_id)
    assert "an effect on one warrior" in page("new_rule_table", ordinary.campaign_id)
    assert "LEGS" in page("print_band", pirates.id)
    home = text_of(cast.teammate.get(reverse("home")))
    assert "You have no crew yet The Long Winter" in home
    assert "You have no clan yet Ordinary" in home
    assert system_of(cast.campaign).stash_word == "hold"
    pirates.set_glory(1)
    with pytest.raises(Refusal, match="That costs 50 Doubloons"):
        pirates.hire("bondi")


def test_the_home_page_spends_no_query_on_a_campaigns_words(
    cast, pirates, django_assert_num_queries, django_assert_max_num_queries
):
    client = cast.teammate.client
    client.get(reverse("home"))
    with django_assert_max_num_queries(20) as with_one:
        client.get(reverse("home"))
    usual = len(with_one)
    Cast("ragnarok", "Another")
    client.get(reverse("home"))
    with django_assert_num_queries(usual):
        client.get(reverse("home"))


def test_a_campaigns_own_step_is_played_and_imported(cast, pirates, monkeypatch):
    pirates.fight()
    pirates.go_to("feast")
    assert "Feast" in text_of(cast.owner.get(pirates.side.get_absolute_url()))
    file = export_campaign(cast.campaign_id)
    assert import_campaign(file, cast.outsider.user).name == "The Long Winter"
    pirates.step(flow.next_step)
    assert pirates.side.is_done

    monkeypatch.setitem(SYSTEMS, "ragnarok", SHIPPED)
    with pytest.raises(Refusal, match="Ragnarok has no post-game step “feast”"):
        import_campaign(file, cast.outsider.user)
    assert Campaign.objects.count() == 2


def test_a_campaign_may_have_no_post_game_in_a_game_that_has_one(cast, ravens, monkeypatch):
    hasty = copy(SHIPPED)
    hasty.steps = ()
    monkeypatch.setattr(Ragnarok, "for_campaign", lambda self, campaign: hasty)
    game = cast.owner.do(record_game, [ravens.id], ending="draw")
    assert game.sides.get().is_done
