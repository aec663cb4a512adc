import pytest

from tests.aegir.playing import Table
from tests.cast import Cast


@pytest.fixture
def cast(site):
    return Cast("aegir", "Sunday Seas")


@pytest.fixture(params=[True, False], ids=["map", "no map"])
def mapped(request):
    return request.param


@pytest.fixture(params=[2, 5], ids=["two", "five"])
def table(request, cast, mapped):
    """A rule holds with and without a saved map, for two players and for five."""
    return Table(cast, request.param, mapped=mapped)
