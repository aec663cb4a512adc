import gc

import pytest
from django.core.cache import cache
from django.db import connection
from hypothesis import HealthCheck, settings

from campaigns.models import Campaign
from campaigns.writes.audit import audit
from tables.packs import load_packs
from tests.cast import Cast
from tests.fresh_database import refilled_after_each_flush

pytest_plugins = ["tests.selection"]

gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Everything imported so far lives for good, and need not be searched for garbage again.
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_packs()
        refilling = refilled_after_each_flush()
    with refilling:
        yield


@pytest.fixture
def site(request, db):
    """A site with its packs loaded. Every campaign on it must audit clean when the test ends."""
    cache.clear()
    yield
    if connection.needs_rollback or request.node.get_closest_marker("breaks_the_books"):
        return
    assert [fault for campaign in Campaign.objects.all() for fault in audit(campaign)] == []


@pytest.fixture
def cast(site):
    """A Ragnarok campaign and its people."""
    return Cast("ragnarok")
