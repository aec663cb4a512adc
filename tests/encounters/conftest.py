import pytest

from tests.encounters.playing import Night


@pytest.fixture
def night(cast):
    return Night(cast)
