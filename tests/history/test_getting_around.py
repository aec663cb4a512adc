import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse

from campaigns.game_system import Accent
from campaigns.games.actions import record_game
from campaigns.home.tasks import Task, Urgency, is_anything_waiting
from campaigns.models import Member
from campaigns.pages.access import Access
from campaigns.registry import EVERY_GAME, SYSTEMS, TASK_FINDERS
from ragnarok_site.templatetags.look import icon
from tests.aegir.playing import Table
from tests.cast import Cast, text_of

MARK = "something is waiting for you"


def play(cast, person):
    return person.get(reverse("play_now", args=[cast.campaign_id])).url


def is_marked(cast, person):
    [marked] = {
        MARK in person.get(reverse(page, args=[cast.campaign_id])).content.decode()
        for page in ("campaign", "chronicle")
    }
    return marked


def test_play_leads_a_newcomer_to_found_a_clan(cast):
    assert play(cast, cast.owner) == reverse("found_clan", args=[cast.campaign_id])
    assert is_marked(cast, cast.owner)
    assert not is_marked(cast, cast.organiser)


def test_play_prefers_a_game_in_play_to_a_post_game_and_that_to_a_new_game(cast, ravens, wolves):
    new_game = reverse("new_game", args=[cast.campaign_id])
    assert (play(cast, cast.owner), is_marked(cast, cast.owner)) == (new_game, False)
    ravens.record_game()
    assert play(cast, cast.owner) == ravens.side.get_absolute_url()
    assert is_marked(cast, cast.owner)
    game = cast.owner.do(record_game, [ravens.id])
    assert play(cast, cast.owner) == game.get_absolute_url()
    assert (play(cast, cast.teammate), is_marked(cast, cast.teammate)) == (new_game, False)
    assert new_game in cast.owner.get(game.get_absolute_url()).content.decode()


def test_another_apps_task_is_where_play_and_the_main_button_lead(cast, ravens, monkeypatch):
    fixture = Task(Urgency.UPCOMING, "Ravens against Wolves", "Round 2", "Play it", "/fixture/")
    monkeypatch.setitem(TASK_FINDERS, EVERY_GAME, [lambda places: [fixture]])
    assert play(cast, cast.owner) == "/fixture/"
    assert "Round 2 Play it" in text_of(cast.owner.get(cast.campaign.get_absolute_url()))
    assert not is_marked(cast, cast.owner)


def test_the_mark_costs_one_query(cast, ravens, django_assert_num_queries):
    access = Access(cast.campaign, cast.owner.member)
    with django_assert_num_queries(1):
        assert not is_anything_waiting(access)


def test_an_answer_in_place_brings_the_mark_up_to_date(cast, ravens):
    def answer():
        page = reverse("chronicle", args=[cast.campaign_id])
        return cast.owner.client.get(page, headers={"HX-Request": "true"}).content.decode()

    ravens.record_game()
    assert MARK in answer()
    cast.owner.undo()
    assert '<span id="waiting-mark" hx-swap-oob="true"></span>' in answer()


def test_the_checklist_stays_hidden_for_the_organiser_who_hid_it(cast):
    page = cast.campaign.get_absolute_url()
    Member.objects.filter(pk=cast.teammate.member.pk).update(is_organiser=True)
    cast.organiser.post(page, "dismiss_checklist")
    assert "Getting started" not in text_of(cast.organiser.get(page))
    assert "Getting started" in text_of(cast.teammate.get(page))


def test_the_checklist_goes_once_its_steps_are_done(site):
    cast = Cast("aegir", "Sunday Seas")
    page = cast.campaign.get_absolute_url()
    assert "Play the first game" in text_of(cast.organiser.get(page))
    Table(cast)
    assert "Getting started" not in text_of(cast.organiser.get(page))


def test_an_icon_is_decoration_unless_it_has_a_label():
    assert 'aria-hidden="true"' in icon("skull")
    assert 'role="img" aria-label="&lt;Slain&gt;"' in icon("skull", label="<Slain>")
    with pytest.raises(ValueError, match="no icon called 'longship'"):
        icon("longship")


def test_every_icon_that_a_template_or_a_game_names_exists():
    names = {system.mark for system in SYSTEMS.values()}
    names |= {step.icon for system in SYSTEMS.values() for step in system.steps}
    for template in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html"):
        names.update(re.findall(r'{% icon "([^"]+)"', template.read_text("utf-8")))
    for name in names:
        assert "/></svg>" in icon(name)


def test_every_accent_has_its_colours():
    styles = Path(finders.find("app.css")).read_text("utf-8")
    assert set(re.findall(r'data-accent="(\w+)"', styles)) == set(Accent)
