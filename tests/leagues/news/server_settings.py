"""The real settings, for a server that posts to the test's stand-in and nowhere else."""

import os

from ragnarok_site.settings import *  # noqa: F403

DISCORD_API = os.environ["DISCORD_STAND_IN"]
