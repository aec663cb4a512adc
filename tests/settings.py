"""The real settings, on a throwaway data folder."""

import atexit
import os
import secrets
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="ragnarok-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["RAGNAROK_DATA_DIR"] = _folder
os.environ["RAGNAROK_SECRET_KEY"] = secrets.token_urlsafe(50)
os.environ["RAGNAROK_TIME_ZONE"] = "UTC"
os.environ.pop("RAGNAROK_PUBLIC_URL", None)
# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from ragnarok_site.settings import *  # noqa: E402, F403
from ragnarok_site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# No address at all, until a test names the stand-in that it has started.
DISCORD_API = ""
# Otherwise each test client would list every static file as it is made.
WHITENOISE_AUTOREFRESH = True

_database = DATABASES["default"]
_database["CONN_MAX_AGE"] = 0
if "sqlite" in _database["ENGINE"]:
    # A file, so that threads lock as they do on a real site.
    _database["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    _database["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
