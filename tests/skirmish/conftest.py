import pytest

from tests.cast import Cast


@pytest.fixture
def cast(site):
    """A campaign whose game is still blank."""
    return Cast("skirmish")
