import pytest

from tests.leagues.playing import Club


@pytest.fixture
def club(cast):
    """Four clans, and no season yet."""
    return Club(cast)
