"""A round's page and a fixture's."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse

from campaigns.pages.access import fetch
from campaigns.pages.page import Context, Page, Verb
from leagues import forms
from leagues.actions import rounds
from leagues.boards import cards_of
from leagues.league import League
from leagues.models import Fixture, Round
from leagues.rules.scenarios import scenario_called
from leagues.views.common import PLAY, round_context, round_verbs, show_season


def round_page(request: HttpRequest, round_id: UUID) -> HttpResponse:
    fetched, access = fetch(request, Round, round_id)

    def draw(page: Page, league: League) -> Context:
        round = league.round_with(round_id)
        is_spare = round == league.rounds[-1] and not league.matches_of(round)
        return {**round_context(page, league, round), "is_spare": is_spare}

    verbs = round_verbs(request) | {"remove_round": Verb(rounds.remove_round, forms.RoundForm)}
    return show_season(request, access, fetched.season_id, "round.html", draw, verbs, live=True)


def fixture(request: HttpRequest, fixture_id: UUID) -> HttpResponse:
    fetched, access = fetch(request, Fixture, fixture_id)

    def draw(page: Page, league: League) -> Context:
        matches = [match for match in league.matches if match.fixture.pk == fixture_id]
        if not matches:
            raise Fixture.DoesNotExist
        (card,) = cards_of(league, matches, access)
        return {
            "card": card,
            "match": card.match,
            "scenario": scenario_called(access.campaign.rules, card.match.scenario),
            "move_form": page.form("move_fixture", initial={"night": card.match.night}),
        }

    verbs = {
        "play": PLAY,
        "forfeit": Verb(rounds.forfeit, forms.ForfeitForm),
        "move_fixture": Verb(rounds.move_fixture, forms.MoveFixtureForm),
    }
    return show_season(request, access, fetched.season_id, "fixture.html", draw, verbs, live=True)
