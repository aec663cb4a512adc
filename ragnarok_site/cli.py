"""The `ragnarok` command, which `manage.py` also runs."""

import gc
import io
import os
import sys

from django.core.management import execute_from_command_line
from pydantic import ValidationError

from ragnarok_site.config import Config, explain_setting


def main() -> None:
    # An import holds millions of objects, all in use, so searching for garbage is mostly wasted.
    gc.set_threshold(100_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ragnarok_site.settings")
    # A name that the console's code page lacks must not stop a command.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        Config()
    except ValidationError as error:
        sys.exit(explain_setting(error))
    execute_from_command_line(sys.argv)
