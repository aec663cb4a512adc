"""The real settings, with the floor view and a count of each request's queries."""

from ragnarok_site import settings as real
from ragnarok_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarking.floor"
MIDDLEWARE = ["benchmarking.floor.count_queries", *real.MIDDLEWARE]
