import pytest
from django.urls import reverse

from tests.clans.playing import SWORD, Playing


def clan_of_two(person, name, jarl, bondi):
    clan = Playing(person, name)
    clan.jarl = clan.hire("jarl", SWORD, name=jarl)
    clan.bondi = clan.hire("bondi", name=bondi)
    return clan


@pytest.fixture
def ravens(cast):
    """Worth 220: a Jarl at 160 with a sword at 10, and a Bondi at 50."""
    return clan_of_two(cast.owner, "Ravens", "Åsa O'Brien", "Ulf")


@pytest.fixture
def wolves(cast):
    return clan_of_two(cast.teammate, "Wolves", "Hrafn", "Toke")


@pytest.fixture
def visit(cast):
    """Opens one of the campaign's pages, as the owner unless another person is named."""

    def open_page(name, person=None, **query):
        response = (person or cast.owner).get(reverse(name, args=[cast.campaign_id]), **query)
        assert response.status_code == 200
        return response

    return open_page
