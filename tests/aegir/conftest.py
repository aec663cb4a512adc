import pytest

from tests.aegir.playing import Table
from tests.cast import Cast


@pytest.fixture
def cast(site):
    return Cast("aegir", "Sunday Seas")


@pytest.fixture(params=[True, False], ids=["map", "no map"])
def mapped(request):
    return request.param


@pytest.fixture(params=[(5, True), (2, False)], ids=["five with a map", "two without"])
def table(request, cast):
    """A rule holds with and without a saved map, for two players and for five."""
    players, mapped = request.param
    return Table(cast, players, mapped=mapped)
