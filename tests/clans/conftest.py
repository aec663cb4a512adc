import pytest

from tests.clans.playing import Playing


@pytest.fixture
def ravens(cast):
    """The owner's clan, empty, with its 800 Glory."""
    return Playing(cast.owner)


@pytest.fixture
def wolves(cast):
    """The teammate's."""
    return Playing(cast.teammate, "Iron Wolves")
