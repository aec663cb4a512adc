import pytest

from tests.cast import Cast
from tests.frostgrave_captain.playing import Playing


@pytest.fixture
def cast(site):
    """A Frostgrave campaign that allows captains."""
    return Cast("frostgrave", "The Frozen City", captains="on")


@pytest.fixture
def band(cast):
    """A wizard alone, with the starting gold."""
    return Playing(cast.owner)


@pytest.fixture
def captain(band):
    return band.hire_captain()
